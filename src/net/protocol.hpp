#pragma once

// A client says Hello, is given an Offer, Accepts it, and is Welcomed with a save. From then on it sends
// Inputs, and is sent either Changes and Deltas, or Confirmed. docs/file-formats.md lists them.

#include <cstdint>
#include <string>
#include <string_view>

#include <tumbler/net/components.hpp>
#include <tumbler/net/session.hpp>
#include <tumbler/net/transport.hpp>
#include <tumbler/state/bytes.hpp>
#include <tumbler/state/simulation_state.hpp>

namespace tumbler::detail::net {

inline constexpr std::string_view kProtocolName = "tumbler";
/// Raise it with any change to the messages. Hello and Refusal must stay as they are.
inline constexpr std::uint64_t kProtocolVersion = 1;

inline constexpr std::size_t kMaxClientMessage = 16 << 10;
inline constexpr std::size_t kMaxServerMessage = 256 << 20;
inline constexpr std::size_t kDatagramBytes = 1200;  ///< What fits in one, on any link.
inline constexpr std::size_t kMaxKeyBytes = 64;
inline constexpr std::uint64_t kMaxTick = std::uint64_t{1} << 48;
/// How far a client may run past the last tick that it has heard of.
inline constexpr std::uint64_t kMaxLead = 90;

enum class Message : std::uint8_t {
  Hello,
  Refusal,
  // From a client.
  Accept,
  Inputs,
  Resend,
  Desync,
  Report,
  Goodbye,
  // From a server.
  Offer,
  Welcome,
  Rejoin,
  Changes,
  Deltas,
  Confirmed,
  State,
};

/// A message being written.
class Outgoing : public ByteWriter {
 public:
  explicit Outgoing(Message type) : ByteWriter(m_text), m_text(1, static_cast<char>(type)) {}
  Outgoing(const Outgoing&) = delete;
  Outgoing& operator=(const Outgoing&) = delete;
  ~Outgoing() = default;

  [[nodiscard]] std::string_view Get() const { return m_text; }
  void Append(std::string_view bytes) { m_text += bytes; }

 private:
  std::string m_text;
};

/// What the server tells a client of time, at the start of each of its unreliable messages.
struct Timing {
  std::uint64_t tick = 0;
  std::uint64_t newestInput = 0;  ///< The last tick that it has the client's input for.
  /// The client's clock in its latest message, or 0, and the server's tick when that came.
  std::uint64_t clientClock = 0;
  std::uint64_t arrival = 0;

  void Write(ByteWriter& out) const;
  [[nodiscard]] static Timing Read(ByteReader& in);
};

/// What a server's or a client's parts share.
class Endpoint {
 public:
  /// Throws Error if the state has no Level.
  Endpoint(SimulationState& simulation, NoticeHandler onNotice);

  void Send(PeerID peer, const Outgoing& message);
  void Notify(const std::string& text) const;
  /// The world's, within their ranges.
  [[nodiscard]] NetworkSettings GetSettings() const;

  SimulationState& state;
  Level& level;
  World& world;
  const Schema& schema;
  std::unique_ptr<ITransport> transport;
  NetworkStats stats;

 private:
  NoticeHandler m_onNotice;
};

/// A peer's words, cut short and with nothing in them that a terminal would obey.
[[nodiscard]] std::string ReadWords(ByteReader& in);

}  // namespace tumbler::detail::net
