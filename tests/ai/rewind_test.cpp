#include <tumbler/scene/world_origin.hpp>

#include "fixture.hpp"
#include "support/determinism.hpp"

namespace tumbler::test {
namespace {

using Rewinding = AITest;

std::string GetScenePath(const char* name) {
  return std::string(TUMBLER_SOURCE_DIR "/tests/ai/scenes/").append(name).append(".json");
}

TEST(AIScenes, GuardsAreDeterministic) { EXPECT_TRUE(IsDeterministic(GetScenePath("guards"), 600)); }

TEST(AIScenes, CrowdIsDeterministic) { EXPECT_TRUE(IsDeterministic(GetScenePath("crowd"), 300)); }

TEST_F(Rewinding, GuardsSceneGoesThroughEveryState) {
  std::vector<AIStateChanged> changes;
  Record(changes);
  game.LoadScene(GetScenePath("guards"));
  bool hasTakenCover = false;
  for (int tick = 0; tick < 600; ++tick) {
    Tick();
    for (const auto [entity, board] : world.GetEntitiesWith<BlackboardComponent>().each())
      hasTakenCover = hasTakenCover || board.post;
  }
  EXPECT_TRUE(hasTakenCover);
  for (const State state : {State::Patrolling, State::Alert, State::Combat, State::Fleeing, State::Dead})
    EXPECT_THAT(changes, testing::Contains(testing::Field(&AIStateChanged::to, state)))
        << static_cast<int>(state);
}

TEST_F(Rewinding, DumpLoadsBackAsItWas) {
  game.LoadScene(GetScenePath("guards"));
  Tick(200);
  const std::string dump = DumpSceneText(world, game.GetSchema());
  Game other;
  LoadSceneText(other.GetWorld(), other.GetSchema(), dump);
  EXPECT_EQ(other.GetWorld().GetResource<BehaviorTrees>().byName, world.GetResource<BehaviorTrees>().byName);
  EXPECT_EQ(Navigation::FindPath(other.GetWorld(), {-15, 0, -15}, {15, 0, 15}),
            Navigation::FindPath(world, {-15, 0, -15}, {15, 0, 15}));
}

TEST_F(Rewinding, MeshIsTheSameWhateverOrderItWasBakedIn) {
  AddYard();
  Random random{3};
  const auto somewhere = [&random] { return glm::vec3{random.Range(-18, 18), 0, random.Range(-18, 18)}; };
  std::vector<EntityID> walls;
  for (int i = 0; i < 30; ++i) {
    walls.push_back(AddWall(somewhere(), {5, 4, 1}, {0, random.Range(0, 180), 0}));
    if (i % 3 == 2) At(walls[walls.size() / 2]) = somewhere();
    Tick();
  }
  const World fresh = world.Clone();
  int bends = 0;
  for (int i = 0; i < 200; ++i) {
    const glm::vec3 ends[] = {somewhere(), somewhere()};
    const NavPath path = Navigation::FindPath(world, ends[0], ends[1]);
    ASSERT_EQ(path, Navigation::FindPath(fresh, ends[0], ends[1]));
    bends += path.corners.size() > 2 ? 1 : 0;
  }
  EXPECT_GT(bends, 100);
  EXPECT_EQ(Navigation::CountBakedTiles(fresh), 9U);
}

/// Does one thing that a game might, chosen by the world's own Random.
void Meddle(World& world) {
  auto& random = world.GetResource<Random>();
  const glm::vec3 place{random.Range(-18, 18), 0, random.Range(-18, 18)};
  std::vector<EntityID> agents;
  for (const EntityID entity : world.GetEntitiesWith<AIComponent>()) agents.push_back(entity);
  const auto pick = [&] {
    return agents[static_cast<std::size_t>(random.RangeInt(0, static_cast<int>(agents.size()) - 1))];
  };
  const EntityID agent = pick();
  const glm::vec3 origin = world.GetComponent<Transform>(FindByName(world, "Region")).position;
  switch (random.RangeInt(0, 60)) {
    case 0:
      if (agents.size() > 3) world.DestroyEntity(agent);
      break;
    case 1:
    case 2:
      world.Instantiate("Guard", Transform{origin + place});
      break;
    case 3:
      world.SetComponent(agent, ActiveComponent{random.Chance(0.5f)});
      break;
    case 4:
      world.Spawn(Transform{origin + place}, ColliderComponent{.dimensions = {3, 2.4f, 1}});
      break;
    case 5:
      world.Spawn(Transform{origin + place}, NavObstacleComponent{});
      break;
    case 6:
      world.Send(Noise{origin + place});
      break;
    case 7:
      ApplyDamage(world, agent, 60, pick());
      break;
    case 8:
      Revive(world, agent);
      break;
    case 9:
      ShiftOrigin(world, glm::round(place));
      break;
    case 10:
      MovementSystem::Start(
          world, agent, MovementSlot::Active,
          {.type = static_cast<Movement::Type>(random.RangeInt(4, 9)), .target = pick(), .duration = 1});
      break;
    default:
      break;
  }
}

TEST_F(Rewinding, MeddlingIsResimulatedBitForBit) {
  AISystem::SetErrorHandler(world, [](const EntityError&) {});  // Walls land on agents and on their goals.
  game.LoadScene(GetScenePath("guards"));
  game.GetSystems().AddSystem("Meddle", [](Commands& later) { later.Run(Meddle); });
  for (int round = 0; round < 20; ++round) {
    const Snapshot start = game.TakeSnapshot();
    Tick(45);
    const Snapshot end = game.TakeSnapshot();
    game.Restore(start);
    Tick(45);
    const auto difference = game.GetState().FindDifference(end);
    ASSERT_FALSE(difference) << difference->ToString();
  }
}

}  // namespace
}  // namespace tumbler::test
