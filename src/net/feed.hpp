#pragma once

#include <memory>
#include <span>

#include "protocol.hpp"
#include "wire_input.hpp"

namespace tumbler::detail::net {

/// A client that is playing, as a feed sees it.
struct Receiver {
  PeerID peer{};
  int player = 0;
  Timing timing{};
};

/// What a server sends in one mode. Its calls that read throw Error for what is malformed.
class IFeed {
 public:
  virtual ~IFeed() = default;

  /// Told each new tick's input, and then that the tick has run. Returns those who must join afresh.
  virtual void Use(const std::vector<WireInput>& /*inputs*/) {}
  virtual std::vector<PeerID> Send(std::span<const Receiver> receivers) = 0;

  /// Whether the state has just been sent, so that a newcomer could start from here.
  [[nodiscard]] virtual bool CanWelcome() const { return true; }
  /// Adds a client, and appends what it needs besides the save.
  virtual void Welcome(PeerID peer, ByteWriter& out) = 0;
  virtual void Forget(PeerID peer) = 0;

  /// The end of an Inputs message.
  virtual void ReadReceipt(PeerID peer, ByteReader& in) = 0;
  virtual void ReadRequest(PeerID peer, Message type, ByteReader& in) = 0;
};

[[nodiscard]] std::unique_ptr<IFeed> MakeReplicaFeed(Endpoint& server);
[[nodiscard]] std::unique_ptr<IFeed> MakeInputFeed(Endpoint& server);

}  // namespace tumbler::detail::net
