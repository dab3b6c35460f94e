#include "fixture.hpp"

#include <enet/enet.h>

namespace tumbler::test {
namespace {

/// Has ENet time its resending by the test's clock.
class OnTestClock final : public ITransport {
 public:
  OnTestClock(std::unique_ptr<ITransport> inner, const double& seconds, Peer* peer)
      : m_inner(std::move(inner)), m_seconds(seconds), m_peer(peer) {
    if (peer != nullptr) peer->transport = this;
  }

  bool Poll(Event& event) override {
    const bool hasEvent = Get().Poll(event);
    if (hasEvent && m_peer != nullptr) m_peer->server = event.peer;
    return hasEvent;
  }
  void Send(PeerID peer, std::string_view bytes, Delivery delivery) override {
    Get().Send(peer, bytes, delivery);
  }
  void Disconnect(PeerID peer) override { Get().Disconnect(peer); }
  void Flush() override { Get().Flush(); }

 private:
  ITransport& Get() {
    enet_time_set(static_cast<enet_uint32>(1000 * m_seconds));
    return *m_inner;
  }

  std::unique_ptr<ITransport> m_inner;
  const double& m_seconds;
  Peer* m_peer;
};

}  // namespace

Machine::Machine() {
  SetThreadCount(1);
  GetSchema()
      .AddComponent<Banner>("Banner")
      .Field("motto", &Banner::motto)
      .Field("weights", &Banner::weights)
      .Field("bearer", &Banner::bearer)
      .Field("secret", &Banner::secret)
      .Replicated({"motto", "weights", "bearer"});
  AddCommand<Salute>(GetSchema(), "Salute")
      .Field("target", &Salute::target)
      .Field("vigour", &Salute::vigour)
      .Range(0, 10);
  const auto fail = [](const EntityError& error) { ADD_FAILURE() << error.message; };
  SetScriptErrorHandler(world, fail);
  SetGameplayErrorHandler(world, fail);
  GetPhysics().SetErrorHandler(fail);
}

EntityID Machine::FindPlayer(int player) {
  for (const auto [entity, identity] :
       world.GetEntitiesWith<const NetworkIdentity>().Without<Parent>().each()) {
    if (identity.ownerId == player) return entity;
  }
  return {};
}

void Network::Serve(NetworkMode mode, const std::filesystem::path& scene) {
  host.GetState().SetAssetRoot(scene.parent_path());
  host.LoadScene(scene);
  std::unique_ptr<UdpTransport> transport = UdpTransport::Listen(0);
  port = transport->GetPort();
  server.emplace(host.GetState(), std::make_unique<OnTestClock>(std::move(transport), seconds, nullptr),
                 ServerOptions{mode, [this](const std::string& text) { host.notices.push_back(text); }});
}

std::unique_ptr<ITransport> Network::Dial(std::uint16_t to, Peer* peer) {
  return std::make_unique<OnTestClock>(UdpTransport::Connect("127.0.0.1", to), seconds, peer);
}

void Network::Connect(Peer& peer, LinkFaults faults, std::string key) {
  const auto seed =
      static_cast<unsigned>(peers.size() + 100 * static_cast<std::size_t>(GTEST_FLAG_GET(random_seed)));
  peer.shim.emplace(port, faults, seed);
  peer.client.emplace(
      peer.GetState(), [this, &peer] { return Dial(peer.shim->GetPort(), &peer); },
      ClientOptions{.key = std::move(key),
                    .onNotice = [&peer](const std::string& text) { peer.notices.push_back(text); },
                    .onDesync = [&peer](const Difference& found) { peer.desyncs.push_back(found); }});
}

Peer& Network::Join(LinkFaults faults, std::string key) {
  Peer& peer = peers.emplace_back();
  Connect(peer, faults, std::move(key));
  if (!RunUntil(
          [&peer] { return peer.client->GetPlayer() >= 0 && peer.FindPlayer(peer.client->GetPlayer()); }))
    throw std::runtime_error("it did not join: " + peer.client->GetFailure());
  Run(90);
  return peer;
}

std::string Network::GetRefusal(Peer& peer) {
  if (!peer.client) Connect(peer, kPerfectLink);
  EXPECT_TRUE(RunUntil([&peer] { return peer.client->GetStatus() == Status::Ended; }));
  Run(5);
  return peer.client->GetFailure();
}

void Network::Run(int ticks) {
  const auto pump = [this] {
    for (Peer& peer : peers) {
      if (peer.shim) peer.shim->Pump(seconds);
    }
  };
  for (; ticks > 0; --ticks) {
    seconds += host.GetStep();
    pump();
    if (server) server->Advance(host.GetStep());
    pump();
    for (Peer& peer : peers) {
      if (peer.client) peer.client->Advance(host.GetStep());
    }
  }
}

bool Network::RunUntil(const std::function<bool()>& isDone, int most) {
  for (; most > 0 && !isDone(); --most) Run();
  return isDone();
}

}  // namespace tumbler::test
