// Whole games, played as a player would.

#include <tumbler/ai/agent.hpp>
#include <tumbler/ai/navigation.hpp>
#include <tumbler/appearance.hpp>
#include <tumbler/script.hpp>
#include <tumbler/state/rollback_check.hpp>

#include "fixture.hpp"
#include "support/determinism.hpp"

namespace tumbler::test {
namespace {

class WholeGame : public GameplayTest {
 public:
  void Open(const std::filesystem::path& scene) {
    world.DestroyEntity(hero);
    SetScriptErrorHandler(world, GetErrorHandler());
    game.LoadScene(TUMBLER_SOURCE_DIR / scene);
    hero = Named("Hero");
  }

  /// Presses a key, and lets some ticks pass.
  void Tap(Control key, int ticks = 2) {
    game.GetLocalInput().Press(key);
    Tick();
    game.GetLocalInput().Release(key);
    Tick(ticks);
  }

  /// The stock program plays what has been recorded, in a process of its own, to the same end.
  void ExpectReplayAgrees() {
    const TempFolder folder;
    const std::filesystem::path file = folder.GetPath() / "play.replay";
    game.GetReplays().StopRecording().Save(file);
    EXPECT_EQ(Launcher(TUMBLER_PROGRAM).GetHash("replay " + Launcher::Quote(file) + " --verify"),
              HashToString(game.GetStateHash()));
  }

  std::size_t CountOptions() { return Get<ConversationComponent>(hero).options.size(); }
};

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

/// Plays the arena by its input actions alone.
class ArenaPlayer : public WholeGame {
 public:
  ArenaPlayer() { Open("examples/arena/arena.json"); }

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
  ExpectReplayAgrees();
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
