#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace tumbler {

enum class NetworkMode {
  Authority,  ///< The server's state is replicated. Clients predict only what they own.
  Rollback,   ///< Only input travels, and every peer simulates everything.
};

/// Totals since the start. Bytes are those of messages, without the transport's own.
struct NetworkStats {
  std::uint64_t bytesSent = 0;
  std::uint64_t bytesReceived = 0;
  std::uint64_t droppedMessages = 0;  ///< On a server: malformed, oversized, stale or over the rate.
  std::uint64_t rewinds = 0;          ///< On a client: for a wrong prediction, or for late input.
  std::uint64_t resimulatedTicks = 0;
};

/// Told who joins and leaves, what is refused, and of desyncs. If empty, each goes to stderr.
using NoticeHandler = std::function<void(const std::string& text)>;

}  // namespace tumbler
