#include "fixture.hpp"

namespace tumbler::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// A cheap simulation whose state depends on all of its input so far.
struct Session : Simulation {
  Session() {
    world.SetResource<Stick>();
    world.Spawn(NameComponent{"Rover"}, Place{});
    level.GetSystems().AddSystem("Drive", [this](World& from) {
      auto& record = from.GetResource<Stick>();
      InputTape::Of(from).Take(from, record, [&] { record = stick; });
      from.GetEntitiesWith<Place>().each([&](Place& place) { place.x += static_cast<float>(record.push); });
      from.Send(Hit{static_cast<int>(from.GetRunningTick())});
    });
    level.GetFrameSystems().AddSystem("Show", [this](EventReader<Hit> hits) {
      for (const Hit& hit : hits) shown.push_back(hit.damage);
    });
  }

  void Drive(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      stick.push = static_cast<int>(level.GetTickCount() / 7 % 5);
      Step(1);
      hashes[level.GetTickCount()] = Hash();
    }
  }

  void Watch(double seconds) {
    for (int frame = 0; frame < std::lround(seconds * 10); ++frame) level.Advance(0.1);
  }

  ReplaySystem replays{state};
  std::map<std::uint64_t, std::uint64_t> hashes;
  std::vector<int> shown;
};

/// Ten seconds that began at tick 20, and another session, whose own stick must not matter, to play them in.
class Replays : public testing::Test, public Session {
 public:
  Replays() {
    recorder.Drive(20);
    recorder.replays.StartRecording({.stateInterval = 130, .metadata = {{"map", "dunes"}}});
    recorder.Drive(600);
    recorder.replays.StopRecording().Save(folder / "run.replay");
    stick.push = 99;
  }

  LoadReport Play() { return replays.Play(Replay::Load(folder / "run.replay")); }

  TempFolder folder;
  Session recorder;
};

TEST_F(Replays, SeekToFiveSecondsGivesTheHashRecordedThere) {
  EXPECT_EQ(Play().header.metadata.at("map"), "dunes");
  replays.SeekSeconds(5);
  EXPECT_EQ(level.GetTickCount(), 320U);
  EXPECT_EQ(Hash(), recorder.hashes[320]);
  EXPECT_EQ(replays.GetReplay().GetHash(320), recorder.hashes[320]);
  for (const std::uint64_t tick : {321U, 620U, 150U, 149U, 20U, 500U}) {
    replays.Seek(tick);
    EXPECT_EQ(Hash(), recorder.hashes[tick]) << tick;
  }
  replays.SeekSeconds(1e30);
  EXPECT_TRUE(replays.IsAtEnd());
  replays.Seek(0);
  EXPECT_EQ(level.GetTickCount(), 20U);
  EXPECT_EQ(replays.GetFirstMismatch(), std::nullopt);
}

TEST_F(Replays, SeekShowsNoEventsFromTheWay) {
  Play();
  replays.Seek(200);
  level.Advance(level.GetStep());
  replays.Seek(100);
  level.Advance(level.GetStep());
  EXPECT_THAT(shown, testing::ElementsAre(201, 101));
}

TEST_F(Replays, PlaysInSlowMotionPausesAndStopsAtItsEnd) {
  Play();
  replays.SetSpeed(0.25);
  Watch(2);
  EXPECT_EQ(level.GetTickCount(), 50U);
  replays.SetPaused(true);
  Watch(1);
  EXPECT_EQ(level.GetTickCount(), 50U);
  replays.SetPaused(false);
  replays.SetSpeed(7);
  Watch(3);
  EXPECT_TRUE(replays.IsAtEnd());
  EXPECT_EQ(Hash(), recorder.hashes[620]);
  EXPECT_EQ(shown.size(), 600U);

  replays.StopPlaying();
  Watch(1);
  EXPECT_EQ(level.GetTickCount(), 680U);
  EXPECT_EQ(world.GetResource<Stick>().push, 99);
}

TEST_F(Replays, VerifyPassesTheSameProgramAndNamesWhatAnotherDoesDifferently) {
  Play();
  EXPECT_FALSE(replays.Verify());
  EXPECT_TRUE(replays.IsAtEnd());
  level.GetSystems().AddSystem(
      "Bug", [this](Place& place) { place.y += world.GetRunningTick() == 555 ? 1.0f : 0.0f; });
  EXPECT_EQ(replays.Verify().value().ToString(),
            "the replay first differs from its recording at tick 555; at the next stored state, "
            "tick 620: entity \"Rover\" (0v1): Place.y is 1, expected 0");
}

TEST_F(Replays, FromAnotherVersionItPlaysUnverifiedWithANotice) {
  state.SetGameVersion("1.1");
  level.GetSystems().AddSystem("Patch", [](Place& place) { place.y += 1; });
  EXPECT_THAT(Play().notices, Contains(HasSubstr("unverified")));
  Watch(11);
  EXPECT_TRUE(replays.IsAtEnd());
  EXPECT_EQ(replays.GetFirstMismatch(), std::nullopt);
  EXPECT_THAT([&] { return replays.Verify(); }, ThrowsError("cannot be verified", "/1.1"));
}

TEST_F(Replays, LoadEndsPlaying) {
  Play();
  Watch(11);
  recorder.CopyTo(*this);
  EXPECT_FALSE(replays.IsPlaying());
  EXPECT_FALSE(level.IsPaused());
  EXPECT_THAT([&] { replays.Seek(30); }, ThrowsError("no replay is playing"));
}

TEST_F(Replays, DamagedOrForeignFileIsRefusedAndChangesNothing) {
  const std::string good = folder.Read("run.replay");
  for (std::size_t at = 0; at < good.size(); at += 5) {
    std::string bytes = good;
    ++bytes[at];
    EXPECT_THROW(static_cast<void>(Replay::FromBytes(bytes)), Error);
    EXPECT_THROW(static_cast<void>(Replay::FromBytes(good.substr(0, at))), Error);
  }
  EXPECT_THAT([&] { return Replay::FromBytes(state.SaveToBytes()); }, ThrowsError("a save, not a replay"));

  const Schema bare;
  Level other;
  SimulationState otherState(other, bare);
  ReplaySystem player(otherState);
  EXPECT_THAT([&] { player.Play(Replay::FromBytes(good)); }, ThrowsError("\"Stick\""));
  EXPECT_FALSE(player.IsPlaying());
  EXPECT_EQ(other.GetTickCount(), 0U);
}

bool IsVerified(const Replay& replay) {
  Session session;
  session.replays.Play(Replay::FromBytes(replay.ToBytes()));
  return !session.replays.Verify();
}

TEST(Recording, FollowsARewindAndKeepsOnlyWhatFinallyHappened) {
  Session session;
  session.replays.StartRecording({.stateInterval = 10});
  session.Drive(15);
  const Snapshot snapshot = session.state.TakeSnapshot();
  session.Drive(30);
  session.state.Restore(snapshot);
  session.stick.push = -4;
  session.Watch(0.1);
  const Replay replay = session.replays.StopRecording();
  EXPECT_EQ(replay.GetLastTickCount(), 21U);
  EXPECT_EQ(replay.GetHash(21), session.Hash());
  EXPECT_TRUE(IsVerified(replay));
}

TEST(Recording, EndsWhereTheGameStandsAndSkipsAStateThatCannotBeSaved) {
  Session session;
  session.replays.StartRecording({.stateInterval = 2});
  session.world.SetResource<Undescribed>();
  session.Drive(4);
  const Snapshot snapshot = session.state.TakeSnapshot();
  session.Drive(6);
  session.state.Restore(snapshot);
  EXPECT_EQ(session.replays.StopRecording().GetLastTickCount(), 4U);
}

TEST(KillCam, StartedByATickSystemPlaysOnceAndShowsTheLastTick) {
  Session session;
  session.level.GetSystems().AddSystem("Die", [&] {
    if (session.world.GetRunningTick() == 4)
      session.level.Defer([&] { session.replays.StartKillCam({.seconds = 2.0 / 60, .speed = 1}); });
  });
  session.replays.StartRecording();
  for (int frame = 0; frame < 8; ++frame) session.level.Advance(session.level.GetStep());
  EXPECT_THAT(session.shown, testing::ElementsAre(1, 2, 3, 3, 4, 5, 6));
}

TEST(Recording, EndsAtALoadAndKeepsWhatCameBefore) {
  Session session;
  session.replays.StartRecording();
  session.Drive(5);
  const std::string save = session.state.SaveToBytes();
  session.Drive(5);
  session.state.LoadFromBytes(save);
  EXPECT_FALSE(session.replays.IsRecording());
  session.Drive(20);
  const Replay replay = session.replays.StopRecording();
  EXPECT_EQ(replay.GetLastTickCount(), 10U);
  EXPECT_TRUE(IsVerified(replay));
  EXPECT_THAT([&] { return session.replays.StopRecording(); }, ThrowsError("nothing is being recorded"));
}

TEST(Recording, ThinsItsStatesToStayWithinItsSize) {
  const auto record = [](std::uint64_t stateBytes) {
    Session session;
    session.replays.StartRecording({.stateInterval = 1, .stateBytes = stateBytes});
    session.Drive(300);
    const Replay replay = session.replays.StopRecording();
    EXPECT_TRUE(IsVerified(replay));
    return UnpackArchive(replay.ToBytes(), ArchiveKind::Replay).body.size();
  };
  EXPECT_GT(record(1 << 20), 50'000U);
  EXPECT_LT(record(5000), 10'000U);
}

TEST(KillCam, ShowsTheLastSecondsSlowlyAndThenTheGameGoesOn) {
  Session session;
  EXPECT_THAT([&] { session.replays.StartKillCam(); }, ThrowsError("recording"));
  session.replays.StartRecording({.stateInterval = 100});
  session.Drive(250);
  const EntityID killer = session.ListEntities()[0];
  session.replays.StartKillCam({.seconds = 1, .speed = 0.5, .target = killer});
  EXPECT_EQ(session.level.GetTickCount(), 190U);
  EXPECT_EQ(session.replays.GetView().mode, ReplayView::Mode::Follow);
  EXPECT_EQ(session.replays.GetView().target, killer);
  session.Watch(1);
  EXPECT_EQ(session.Hash(), session.hashes[220]);
  session.Watch(1);
  EXPECT_FALSE(session.replays.IsPlaying());
  EXPECT_EQ(session.Hash(), session.hashes[250]);
  EXPECT_EQ(session.level.GetTimeScale(), 1.0);

  session.replays.StartKillCam();
  session.replays.StopPlaying();
  EXPECT_EQ(session.Hash(), session.hashes[250]);
  session.Drive(10);
  const Replay replay = session.replays.StopRecording();
  EXPECT_EQ(replay.GetLastTickCount(), 260U);
  EXPECT_TRUE(IsVerified(replay));
}

}  // namespace
}  // namespace tumbler::test
