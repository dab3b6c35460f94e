#include <tumbler/game/rewind_system.hpp>
#include <tumbler/state/rollback_check.hpp>

#include "support/game_test.hpp"
#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

/// A falling ball, which Space lifts, and a second of rewinding on R.
class RewindKey : public GameTest {
 public:
  RewindKey() {
    game.GetSystems().AddSystem("Lift", [this](Transform& pose, Res<const Input> input) {
      ++simulated;
      if (input->Player(0).Held("Lift")) pose.position.y += 1;
    });
    Load(R"({
      "input": {"actions": [{"name": "Rewind", "bindings": [{"control": "R"}]},
                            {"name": "Lift", "bindings": [{"control": "Space"}]}]},
      "resources": {"RewindSettings": {"seconds": 1}},
      "entities": [{"name": "Ball", "components": {"Transform": {}, "RigidBodyComponent": {}, "ColliderComponent": {}}}]
    })");
  }

  /// Notes the hash before each tick.
  void Play(int ticks) {
    for (; ticks > 0; --ticks) {
      hashes[game.GetTickCount()] = game.GetStateHash();
      Tick();
    }
  }
  /// Holds the key for that many ticks, and lets go in one more.
  void Rewind(int ticks) {
    keys.Press(Control::R);
    Tick(ticks);
    keys.Release(Control::R);
    Tick();
  }
  RewindSettings& GetSettings() { return world.GetResource<RewindSettings>(); }

  LocalInput& keys = game.GetLocalInput();
  std::map<std::uint64_t, std::uint64_t> hashes;
  int simulated = 0;
};

TEST_F(RewindKey, HeldItShowsEachEarlierTickAndOnReleasePlayGoesOnFromThere) {
  Play(40);
  const float height = At(Named("Ball")).y;
  keys.Press(Control::R);
  for (std::uint64_t tick = 39; tick >= 20; --tick) {
    EXPECT_EQ(game.Advance(game.GetStep()), 1);
    ASSERT_EQ(game.GetTickCount(), tick);
    EXPECT_EQ(game.GetStateHash(), hashes.at(tick));
    EXPECT_TRUE(game.GetRewind().IsRewinding());
  }
  EXPECT_EQ(simulated, 41);

  keys.Release(Control::R);
  Tick();
  EXPECT_FALSE(game.GetRewind().IsRewinding());
  EXPECT_FALSE(game.IsResimulating());
  EXPECT_EQ(game.GetStateHash(), hashes.at(20));
  Tick(20);
  EXPECT_EQ(At(Named("Ball")).y, height);
}

TEST_F(RewindKey, ItStopsWhereItsSecondsEndAndAtTheStart) {
  Play(10);
  Rewind(30);
  EXPECT_EQ(game.GetStateHash(), hashes.at(0));
  Play(100);
  EXPECT_DOUBLE_EQ(game.GetRewind().GetSecondsLeft(), 1.0);
  Rewind(90);
  EXPECT_EQ(game.GetStateHash(), hashes.at(40));
  EXPECT_EQ(game.GetRewind().GetSecondsLeft(), 0);
}

TEST_F(RewindKey, SpeedIsTicksUndoneATickAtAnyFrameRate) {
  for (const auto& [speed, frames] : {std::pair(2.5f, 12), {0.25f, 6}, {1.0f, 29}}) {
    GetSettings().speed = speed;
    Play(50);
    const std::uint64_t start = game.GetTickCount();
    keys.Press(Control::R);
    for (int frame = 0; frame < frames; ++frame) game.Advance(12 * game.GetStep() / frames);
    EXPECT_EQ(start - game.GetTickCount(), static_cast<std::uint64_t>(12 * speed));
    Rewind(0);
  }
}

TEST_F(RewindKey, OnlyItsPlayersActionCountsAndWithoutSettingsNothingIsKept) {
  GetSettings() = {.action = "Undo", .player = 1};
  Rewind(9);
  EXPECT_EQ(game.GetTickCount(), 10U);
  keys.SetAction(1, "Undo", 1.0f);
  Tick(3);
  EXPECT_EQ(game.GetTickCount(), 7U);

  world.RemoveResource<RewindSettings>();
  Tick(3);
  EXPECT_EQ(game.GetTickCount(), 10U);
  EXPECT_EQ(game.GetRewind().GetSecondsLeft(), 0);
}

TEST_F(RewindKey, DisabledSystemStaysSoAndTheRestRunAgain) {
  game.GetSystems().GetSystem("Lift")->SetEnabled(false);
  Play(10);
  Rewind(5);
  const float height = At(Named("Ball")).y;
  Tick();
  EXPECT_LT(At(Named("Ball")).y, height);
  EXPECT_EQ(simulated, 0);
}

TEST_F(RewindKey, RecordingGoesBackWithItButNotPastItsStart) {
  Play(10);
  game.GetReplays().StartRecording({.stateInterval = 7});
  const RollbackCheck check(game.GetState());
  Play(10);
  Rewind(15);
  EXPECT_EQ(game.GetTickCount(), 10U);
  keys.Press(Control::Space);
  Play(30);
  keys.Release(Control::Space);
  Rewind(10);
  Play(20);
  // It is stopped with the key still down.
  keys.Press(Control::R);
  Tick(5);
  const std::uint64_t hash = game.GetStateHash();

  game.GetReplays().Play(game.GetReplays().StopRecording());
  EXPECT_EQ(game.GetReplays().GetReplay().GetLastTickCount(), 45U);
  EXPECT_FALSE(game.GetReplays().Verify().has_value());
  EXPECT_EQ(game.GetStateHash(), hash);
  EXPECT_GT(At(Named("Ball")).y, 15);
}

TEST_F(RewindKey, SaveMadeWhileRewindingPlaysOnAndALoadIsAsFarAsItGoes) {
  const TempFolder folder;
  Play(30);
  keys.Press(Control::R);
  Tick(10);
  game.Save(folder / "a.save");
  Rewind(5);
  Play(20);
  game.Load(folder / "a.save");
  Play(5);
  EXPECT_EQ(game.GetTickCount(), 25U);
  EXPECT_LT(At(Named("Ball")).y, -0.8);
  Rewind(20);
  EXPECT_EQ(game.GetTickCount(), 20U);

  // A load that the tick of the press asks for is not undone.
  Play(9);
  game.GetSystems().AddSystem("Load", [&] { game.Defer([&] { game.Load(folder / "a.save"); }); });
  keys.Press(Control::R);
  Tick();
  EXPECT_EQ(game.GetTickCount(), 20U);
}

TEST_F(RewindKey, SceneWithSettingsOutOfRangeIsRefused) {
  EXPECT_THAT([&] { Load(R"({"resources": {"RewindSettings": {"seconds": 1e9}}})"); },
              ThrowsError("seconds", "600"));
}

}  // namespace
}  // namespace tumbler::test
