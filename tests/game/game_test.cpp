#include <gmock/gmock.h>

#include <string>
#include <vector>

#include <tumbler/game.hpp>

#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;

constexpr const char* kTraffic = TUMBLER_SOURCE_DIR "/examples/traffic/traffic.json";

void RunTicks(Game& game, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) game.Tick();
}

std::string Dump(const Game& game) { return DumpSceneText(game.GetWorld(), game.GetSchema()); }

Transform& PoseOf(Game& game, std::string_view name) {
  return game.GetWorld().GetComponent<Transform>(FindByName(game.GetWorld(), name));
}

/// Adds followers to the traffic scene's ring road, enough to be shared among threads.
void AddCrowd(Game& game, int count) {
  World& world = game.GetWorld();
  const EntityID road = FindByName(world, "Ring road");
  auto& random = world.GetResource<Random>();
  for (int i = 0; i < count; ++i) {
    world.Instantiate("Car", SplineFollowerComponent{.splineEntity = road,
                                                     .speed = random.Range(-20, 20),
                                                     .loopMode = LoopMode::Loop,
                                                     .distance = random.Range(0, 200)});
  }
}

TEST(Game, BuiltInSystemsAreInTheirPhases) {
  const Game game;
  std::vector<std::string> systems;
  for (const SystemTiming& system : game.GetSystems().GetTimings()) {
    systems.push_back(ToString(system.phase) + (" " + system.name) + (system.isParallel ? " parallel" : ""));
  }
  EXPECT_THAT(
      systems,
      ElementsAre("Input InputActionSystem", "Input WorldEditSystem", "Input PlayerSystem",
                  "Input ButtonSignalSystem", "Input PlayerSeatSystem", "Update TimeOfDaySystem",
                  "Update WeatherSystem", "Update WindSystem", "Update TweenSystem",
                  "Update SplineFollowerSystem parallel", "Update SpawnPointSystem", "Update ScriptSystem",
                  "Physics HierarchySystem", "Physics AbilityUpdateSystem", "Physics PhysicsUpdateSystem",
                  "Physics Physics2DUpdateSystem", "Animation AnimationUpdateSystem parallel",
                  "Animation RagdollSystem", "AI AIUpdateSystem", "AI AgentAnimationSystem",
                  "Late WorldOriginSystem", "Late AreaStreamingSystem", "Late ProximityTriggerSystem",
                  "Late SoundClockSystem", "Late EffectClockSystem", "Late DecalSystem",
                  "Late SpriteAnimatorSystem", "Late ParallaxSystem", "Late Camera2DFollowSystem",
                  "Late ProjectileSystem", "Late DestructionSystem", "Late LifecycleSystem",
                  "Late AbilitySystem", "Late HealthAnimationSystem", "Late InteractionSystem",
                  "Late DialogueSystem", "Late CinematicSystem", "Late CraftingSystem", "Late QuestSystem",
                  "Late EventResponseSystem", "Late DynamicResponseSystem"));
}

TEST(Game, ChildrenAreInPlaceBeforePhysicsAndAtTheEndOfTheTick) {
  Game game;
  World& world = game.GetWorld();
  const EntityID parent = world.Spawn(Transform{}, FocusComponent{});
  const EntityID child = world.CreateEntity("Child");
  Attach(world, child, parent);

  const auto push = [](Transform& pose, const FocusComponent& /*focus*/) { pose.position.x += 1; };
  float seenByPhysics = 0;
  game.GetSystems().AddSystem("Push", push);
  game.GetSystems().In(Phase::Physics).AddSystem("Look", [&] {
    seenByPhysics = PoseOf(game, "Child").position.x;
  });
  game.GetSystems().In(Phase::Late).AddSystem("Push again", push);
  game.Tick();
  EXPECT_EQ(seenByPhysics, 1.0f);
  EXPECT_EQ(PoseOf(game, "Child").position.x, 2.0f);

  game.GetSystems().GetSystem("HierarchySystem")->SetEnabled(false);
  game.Tick();
  EXPECT_EQ(PoseOf(game, "Child").position.x, 2.0f);
}

struct Fuel {
  float litres = 0;
};

TEST(Game, UsersComponentLoadsInAStreamedAreaAndCanBeTweened) {
  const TempFolder folder;
  folder.Write("depot.json",
               R"({"version": 1, "entities": [{"name": "Tank", "components": {"Fuel": {"litres": 8},
    "TweenComponent": {"steps": [{"component": "Fuel", "field": "litres", "to": [0], "duration": 4}]}}}]})");
  Game game(0.5);
  game.GetSchema().AddComponent<Fuel>("Fuel").Field("litres", &Fuel::litres);
  game.LoadScene(folder.Write("main.json", R"({"version": 1, "entities": [
    {"components": {"AreaBoundaryComponent": {"scenePath": "depot.json", "alwaysLoaded": true}}}]})"));
  RunTicks(game, 3);
  EXPECT_EQ(game.GetWorld().GetComponent<Fuel>(FindByName(game.GetWorld(), "Tank")).litres, 6.0f);
}

TEST(Game, BadSceneLeavesTheWorldAsItWas) {
  const TempFolder folder;
  Game game;
  game.LoadScene(kTraffic);
  const std::string before = Dump(game);
  const auto path = folder.Write("bad.json", R"({"version": 1, "entities": [{"name": "Fine"},
    {"components": {"Transform": {"postion": [0, 0, 0]}}}]})");
  EXPECT_THAT([&] { game.LoadScene(path); }, ThrowsError("bad.json:2:", "postion"));
  EXPECT_EQ(Dump(game), before);
}

TEST(Game, RefusedThreadCountKeepsThePool) {
  Game game;
  game.SetThreadCount(3);
  EXPECT_THROW(game.SetThreadCount(JobSystem::kMaxThreads + 1), Error);
  EXPECT_EQ(game.GetThreadCount(), 3U);
  EXPECT_EQ(game.GetSystems().GetExecutor(), &game.GetJobs());
}

TEST(Game, ResultIsTheSameAtAnyThreadCount) {
  const auto simulate = [](std::size_t threads) {
    Game game;
    game.SetThreadCount(threads);
    game.LoadScene(kTraffic);
    AddCrowd(game, 400);
    RunTicks(game, 40);
    return Dump(game);
  };
  const std::string serial = simulate(1);
  EXPECT_TRUE(simulate(2) == serial);
  EXPECT_TRUE(simulate(8) == serial);
}

TEST(Game, DumpingAndLoadingPartWayChangesNothing) {
  const TempFolder folder;
  const auto path = folder / "dump.json";
  Game whole;
  whole.LoadScene(kTraffic);
  whole.GetWorld().AddComponent<FocusComponent>(FindByName(whole.GetWorld(), "Taxi"));
  whole.GetWorld().SetResource(WorldOrigin{.threshold = 20});
  for (const int ticks : {1, 17, 100, 233}) {
    DumpScene(whole.GetWorld(), whole.GetSchema(), path);
    Game resumed;
    resumed.LoadScene(path);
    RunTicks(whole, ticks);
    RunTicks(resumed, ticks);
    ASSERT_EQ(Dump(resumed), Dump(whole)) << "after " << whole.GetTickCount() << " ticks";
  }
}

TEST(Game, GoingBackToACloneReplaysTheSameTicks) {
  Game game;
  game.LoadScene(kTraffic);
  RunTicks(game, 50);
  World earlier = game.GetWorld().Clone();
  RunTicks(game, 200);
  const std::string expected = Dump(game);

  // Leaves the systems' caches describing another future.
  game.GetWorld().GetComponent<SplineComponent>(FindByName(game.GetWorld(), "Ring road")).closed = false;
  RunTicks(game, 1);
  game.GetWorld() = std::move(earlier);
  RunTicks(game, 200);
  EXPECT_EQ(Dump(game), expected);
}

TEST(Game, TrafficExampleDoesWhatItsFileSays) {
  Game game;
  game.LoadScene(kTraffic);
  int busStops = 0;
  game.GetSystems().In(Phase::Late).AddSystem("Count", [&](EventReader<TriggerEvent> events) {
    const EntityID stop = FindByName(game.GetWorld(), "Bus stop");
    for (const TriggerEvent& event : events)
      busStops += event.trigger == stop && event.name == "Arrived" ? 1 : 0;
  });
  RunTicks(game, 600);

  EXPECT_EQ(busStops, 2);  // In 100 m along a street of 62 m, it passes the middle out and back.
  EXPECT_NEAR(game.GetWorld().GetResource<TimeOfDay>().hour, 6.5, 1e-6);
  EXPECT_GT(game.GetWorld().GetResource<SunState>().intensity, 0.0f);
  EXPECT_EQ(PoseOf(game, "Barrier tip").position,
            glm::vec3(0, 9, -21));  // A second into its cycle, it is up.
  const Transform lorry = PoseOf(game, "Lorry");
  EXPECT_LT(glm::distance(PoseOf(game, "Trailer").position, lorry.position - 6.0f * lorry.GetForward()),
            1e-4f);
}

TEST(Game, EveryReferenceInItsJsonSchemaLeadsToADefinition) {
  const std::string text = MakeJsonSchema(Game().GetSchema());
  constexpr std::string_view kStart = "\"#/definitions/";
  ASSERT_NE(text.find(kStart), std::string::npos);
  for (std::size_t at = text.find(kStart); at != std::string::npos; at = text.find(kStart, at)) {
    at += kStart.size();
    const std::string name = text.substr(at, text.find('"', at) - at);
    EXPECT_NE(text.find("\n    \"" + name + "\": {"), std::string::npos) << name;
  }
}

}  // namespace
}  // namespace tumbler::test
