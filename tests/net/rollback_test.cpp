#include "fixture.hpp"

namespace tumbler::test {
namespace {

class RollbackSession : public Network {
 public:
  /// Runs on until the server is at a tick that the peer was at, with nothing new since, and compares them
  /// there.
  bool AgreesWithServer(Peer& peer) {
    const std::uint64_t tick = peer.GetTickCount();
    const std::uint64_t hash = peer.GetStateHash();
    return RunUntil([&] { return host.GetTickCount() == tick; }) && host.GetStateHash() == hash;
  }
};

TEST_F(RollbackSession, PeersThatShoveOneCrateOverABadLinkEndInTheServersState) {
  Serve(NetworkMode::Rollback);
  for (int i = 0; i < 3; ++i) Join();
  const std::uint64_t bytes = server->GetStats().bytesSent;
  std::mt19937 random(1);
  for (Peer& peer : peers) peer.keys.Press(Control::D);
  for (int turn = 0; turn < 30; ++turn) {
    for (Peer& peer : peers) {
      for (const Control key : {Control::W, Control::S, Control::Space})
        peer.keys.SetControl(key, turn > 3 && random() % 3 == 0 ? 1 : 0);
    }
    Run(10);
  }
  for (Peer& peer : peers) peer.keys.ReleaseAll();
  Run(60);
  EXPECT_GT(host.At(host.Named("Crate")).x, 4);
  EXPECT_LT((server->GetStats().bytesSent - bytes) / 360 / 3, 300U);
  for (Peer& peer : peers) {
    EXPECT_GT(peer.client->GetStats().rewinds, 20U);
    EXPECT_TRUE(AgreesWithServer(peer));
    EXPECT_THAT(peer.notices, ElementsAre());
  }
}

TEST_F(RollbackSession, EventOfALateInputIsHeardOnce) {
  Serve(NetworkMode::Rollback);
  Peer& speaker = Join();
  Peer& hearer = Join();
  int heard = 0;
  hearer.GetFrameSystems().AddSystem("Hear", [&heard](EventReader<Speech> speeches) {
    heard += static_cast<int>(std::ranges::distance(speeches));
  });
  speaker.keys.Press(Control::Space);
  for (int tick = 0; tick < 90; ++tick) {
    speaker.keys.SetControl(Control::W, tick % 6 < 3 ? 1 : 0);
    Run();
  }
  EXPECT_EQ(heard, 1);
}

TEST_F(RollbackSession, DesyncIsReportedByTickEntityAndFieldAndMended) {
  std::uint64_t faultyTick = 0;
  const auto addFault = [&faultyTick](Machine& machine, float amount) {
    machine.GetSystems().AddSystem("Fault", [&faultyTick, &machine, amount] {
      if (machine.world.GetRunningTick() == faultyTick)
        machine.Get<RigidBodyComponent>(machine.Named("Far crate")).mass += amount;
    });
  };
  addFault(host, 0);
  Serve(NetworkMode::Rollback);
  Peer& peer = peers.emplace_back();
  addFault(peer, 1);
  Connect(peer);
  ASSERT_TRUE(RunUntil([&] { return static_cast<bool>(peer.FindPlayer(0)); }));
  faultyTick = peer.GetTickCount() + 60;
  ASSERT_TRUE(RunUntil([&] { return !peer.desyncs.empty(); }));
  const Difference& found = peer.desyncs[0];
  EXPECT_EQ(found.tickCount, faultyTick);
  EXPECT_EQ(found.entityName, "Far crate");
  EXPECT_THAT(found.ToString(), HasSubstr("RigidBodyComponent.mass is 6, expected 5"));

  Run(180);
  EXPECT_EQ(peer.desyncs.size(), 1U);
  EXPECT_TRUE(AgreesWithServer(peer));
  EXPECT_THAT(host.notices, Contains("Player 0 reports: Desync at " + found.ToString()));
}

TEST_F(RollbackSession, HostsEditReachesEveryPeer) {
  Serve(NetworkMode::Rollback);
  Peer& peer = Join();
  host.keys.SendCommand(
      0, WorldEdit{.entity = host.FindPlayer(0), .name = "HealthComponent", .json = R"({"health": 42})"});
  Run(60);
  EXPECT_EQ(peer.Get<HealthComponent>(peer.FindPlayer(0)).health, 42);
  EXPECT_THAT(peer.notices, ElementsAre());
}

}  // namespace
}  // namespace tumbler::test
