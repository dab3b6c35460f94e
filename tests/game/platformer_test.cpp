#include <tumbler/game.hpp>

#include "support/determinism.hpp"
#include "support/game_test.hpp"
#include "support/playthrough.hpp"

namespace tumbler::test {
namespace {

std::filesystem::path GetPlatformer() { return GetExamplesFolder() / "platformer/platformer.json"; }

/// Plays by the keyboard.
class Platformer : public GameTest {
 public:
  Platformer() {
    SetScriptErrorHandler(world, GetErrorHandler());
    SetGameplayErrorHandler(world, GetErrorHandler());
    game.LoadScene(GetPlatformer());
    Tick(10);
  }

  glm::vec3 GetPlace() { return At(Named("Hero")); }
  template <class T>
  T GetMember(const char* name) {
    return std::get<T>(Get<Script>(Named("Hero")).members.at(name).held);
  }
  bool IsOver() { return GetMember<bool>("isDown") || GetMember<bool>("hasWon"); }

  /// Runs right, and jumps at each of the places and at any slime.
  void RunTo(float end, std::vector<float> jumps = {}) {
    keys.Press(Control::D);
    int held = 0;
    EXPECT_TRUE(TickUntil([&] {
      const glm::vec3 place = GetPlace();
      bool jumpsNow = std::erase_if(jumps, [&](float x) { return place.x >= x; }) != 0;
      for (const EntityID slime : FindByTag(world, "Slime")) {
        const glm::vec3 gap = At(slime) - place;
        jumpsNow = jumpsNow || (IsActive(world, slime) && gap.x > 0 && gap.x < 2 && std::abs(gap.y) < 1.2f);
      }
      held = jumpsNow && held <= 0 ? 22 : held - 1;
      keys.SetControl(Control::Space, held > 1 ? 1 : 0);
      return place.x >= end || IsOver();
    }));
    keys.ReleaseAll();
  }

  void RideTheLift() {
    const auto liftIsWithin = [this](float least, float most) {
      return [=, this] { return At(Named("Lift")).x > least && At(Named("Lift")).x < most; };
    };
    EXPECT_TRUE(TickUntil(liftIsWithin(60, 99)));
    EXPECT_TRUE(TickUntil(liftIsWithin(0, 53.9f)));
    RunTo(53.4f);
    EXPECT_TRUE(TickUntil(liftIsWithin(62.1f, 99)));
  }

  LocalInput& keys = game.GetLocalInput();
};

TEST_F(Platformer, ItCanBeWonAndStartedAgainAndItsReplayAgrees) {
  game.GetReplays().StartRecording();
  RunTo(51, {31.2f, 42.5f});
  RideTheLift();
  RunTo(110, {71.5f, 81.3f, 94.6f});
  ASSERT_TRUE(GetMember<bool>("hasWon")) << GetPlace().x;
  EXPECT_GE(GetMember<double>("coins"), 5);

  keys.SendCommand(0, UIPress{Named("Again")});
  Tick(5);
  EXPECT_FALSE(IsOver());
  EXPECT_EQ(GetMember<double>("coins"), 0);
  EXPECT_NEAR(GetPlace().x, 4.5f, 0.01f);

  Replay replay = game.GetReplays().StopRecording();
  KeepPlaythrough(replay, "platformer");
  game.GetReplays().Play(std::move(replay));
  EXPECT_FALSE(game.GetReplays().Verify().has_value());
}

TEST_F(Platformer, RecordedPlaythroughRepeatsAndWins) {
  ASSERT_TRUE(RepeatsPlaythrough(game, "platformer"));
  game.GetReplays().SeekSeconds(0);
  EXPECT_TRUE(TickUntil([&] { return GetMember<bool>("hasWon"); }, 6000));
}

TEST_F(Platformer, HoldingRewindUndoesAFall) {
  RunTo(18);
  Tick(20);
  const std::uint64_t tick = game.GetTickCount();
  const std::uint64_t hash = game.GetStateHash();
  RunTo(40);
  ASSERT_TRUE(GetMember<bool>("isDown"));
  if ((game.GetTickCount() - tick) % 2 != 0) Tick();
  keys.Press(Control::R);
  ASSERT_TRUE(TickUntil([&] { return game.GetTickCount() == tick; }));
  EXPECT_EQ(game.GetStateHash(), hash);
  EXPECT_FALSE(IsOver());
}

TEST_F(Platformer, HeroStandsStillOnASlope) {
  RunTo(14.6f);
  Tick(20);
  const glm::vec3 place = GetPlace();
  Tick(120);
  EXPECT_GT(place.y, -12);
  EXPECT_NEAR(GetPlace().x, place.x, 0.02f);
}

TEST_F(Platformer, BridgeCrumblesAndHeroGoesOnFromTheLastFlag) {
  At(Named("Hero")) = {74, -10.5f, 0};
  RunTo(78.5f);
  ASSERT_TRUE(TickUntil([&] { return IsOver(); }, 120));
  keys.Press(Control::Space);
  Tick(200);
  EXPECT_FALSE(IsOver());
  EXPECT_NEAR(GetPlace().x, 75.5f, 0.01f);
  EXPECT_EQ(Get<TilemapComponent>(Named("Bridge")).GetTile({78, 11}), 8U);
}

TEST(Determinism, PlatformerExample) { EXPECT_TRUE(IsDeterministic(GetPlatformer(), 240)); }

}  // namespace
}  // namespace tumbler::test
