#include <tumbler/ai/agent.hpp>
#include <tumbler/ai/navigation.hpp>
#include <tumbler/appearance.hpp>
#include <tumbler/state/rollback_check.hpp>

#include "support/playthrough.hpp"
#include "whole_game.hpp"

namespace tumbler::test {
namespace {

/// Plays the arena by its input actions alone.
class ArenaPlayer : public WholeGame {
 public:
  ArenaPlayer() { Open(GetExamplesFolder() / "arena/arena.json"); }

  Transform& View() { return Get<Transform>(Get<PlayerComponent>(hero).view); }

  /// One tick, with the camera turned to a point.
  void Steer(const glm::vec3& point, float forward, bool fires) {
    Transform wanted = View();
    wanted.SetForward(point - At(hero) - glm::vec3(0, 2.2f, 0));
    const glm::vec3 turn = wanted.rotation - View().rotation;
    LocalInput& input = game.GetLocalInput();
    input.SetAction(0, "Look", {-std::remainder(turn.y, 360.0f), turn.x});
    input.SetAction(0, "Move", {0, forward});
    input.SetAction(0, "Fire", fires ? 1.0f : 0.0f);
    input.SetAction(0, "Strike", game.GetTickCount() % 50 == 0 && forward == 0 && !fires ? 1.0f : 0.0f);
    Tick();
  }

  /// Goes for an entity along the navigation mesh, and attacks it when near, until `isDone`.
  [[nodiscard]] bool Pursue(EntityID quarry, float range, bool fires, FunctionRef<bool()> isDone) {
    for (int tick = 0; tick < 2400 && !isDone() && world.IsAlive(quarry); ++tick) {
      const glm::vec3 goal = At(quarry);
      const NavPath path = Navigation::FindPath(world, At(hero), goal);
      if (glm::distance(At(hero), goal) < range && path.corners.size() <= 3) {
        Steer(goal + glm::vec3(0, world.HasComponent<AIComponent>(quarry) ? 1 : 0, 0), 0, fires);
        continue;
      }
      const auto next = std::ranges::find_if(path.corners, [&](const NavPath::Corner& corner) {
        return glm::distance(corner.position, At(hero)) > 0.4f;
      });
      Steer(next != path.corners.end() ? next->position : goal, 1, false);
    }
    for (const char* action : {"Look", "Move", "Fire", "Strike"})
      game.GetLocalInput().SetAction(0, action, 0.0f);
    Tick();
    return isDone();
  }

  void Press(std::string_view button) {
    game.GetLocalInput().SendCommand(0, UIPress{Named(button)});
    Tick(3);
  }

  void ExpectAFreshStart() {
    EXPECT_EQ(Var("lives"), 3);
    EXPECT_EQ(Health(), 100);
    EXPECT_EQ(std::tuple(Count("bolt"), Count("sunstone"), Get<InventoryTag>(hero).currency),
              std::tuple(12, 0, 0));
    EXPECT_EQ(GetVariable(world, hero, "hasWon"), 0);
    EXPECT_EQ(QuestSystem::GetState(world, hero, "Clear the yard"), QuestState::Active);
    EXPECT_THAT(Get<QuestTrackerTag>(hero).quests.at(0).progress, testing::Each(0));
    EXPECT_EQ(FindByTag(world, "Crate").size(), 6U);
    EXPECT_EQ(FindByTag(world, "Guard").size(), 3U);
    EXPECT_TRUE(IsNear(At(Named("Captain")), {2.6f, 0, -7}, 0.3f));
    EXPECT_EQ(Get<HealthComponent>(Named("Captain")).health, 100);
    EXPECT_TRUE(IsNear(At(Named("Wrecking ball")), {-5.2f, 4.5f, 0}, 0.3f));
    EXPECT_EQ(world.GetEntitiesWith<InteractionComponent>().Count(), 2U);
    EXPECT_THAT(Label("Sign"), HasSubstr("WASD walks"));
  }

  const std::string& Label(std::string_view name) { return Get<Text3DComponent>(Named(name)).text; }
};

TEST_F(ArenaPlayer, ShootsTheGuardsBreaksCratesAndIsPaidByTheQuartermaster) {
  game.GetReplays().StartRecording();
  for (const char* name : {"Captain", "Sentry", "Watchman"}) {
    const EntityID guard = Named(name);
    const auto isDead = [&] { return Get<HealthComponent>(guard).isDead; };
    ASSERT_TRUE(Pursue(guard, 4, true, [&] { return isDead() || Count("bolt") == 0; })) << name;
    ASSERT_TRUE(Pursue(guard, 1.5f, false, isDead)) << name;
  }
  EXPECT_LT(Count("bolt"), 12);
  EXPECT_EQ(Get<QuestTrackerTag>(hero).quests.at(0).progress.at(0), 3);
  EXPECT_EQ(Count("sunstone"), 0);

  for (int stones = 1; stones <= 3; ++stones) {
    const EntityID crate = FindByTag(world, "Crate").at(0);
    ASSERT_TRUE(Pursue(crate, 1.7f, false, [&] { return !world.IsAlive(crate); })) << stones;
    EXPECT_FALSE(world.GetEntitiesWith<DebrisComponent>().IsEmpty());
    for (const auto [pickup, thing] : world.GetEntitiesWith<InteractionComponent>().each()) {
      const EntityID wanted = pickup;
      if (thing.contents.items.empty()) continue;
      ASSERT_TRUE(Pursue(wanted, 0, false, [&] { return !world.IsAlive(wanted); }));
    }
  }
  EXPECT_TRUE(QuestSystem::CanComplete(world, hero, "Clear the yard"));

  const std::string& prompt = Get<PromptComponent>(hero).text;
  ASSERT_TRUE(Pursue(Named("Quartermaster"), 0, false, [&] { return !prompt.empty(); }));
  EXPECT_EQ(prompt, "Talk to Quartermaster");
  Tap(Control::E);
  EXPECT_THAT(Get<ConversationComponent>(hero).options.at(0).text, HasSubstr("The yard is clear."));
  Tap(Control::Digit1, 30);
  EXPECT_EQ(Get<InventoryTag>(hero).currency, 100);
  EXPECT_EQ(Label("Sign"), "The yard is yours");
  EXPECT_TRUE(IsGameplayPaused(world));
  Tap(Control::Enter);
  EXPECT_FALSE(IsGameplayPaused(world));
  EXPECT_EQ(GetVariable(world, hero, "hasWon"), 1);
  Tick(60);
  Press("Again");
  ExpectAFreshStart();
  Tick(60);
  KeepPlaythrough(ExpectReplayAgrees(), "arena");
}

TEST_F(ArenaPlayer, RecordedPlaythroughRepeatsAndWins) {
  ASSERT_TRUE(RepeatsPlaythrough(game, "arena"));
  EXPECT_EQ(AchievementSystem::GetStatus(world, "Yard keeper").unlocked, 1);
}

TEST_F(ArenaPlayer, LosesWithTheThirdLifeAndTriesAgainInAYardAsFull) {
  Tick();
  const std::size_t entities = world.GetEntityCount();
  ApplyDamage(world, Named("Captain"), 1000, hero);
  ApplyDamage(world, Named("Top crate"), 1000, hero);
  for (int lives = 2; lives >= 0; --lives) {
    ApplyDamage(world, hero, 1000);
    Tick(125);
    EXPECT_EQ(Var("lives"), lives);
    EXPECT_EQ(Health(), lives > 0 ? 100 : 0);
  }
  const RollbackCheck check(game.GetState());
  Press("Retry");
  ExpectAFreshStart();
  EXPECT_EQ(world.GetEntityCount(), entities);
  Tick(10);
}

TEST_F(ArenaPlayer, GetsUpAtTheStartAfterDying) {
  ASSERT_TRUE(TickUntil([&] { return Health() == 0; }, 6000));
  Tick(125);
  EXPECT_EQ(Health(), 100);
  EXPECT_LT(glm::distance(At(hero), At(Named("Start"))), 1.1f);
}

TEST_F(ArenaPlayer, DrivesTheBuggy) {
  const glm::vec3 start = At(hero);
  for (const Control key : {Control::Q, Control::W}) game.GetLocalInput().Press(key);
  Tick(120);
  EXPECT_LT(At(Named("Buggy")).z, -5);
  EXPECT_TRUE(IsNear(At(hero), start, 0.1f));
}

}  // namespace
}  // namespace tumbler::test
