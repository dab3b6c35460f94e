// Whole games, played as a player would.

#include <tumbler/appearance.hpp>
#include <tumbler/state/rollback_check.hpp>

#include "whole_game.hpp"

namespace tumbler::test {
namespace {

TEST_F(WholeGame, AShotLeadsThroughAQuestCraftingAndADialogueToAnAchievement) {
  Open("tests/gameplay/scenes/errand.json");
  game.GetReplays().StartRecording();
  const RollbackCheck check(game.GetState());
  Tap(Control::C, 60);
  Tap(Control::E);
  EXPECT_EQ(CountOptions(), 1U);
  Tap(Control::Digit1);

  Tap(Control::Space, 30);
  EXPECT_EQ(Get<HealthComponent>(Named("Wolf")).health, 40);
  EXPECT_EQ(QuestSystem::GetState(world, hero, "Wolf"), QuestState::Active);
  Tap(Control::Space, 30);
  EXPECT_EQ(QuestSystem::GetState(world, hero, "Wolf"), QuestState::Completed);
  EXPECT_EQ(Count("ore"), 3);
  Tap(Control::C, 30);
  EXPECT_EQ(std::pair(Count("ore"), Count("key")), std::pair(1, 1));
  Tap(Control::E);
  EXPECT_EQ(CountOptions(), 2U);
  EXPECT_EQ(AchievementSystem::GetStatus(world, "Locksmith").unlocked, 0);
  Tap(Control::Digit1);
  EXPECT_EQ(AchievementSystem::GetStatus(world, "Locksmith").unlocked, 1);
  ExpectReplayAgrees();
}

TEST_F(WholeGame, ADriveOnTheIslandScorchesItAndStreamsAnAreaIn) {
  Open("examples/island/island.json");
  game.GetReplays().StartRecording();
  const EntityID buggy = Named("Buggy");
  const auto getClearance = [&](EntityID entity) {
    return At(entity).y - TerrainSystem::GetHeight(world, At(entity)).value_or(0);
  };
  Tick(60);
  const glm::vec3 start = At(buggy);
  const glm::vec3 post = At(Named("Watchman"));
  const std::size_t marks = world.GetEntitiesWith<DecalComponent>().Count();
  Tap(Control::F, 120);
  EXPECT_EQ(world.GetEntitiesWith<DecalComponent>().Count(), marks + 1);
  EXPECT_GT(glm::distance(At(Named("Watchman")), post), 2);
  EXPECT_NEAR(getClearance(Named("Watchman")), 0, 0.05f);
  EXPECT_NEAR(At(Named("Sloop")).y, GetWaterHeight(world, At(Named("Sloop"))).value_or(9), 0.3f);

  EXPECT_FALSE(Named("Mist"));
  game.GetLocalInput().Press(Control::W);
  const auto isThere = [&] {
    const glm::vec3 way = glm::normalize(At(Named("Stone circle site")) - At(buggy));
    const bool isToTheRight = glm::dot(way, Get<Transform>(buggy).GetRight()) > 0;
    game.GetLocalInput().Press(isToTheRight ? Control::D : Control::A);
    game.GetLocalInput().Release(isToTheRight ? Control::A : Control::D);
    return !Named("Mist").IsNull();
  };
  EXPECT_TRUE(TickUntil(isThere, 900));
  EXPECT_NEAR(getClearance(buggy), 1, 0.6f);
  Tap(Control::R);
  EXPECT_LT(glm::distance(At(buggy), start), 2);
  ExpectReplayAgrees();
}

TEST_F(WholeGame, TheIslandsStormComesRaisesTheSeaAndPasses) {
  Open("examples/island/island.json");
  Tick(60 * 60);
  EXPECT_EQ(WeatherSystem::Sample(world, {}).rain, 1);
  EXPECT_NEAR(Get<WaterPlaneComponent>(Named("Sea")).waveHeight, 1.1f, 1e-4f);
  EXPECT_GT(Get<Transform>(Named("Sloop")).GetUp().y, 0.9f);
  Tick(30 * 60);
  EXPECT_EQ(WeatherSystem::Sample(world, {}).rain, 0);
}

TEST(Island, InAStormItIsDeterministic) {
  EXPECT_TRUE(IsDeterministic(TUMBLER_SOURCE_DIR "/examples/island/storm.json", 60));
}

TEST_F(WholeGame, TheMarketUsesEverySystemAndIsDeterministic) {
  Open("tests/gameplay/scenes/market.json");
  hero = Named("Pedlar");
  Tick(600);
  EXPECT_EQ(QuestSystem::GetState(world, hero, "Bars"), QuestState::Completed);
  EXPECT_EQ(QuestSystem::GetState(world, hero, "Hopeless"), QuestState::Failed);
  EXPECT_EQ(AchievementSystem::GetStatus(world, "Smith").unlocked, 2);
  EXPECT_EQ(Var("parades"), 1);
  EXPECT_GE(Var("gasps"), 1);
  // The save is made a third of the way through, which is during the parade.
  EXPECT_TRUE(IsDeterministic(TUMBLER_SOURCE_DIR "/tests/gameplay/scenes/market.json", 300));
  EXPECT_TRUE(IsDeterministic(TUMBLER_SOURCE_DIR "/tests/gameplay/scenes/market.json", 600));
}

TEST_F(WholeGame, ADumpOfTheMarketLoadsBackToTheSameText) {
  Open("tests/gameplay/scenes/market.json");
  Tick(100);
  const std::string dump = DumpSceneText(world, game.GetSchema());
  Game other;
  LoadSceneText(other.GetWorld(), other.GetSchema(), dump);
  EXPECT_EQ(DumpSceneText(other.GetWorld(), other.GetSchema()), dump);
}

}  // namespace
}  // namespace tumbler::test
