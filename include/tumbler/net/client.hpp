#pragma once

#include <functional>
#include <memory>
#include <string>

#include <tumbler/net/session.hpp>
#include <tumbler/net/transport.hpp>
#include <tumbler/state/simulation_state.hpp>

namespace tumbler {

struct ClientOptions {
  /// A secret of up to 64 bytes, by which a player who comes back gets the same seat. If empty, a random one.
  std::string key{};
  double retrySeconds = 30.0;  ///< How long it tries to get a lost connection back.
  NoticeHandler onNotice{};
  /// In a rollback session, told where this world first differed from the server's. It then takes the
  /// server's.
  std::function<void(const Difference&)> onDesync{};
};

/// Plays a server's game in a Level, whose world it replaces. What the level's own first player does goes to
/// the seat that the server gives. Under server authority the level loses the systems that only servers run.
class NetworkClient {
 public:
  enum class Status { Joining, Playing, Reconnecting, Ended };
  /// Makes a new connection, at first and each time one is lost.
  using Connector = std::function<std::unique_ptr<ITransport>()>;

  /// The state must have a Level and outlive this. Its asset root is where the game's files are; with none,
  /// they are looked for under the working folder, and then where the server has them.
  NetworkClient(SimulationState& state, Connector connect, ClientOptions options = {});
  NetworkClient(const NetworkClient&) = delete;
  NetworkClient& operator=(const NetworkClient&) = delete;
  ~NetworkClient();

  /// In place of Level::Advance: receives, corrects, advances to keep ahead of the server, and sends. The
  /// level cannot be paused. Returns the number of new ticks.
  int Advance(double seconds);

  [[nodiscard]] Status GetStatus() const;
  /// Why it has ended, such as what differs from the server.
  [[nodiscard]] const std::string& GetFailure() const;
  /// -1 until it has joined.
  [[nodiscard]] int GetPlayer() const;
  [[nodiscard]] const NetworkStats& GetStats() const;

 private:
  class Session;

  std::unique_ptr<Session> m_session;
};

}  // namespace tumbler
