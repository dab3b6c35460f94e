#pragma once

#include <memory>
#include <vector>

#include <tumbler/net/session.hpp>
#include <tumbler/net/transport.hpp>
#include <tumbler/state/simulation_state.hpp>

namespace tumbler {

struct ServerOptions {
  NetworkMode mode = NetworkMode::Authority;
  NoticeHandler onNotice{};
};

/// Serves a Level, whose players' input then comes from the clients. It never waits for one.
class NetworkServer {
 public:
  /// Load the scene first. The state must have a Level and outlive this. Its asset root, or else the working
  /// folder, is the folder that clients must have a copy of. Throws Error if the world could not be sent.
  NetworkServer(SimulationState& state, std::unique_ptr<ITransport> transport, ServerOptions options = {});
  NetworkServer(const NetworkServer&) = delete;
  NetworkServer& operator=(const NetworkServer&) = delete;
  ~NetworkServer();

  /// In place of Level::Advance: receives, advances and sends. Returns the number of ticks.
  int Advance(double seconds);

  /// The numbers of those who are connected.
  [[nodiscard]] std::vector<int> GetPlayers() const;
  [[nodiscard]] const NetworkStats& GetStats() const;

 private:
  class Session;

  std::unique_ptr<Session> m_session;
};

}  // namespace tumbler
