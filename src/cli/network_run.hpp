#pragma once

#include <optional>
#include <string>

#include <tumbler/game/game.hpp>
#include <tumbler/net/client.hpp>
#include <tumbler/net/server.hpp>

#include "run_outputs.hpp"

namespace tumbler::detail {

/// The server or the client of a run.
class NetworkRun {
 public:
  /// For a server, the scene must be open. Throws Error if the address cannot be used.
  NetworkRun(Game& game, const RunOptions& options, const RunOutputs& outputs);

  int Advance(double seconds);
  /// Why a client has ended, or an empty string.
  [[nodiscard]] std::string GetFailure() const;
  [[nodiscard]] std::string Summarise() const;

 private:
  const RunOptions& m_options;
  const RunOutputs& m_outputs;
  std::optional<NetworkServer> m_server;
  std::optional<NetworkClient> m_client;
  bool m_wasPlaying = false;
};

}  // namespace tumbler::detail
