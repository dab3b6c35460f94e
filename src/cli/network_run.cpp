#include "network_run.hpp"

#include "output.hpp"

namespace tumbler::detail {

NetworkRun::NetworkRun(Game& game, const RunOptions& options, const RunOutputs& outputs)
    : m_options(options), m_outputs(outputs) {
  if (options.join) {
    const auto connect = [join = *options.join] { return UdpTransport::Connect(join.host, join.port); };
    m_client.emplace(game.GetState(), connect, ClientOptions{.key = options.join->key});
    return;
  }
  const ServeOptions& serve = options.serve.value();
  std::unique_ptr<UdpTransport> transport =
      UdpTransport::Listen(serve.port.value_or(UdpTransport::kDefaultPort), serve.address);
  const std::string place = serve.address + ":" + std::to_string(transport->GetPort());
  m_server.emplace(game.GetState(), std::move(transport),
                   ServerOptions{.mode = serve.rollback ? NetworkMode::Rollback : NetworkMode::Authority});
  outputs.Report("Serving " + PathToUtf8(options.file) + " on " + place +
                 (serve.address.starts_with("127.")
                      ? "\nOnly this machine can join; --address 0.0.0.0 lets others.\n"
                      : "\nThe traffic is not encrypted.\n"));
}

int NetworkRun::Advance(double seconds) {
  if (m_server) return m_server->Advance(seconds);
  const int ticks = m_client->Advance(seconds);
  const bool isPlaying = m_client->GetStatus() == NetworkClient::Status::Playing;
  if (!std::exchange(m_wasPlaying, isPlaying) && isPlaying)
    m_outputs.Report("Joined as player " + std::to_string(m_client->GetPlayer()) + ".\n");
  return ticks;
}

std::string NetworkRun::GetFailure() const {
  if (!m_client || m_client->GetStatus() != NetworkClient::Status::Ended) return {};
  return PathToUtf8(m_options.file) + ": " + m_client->GetFailure();
}

std::string NetworkRun::Summarise() const {
  const NetworkStats& stats = m_server ? m_server->GetStats() : m_client->GetStats();
  return "Sent " + Counted(stats.bytesSent, "byte", "bytes") + " and received " +
         std::to_string(stats.bytesReceived) +
         (m_server ? "; dropped " + Counted(stats.droppedMessages, "message", "messages")
                   : "; rewound " + Counted(stats.rewinds, "time", "times")) +
         ".\n";
}

}  // namespace tumbler::detail
