#pragma once

#include <map>
#include <memory>

#include "protocol.hpp"
#include "wire_input.hpp"

namespace tumbler::detail::net {

/// A client, as its follower sees it.
struct ClientEnd : Endpoint {
  using Endpoint::Endpoint;

  void SendToServer(const Outgoing& message) { Send(server, message); }
  /// What this player did in a recent tick.
  [[nodiscard]] WireInput GetOwnInput(std::uint64_t tick) const {
    const auto found = ownInputs.find(tick);
    return found != ownInputs.end() ? found->second : WireInput{};
  }
  /// Simulates again from the state that has just been restored.
  void ReturnTo(std::uint64_t tick) {
    ++stats.rewinds;
    for (; level.GetTickCount() < tick; ++stats.resimulatedTicks) level.Tick();
  }

  PeerID server{};
  int player = -1;
  std::map<std::uint64_t, WireInput> ownInputs;
  std::function<void(const Difference&)> onDesync;
};

/// How a client follows the server in one mode. Its calls throw Error for what is malformed.
class IFollower {
 public:
  virtual ~IFollower() = default;

  /// `timing` has been read from an unreliable message, and is empty for any other.
  virtual void Receive(Message type, const Timing& timing, ByteReader& in) = 0;
  virtual void WriteReceipt(ByteWriter& out) const = 0;
  /// Between ticks: goes back and simulates again, if what has come calls for it.
  virtual void Correct() = 0;

  /// Every player's, for the running tick.
  [[nodiscard]] virtual std::vector<WireInput> GetInputs(std::uint64_t tick) = 0;
  virtual void AfterTick(bool isNew) = 0;

  /// The latest of the server's ticks that it can go by.
  [[nodiscard]] virtual std::uint64_t GetKnownTick() const = 0;
  /// Goes on to a later tick without simulating, if it can.
  virtual void SkipTo(std::uint64_t /*tick*/) {}
  [[nodiscard]] virtual EntityID ToServer(EntityID entity) const { return entity; }
};

/// Each starts from the world as the Welcome has left it.
[[nodiscard]] std::unique_ptr<IFollower> MakeReplicaFollower(ClientEnd& client, ByteReader& welcome);
[[nodiscard]] std::unique_ptr<IFollower> MakeRollbackFollower(ClientEnd& client);

}  // namespace tumbler::detail::net
