#include "fixture.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

class Seats : public Network, public testing::WithParamInterface<NetworkMode> {
 public:
  Seats() { Serve(GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(Modes, Seats, testing::Values(NetworkMode::Authority, NetworkMode::Rollback),
                         [](const auto& mode) { return mode.index == 0 ? "Authority" : "Rollback"; });

TEST_P(Seats, LateJoinerSeesWhatHasHappenedAndOneWhoLeavesGoes) {
  Peer& early = Join(kPerfectLink);
  early.keys.Press(Control::W);
  Run(60);
  early.keys.ReleaseAll();
  Peer& late = Join();
  EXPECT_LT(late.At(late.FindPlayer(0)).z, -3);
  EXPECT_NEAR(late.At(late.FindPlayer(1)).z, 4, 0.01f);

  early.client.reset();
  EXPECT_TRUE(RunUntil([&] { return !late.FindPlayer(0); }, 120));
  EXPECT_THAT(server->GetPlayers(), ElementsAre(1));
  EXPECT_EQ(Join(kPerfectLink).client->GetPlayer(), 0);
}

TEST_P(Seats, LostClientComesBackToItsOwnEntity) {
  Peer& peer = Join();
  const EntityID entity = host.FindPlayer(0);
  peer.keys.Press(Control::W);
  Run(30);
  peer.shim->faults.loss = 1;
  Run(15 * 60);
  EXPECT_EQ(peer.client->GetStatus(), Status::Reconnecting);
  EXPECT_THAT(host.notices, Contains("Player 0 has lost the connection."));
  EXPECT_GT(host.At(entity).z, -8);

  peer.shim->faults = {.loss = 0};
  ASSERT_TRUE(RunUntil([&] { return peer.client->GetStatus() == Status::Playing; }));
  Run(180);
  EXPECT_EQ(host.FindPlayer(0), entity);
  EXPECT_LT(host.At(entity).z, -12);
}

TEST_P(Seats, SeatIsKeptOnlySoLongAndAClientGivesUp) {
  host.world.GetResource<NetworkSettings>().reconnectSeconds = 2;
  Peer& peer = Join(kPerfectLink);
  peer.shim->faults.loss = 1;
  EXPECT_TRUE(RunUntil([&] { return !host.FindPlayer(0); }, 15 * 60));
  EXPECT_EQ(GetRefusal(peer), "the connection to the server was lost");
}

TEST_P(Seats, KeyTakesItsSeatOverAndAFullGameSaysSo) {
  Peer& first = Join(kPerfectLink, "secret");
  Join(kPerfectLink);
  Join(kPerfectLink);
  EXPECT_EQ(GetRefusal(peers.emplace_back()), "the game is full");
  EXPECT_EQ(Join(kPerfectLink, "secret").client->GetPlayer(), 0);
  EXPECT_THAT(first.client->GetFailure(), HasSubstr("the same key"));
}

TEST_P(Seats, ClientsFollowTheServerIntoALoadedSaveAndHearOfItsEnd) {
  const TempFolder folder;
  Peer& peer = Join(kPerfectLink);
  host.Save(folder / "a.save");
  peer.keys.Press(Control::W);
  Run(60);
  peer.keys.ReleaseAll();
  host.Load(folder / "a.save");
  Run(120);
  EXPECT_EQ(peer.client->GetStatus(), Status::Playing);
  EXPECT_NEAR(peer.At(peer.FindPlayer(0)).z, 0, 0.01f);
  server.reset();
  EXPECT_EQ(GetRefusal(peer), "the server has stopped");
}

TEST_P(Seats, ClientThatStallsCatchesUp) {
  Peer& peer = Join(kPerfectLink);
  for (int tick = 0; tick < 200; ++tick) {
    seconds += host.GetStep();
    server->Advance(host.GetStep());
    peer.shim->Pump(seconds);
  }
  peer.client->Advance(200 * host.GetStep());
  Run(30);
  EXPECT_GT(peer.GetTickCount(), host.GetTickCount());
  EXPECT_LT(peer.GetTickCount(), host.GetTickCount() + 12);
  EXPECT_THAT(peer.notices, ElementsAre());
}

TEST_P(Seats, ClientAtThreeFramesASecondPlays) {
  Peer& peer = peers.emplace_back();
  // The server goes on while the client draws.
  peer.GetFrameSystems().In(Phase::Late).AddSystem("Draw", [&] {
    for (int tick = 0; tick < 20; ++tick) {
      peer.shim->Pump(seconds += host.GetStep());
      server->Advance(host.GetStep());
    }
  });
  Connect(peer, kPerfectLink);
  peer.keys.Press(Control::W);
  int ticks = 0;
  for (int frame = 0; frame < 30; ++frame) ticks += peer.client->Advance(20 * host.GetStep());
  EXPECT_GT(ticks, 450);
  EXPECT_LT(host.At(host.FindPlayer(0)).z, -30);
  EXPECT_THAT(peer.notices, ElementsAre());
}

TEST_P(Seats, ServersRecordingVerifiesWithNoNetwork) {
  host.GetReplays().StartRecording();
  Peer& peer = Join();
  peer.keys.Press(Control::D);
  Run(60);
  Machine offline;
  offline.GetReplays().Play(host.GetReplays().StopRecording());
  EXPECT_FALSE(offline.GetReplays().Verify().has_value());
  EXPECT_GT(offline.At(offline.FindPlayer(0)).x, 1);
}

using Handshake = Network;

TEST_F(Handshake, SaysWhichTypesAndVersionDiffer) {
  Serve();
  Peer& peer = peers.emplace_back();
  peer.GetState().SetGameVersion("beta");
  peer.GetSchema().Amend<Banner>().Replicated();
  peer.GetSchema().AddStruct<LinkFaults>("Extra");
  const std::string refusal = GetRefusal(peer);
  EXPECT_THAT(refusal, HasSubstr("/beta\", and the server"));
  EXPECT_THAT(refusal, HasSubstr("the server lacks the type \"Extra\"; the type \"Banner\" differs"));
  EXPECT_THAT(host.notices, ElementsAre("A client gave up: " + refusal));
}

TEST_F(Handshake, TakesACopyOfTheFilesAnywhereAndSaysWhichDiffer) {
  Serve();
  const TempFolder folder;
  const auto addPeer = [&]() -> Peer& {
    peers.emplace_back().GetState().SetAssetRoot(folder.GetPath());
    return peers.back();
  };
  EXPECT_THAT(GetRefusal(addPeer()), HasSubstr("the client lacks the file \"walker.as\""));
  const std::string script = ReadFile(host.GetState().GetAssetRoot() / "walker.as", 1 << 20);
  folder.Write("walker.as", script + "// More.");
  EXPECT_THAT(GetRefusal(addPeer()), HasSubstr("the file \"walker.as\" differs"));

  folder.Write("walker.as", "\r" + script);
  Peer& peer = addPeer();
  Connect(peer, kPerfectLink);
  ASSERT_TRUE(RunUntil([&] { return static_cast<bool>(peer.FindPlayer(0)); }));
  EXPECT_EQ(peer.Get<Script>(peer.FindPlayer(0)).scriptFile, folder / "walker.as");
}

TEST_F(Handshake, RollbackAlsoComparesTheSystems) {
  Serve(NetworkMode::Rollback);
  Peer& peer = peers.emplace_back();
  peer.GetSystems().In(Phase::Late).AddSystem("Cheat", [] {});
  EXPECT_EQ(GetRefusal(peer), "the server lacks the system \"Cheat\"");
}

TEST_F(Handshake, NamesBothProtocols) {
  Serve();
  const std::unique_ptr<ITransport> other = Dial(port);
  ITransport::Event event;
  ASSERT_TRUE(RunUntil([&] { return event.peer != PeerID{} || other->Poll(event); }));
  other->Send(event.peer, std::string_view("\0\7tumbler\x63", 10), ITransport::Delivery::Reliable);
  ASSERT_TRUE(RunUntil([&] { return !event.bytes.empty() || other->Poll(event); }));
  EXPECT_THAT(event.bytes, HasSubstr("the client speaks protocol 99, and the server 1"));
}

TEST_F(Handshake, SaysIfNoOneAnswersOrThePortIsTaken) {
  const UdpSocket silent;
  port = silent.GetPort();
  EXPECT_EQ(GetRefusal(peers.emplace_back()), "no server answers there");
  EXPECT_THAT([&] { return UdpTransport::Listen(port); }, ThrowsError("cannot listen on 127.0.0.1:"));
}

}  // namespace
}  // namespace tumbler::test
