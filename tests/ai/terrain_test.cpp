#include <tumbler/appearance/terrain.hpp>
#include <tumbler/appearance/water.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "fixture.hpp"
#include "support/determinism.hpp"

namespace tumbler::test {
namespace {

constexpr glm::vec3 kWest{-17, 0, 0};
constexpr glm::vec3 kEast{17, 0, 0};

class Hiking : public AITest {
 public:
  Hiking() { AddRegion(); }

  TerrainComponent& Ground() { return Get<TerrainComponent>(ground); }

  /// Walks from west to east with its feet on the ground, and returns how high and how far aside it got.
  glm::vec2 Hike(EntityID walker, float tolerance) {
    glm::vec2 most(0);
    float worst = 0;
    EXPECT_TRUE(TickUntil(
        [&] {
          worst = std::max(worst,
                           std::abs(At(walker).y - TerrainSystem::GetHeight(world, At(walker)).value_or(99)));
          most = glm::max(most, glm::vec2(At(walker).y, std::abs(At(walker).z)));
          return !MovementSystem::GetTopSlot(Legs(walker));
        },
        1800));
    EXPECT_LT(worst, tolerance);
    EXPECT_TRUE(IsNear(At(walker), kEast, 0.5f));
    return most;
  }

  EntityID ground = world.Spawn(NameComponent{"Ground"}, Transform{},
                                TerrainComponent{.resolution = 201, .terrainSize = 100});
};

TEST_F(Hiking, WalkerCrossesAHillAtTheGroundsHeight) {
  Ground().edits = {{.radius = 2, .falloff = 12, .height = 6}};
  const glm::vec2 most = Hike(AddWalker(kWest, {.point = kEast}), 0.01f);
  EXPECT_NEAR(most.x, 6, 0.01);
  EXPECT_LT(most.y, 1);
}

TEST_F(Hiking, CharacterCrossesAHill) {
  Ground().edits = {{.radius = 2, .falloff = 12, .height = 4}};
  const EntityID walker = AddWalker(kWest, {.point = kEast});
  world.AddComponent<CharacterControllerComponent>(walker);
  EXPECT_NEAR(Hike(walker, 0.1f).x, 4, 0.05);
}

TEST_F(Hiking, WalkerGoesRoundACliffThatRisesInItsWay) {
  const EntityID walker = AddWalker(kWest, {.point = kEast});
  Tick(30);
  Ground().edits = {{.radius = 6, .falloff = 1, .height = 5}};
  const glm::vec2 most = Hike(walker, 0.01f);
  EXPECT_LT(most.x, 0.3);
  EXPECT_GT(most.y, 6.5);
  EXPECT_FALSE(Navigation::IsReachable(world, kWest, {0, 5, 0}));
  EXPECT_TRUE(Navigation::IsReachable(world, {3, 5, 0}, {0, 5, 0}));
}

TEST_F(Hiking, EditBakesOnlyTheTilesThatItTouches) {
  Tick();
  const std::size_t all = Navigation::CountBakedTiles(world);
  EXPECT_EQ(all, 9U);
  Ground().edits.push_back({.center = {40, 40}, .radius = 3, .height = 30});
  ShiftOrigin(world, {1000, 0, 0});
  Tick(5);
  EXPECT_EQ(Navigation::CountBakedTiles(world), all);
  Ground().edits.push_back({.center = {-13, -13}, .radius = 1, .falloff = 2});
  Tick();
  EXPECT_EQ(Navigation::CountBakedTiles(world), all + 1);
}

TEST_F(Hiking, MeshRewindsWithTheBakeAndNotWithTheTerrain) {
  Tick();
  const NavPath straight = Navigation::FindPath(world, kWest, kEast);
  Ground().edits = {{.radius = 6, .falloff = 1, .height = 5}};
  const Snapshot edited = game.TakeSnapshot();
  Tick();
  EXPECT_GT(Navigation::FindPath(world, kWest, kEast).GetLength(), straight.GetLength() + 2);
  world.DestroyEntity(ground);
  Tick();
  EXPECT_EQ(Navigation::FindPath(world, kWest, kEast).status, NavPath::Status::OffMesh);
  game.Restore(edited);
  EXPECT_EQ(Navigation::FindPath(world, kWest, kEast), straight);
}

TEST_F(Hiking, GroundThatIsNotSolidIsNotWalkable) {
  Ground().generateCollider = false;
  Tick();
  EXPECT_FALSE(Navigation::FindNearestPoint(world, kWest));
  Ground().generateCollider = true;
  Tick();
  EXPECT_TRUE(Navigation::FindNearestPoint(world, kWest));
  world.AddComponent<ActiveComponent>(ground, false);
  Tick();
  EXPECT_FALSE(Navigation::FindNearestPoint(world, kWest));
}

TEST_F(Hiking, LowPlatformOnItKeepsItsOwnHeight) {
  AddWall({0, 0.1f, 0}, {6, 0.2f, 6});
  Tick();
  EXPECT_TRUE(IsNear(Navigation::FindNearestPoint(world, {0, 0, 0}).value_or(kWest), {0, 0.2f, 0}, 0.02f));
  EXPECT_TRUE(Navigation::IsClear(world, kWest, kEast));
}

TEST_F(Hiking, WalkersWadeShallowsAndKeepOutOfDeepWaterOrBridgeIt) {
  Ground().edits = {{.radius = 3, .falloff = 8, .height = -3}};
  const EntityID lake = world.Spawn(Transform{{0, -2.3f, 0}}, WaterPlaneComponent{});
  Tick();
  EXPECT_TRUE(Navigation::IsClear(world, kWest, kEast));
  At(lake).y = -0.5f;
  EXPECT_GT(Hike(AddWalker(kWest, {.point = kEast}), 0.01f).y, 6);
  Get<WaterPlaneComponent>(lake).floatsBodies = false;
  Tick();
  EXPECT_TRUE(Navigation::IsClear(world, kWest, kEast));
  Get<WaterPlaneComponent>(lake).floatsBodies = true;
  AddWall({0, -0.1f, 0}, {24, 0.2f, 3});
  Tick();
  EXPECT_TRUE(Navigation::IsClear(world, kWest, kEast));
}

TEST(AIScenes, HikersAreDeterministic) {
  EXPECT_TRUE(IsDeterministic(TUMBLER_SOURCE_DIR "/tests/ai/scenes/hikers.json", 240));
}

}  // namespace
}  // namespace tumbler::test
