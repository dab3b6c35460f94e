// Terrain, and water with waves.

#include "fixture.hpp"
#include "support/temp_folder.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kHills = TUMBLER_SOURCE_DIR "/tests/physics/scenes/hills.raw";

class SolidTerrain : public PhysicsTest {
 public:
  TerrainComponent& Ground() { return Get<TerrainComponent>(ground); }
  /// Where a ray from above lands, or NaN.
  float Probe(float x, float z) {
    const std::optional<QueryHit> hit = physics.CastRay(world, {{x, 200, z}, {0, -1, 0}, 400});
    return hit ? hit->point.y : kNaN;
  }
  float HeightUnder(EntityID entity) { return TerrainSystem::GetHeight(world, At(entity)).value_or(kNaN); }

  EntityID ground = world.Spawn(NameComponent{"Ground"}, Transform{},
                                TerrainComponent{.resolution = 65, .terrainSize = 64, .heightScale = 4});
};

TEST_F(SolidTerrain, RayShowsAPlateauRaisedTenMetres) {
  Ground() = {};
  Tick();
  EXPECT_NEAR(Probe(0, 0), 0, 1e-3);
  Ground().edits.push_back({.radius = 30, .falloff = 0, .height = 10});
  Tick();
  EXPECT_NEAR(Probe(0, 0), 10, 0.01);
  for (int step = 0; step < 200; ++step) {
    const float x = 25 + 0.05f * static_cast<float>(step);
    ASSERT_NEAR(Probe(x, 3), TerrainSystem::GetHeight(world, {x, 0, 3}).value_or(kNaN), 0.05) << x;
  }
}

TEST_F(SolidTerrain, RaysMeetTheFieldsTrianglesAtAnyResolution) {
  Random random;
  Pose(ground) = {{5, -2, 7}, {0, 30, 0}, glm::vec3(3)};
  for (const int side : {2, 3, 4, 5, 64, 100, 257}) {
    Heightmap map{side, std::vector<std::uint16_t>(static_cast<std::size_t>(side * side))};
    for (std::uint16_t& sample : map.samples) sample = static_cast<std::uint16_t>(random.NextBits());
    game.GetAssets().AddHeightmap(std::to_string(side), map);
    Ground() = {.heightmap = std::to_string(side), .terrainSize = 64, .heightScale = 10};
    Tick();
    for (int trial = 0; trial < 500; ++trial) {
      const glm::vec3 at = At(ground) + glm::vec3(random.Range(-32, 32), 0, random.Range(-32, 32));
      ASSERT_NEAR(Probe(at.x, at.z), TerrainSystem::GetHeight(world, at).value_or(kNaN), 0.05) << side;
    }
    EXPECT_TRUE(std::isnan(Probe(5 + 32.1f, 7))) << side;
  }
}

TEST_F(SolidTerrain, RaysDoNotSlipBetweenItsTriangles) {
  Ground().edits = {{.radius = 3, .falloff = 20, .height = 5}};
  Tick();
  for (int z = -63; z <= 63; ++z) {
    for (int x = -63; x <= 63; ++x) {
      const glm::vec3 at = 0.5f * glm::vec3(x, 0, z);
      ASSERT_NEAR(Probe(at.x, at.z), TerrainSystem::GetHeight(world, at).value_or(kNaN), 0.01)
          << x << " " << z;
    }
  }
}

TEST_F(SolidTerrain, FollowsMovesShiftsAndSwitches) {
  At(ground).y = 3;
  Tick();
  EXPECT_NEAR(Probe(1, 1), 3, 1e-3);
  ShiftOrigin(world, {100, 1, 0});
  Tick();
  EXPECT_NEAR(Probe(-100, 1), 2, 1e-3);
  world.AddComponent<ActiveComponent>(ground, false);
  Tick();
  EXPECT_EQ(physics.GetBodyCount(), 0U);
  world.RemoveComponent<ActiveComponent>(ground);
  Tick();
  EXPECT_EQ(physics.GetBodyCount(), 1U);
  Ground().generateCollider = false;
  Tick();
  EXPECT_EQ(physics.GetBodyCount(), 0U);
}

TEST_F(SolidTerrain, EditsDropAndLiftWhatRestsOnIt) {
  const EntityID crate = AddBody({0, 0.6f, 0});
  const EntityID stacked = AddBody({0, 1.6f, 0});
  const EntityID walker = world.Spawn(Transform{{3, 0, 0}}, CharacterControllerComponent{});
  const EntityID underground = AddBody({0, -9, 0}, {.gravityScale = 0});
  Tick(90);
  ASSERT_FALSE(physics.IsAwake(crate));
  Ground().edits.push_back({.height = -2});
  Tick(120);
  EXPECT_NEAR(At(crate).y, -1.5, 0.03);
  Ground().edits[0].height = 10;
  Tick(30);
  EXPECT_NEAR(At(crate).y, 10.5, 0.03);
  EXPECT_NEAR(At(stacked).y, 11.5, 0.06);
  EXPECT_NEAR(At(walker).y, 10, 0.05);
  EXPECT_EQ(At(underground).y, -9);
  Ground().edits[0].height = 10.7f;
  Tick();
  EXPECT_NEAR(At(stacked).y, 12.2, 0.06) << "it rides on the crate that would be buried";
}

TEST_F(SolidTerrain, FrictionDecidesWhetherACrateSlides) {
  game.GetAssets().AddHeightmap("ramp", {2, {0, 65'535, 0, 65'535}});
  Ground() = {.heightmap = "ramp", .terrainSize = 64, .heightScale = 16};
  const EntityID crate = AddBody({0, 8.6f, 9});
  Tick(120);
  EXPECT_NEAR(At(crate).x, 0, 0.3);
  Ground().friction = 0;
  Tick(120);
  EXPECT_LT(At(crate).x, -3);
}

TEST_F(SolidTerrain, CharacterAndCarCrossAHill) {
  Ground().edits = {{.radius = 5, .falloff = 10, .height = 2}};
  const EntityID walker =
      world.Spawn(Transform{{3, 0, 18}}, CharacterControllerComponent{.moveInput = {0, 0, -1}});
  const EntityID car = world.Spawn(Transform{{0, 1, 18}}, VehicleComponent{.throttle = 0.5f});
  for (int tick = 0; tick < 900 && At(car).z > 0; ++tick) Tick();
  EXPECT_NEAR(At(car).y, 2.75, 0.4);
  world.DestroyEntity(car);
  for (int tick = 0; tick < 900 && At(walker).z > -18; ++tick, Tick())
    ASSERT_NEAR(At(walker).y, HeightUnder(walker), 0.06);
  EXPECT_LT(At(walker).z, -18);
}

TEST_F(SolidTerrain, WrongResolutionIsReportedOnceAndTheRestGoesOn) {
  Ground().heightmap = kHills;
  const EntityID crate = AddBody({0, 9, 0});
  Tick(10);
  EXPECT_THAT(TakeErrors(), ElementsAre(testing::AllOf(HasSubstr("entity \"Ground\""),
                                                       HasSubstr("33 by 33, but resolution is 65"))));
  EXPECT_LT(At(crate).y, 9);
  Ground().resolution = 33;
  Tick();
  EXPECT_EQ(physics.GetBodyCount(), 2U);
}

TEST_F(SolidTerrain, RewindsAcrossEditsDestructionAndCreation) {
  Ground() = {.heightmap = kHills, .terrainSize = 64, .heightScale = 4};
  for (int ball = 0; ball < 6; ++ball) AddBody({2 * ball - 5, 4.5f, 1}, {}, {.shapeType = Shape::Sphere});
  // After physics, so that each snapshot has a body that is not yet as its component says.
  game.GetSystems().In(Phase::Late).AddSystem("Dig", [this](Commands& later) {
    later.Run([tick = game.GetTickCount()](World& now) {
      for (const auto [entity, terrain] : now.GetEntitiesWith<TerrainComponent>().each()) {
        if (tick % 3 == 0) terrain.edits.push_back({.height = tick % 2 == 0 ? 0.1f : -0.05f});
        if (tick == 90) now.DestroyEntity(entity);
      }
      if (tick == 93) now.Spawn(TerrainComponent{.resolution = 9});
    });
  });
  std::vector<Snapshot> snapshots;
  std::vector<std::uint64_t> hashes;
  for (int tick = 0; tick < 150; ++tick, Tick()) {
    snapshots.push_back(game.TakeSnapshot());
    hashes.push_back(game.GetStateHash());
  }
  for (const std::size_t start : {91U, 1U, 94U, 61U, 92U, 88U}) {
    game.Restore(snapshots[start]);
    for (std::size_t tick = start; tick < hashes.size(); ++tick, Tick())
      ASSERT_EQ(game.GetStateHash(), hashes[tick]) << "from " << start << " at " << tick;
  }
}

TEST_F(SolidTerrain, SaveJustAfterAnEditCarriesOnAlikeInAnotherGame) {
  Ground() = {.heightmap = kHills, .terrainSize = 64, .heightScale = 4};
  AddBody({1, 4.5f, 1});
  Tick(80);
  Ground().edits.push_back({.height = 1});
  const TempFolder folder;
  game.Save(folder / "dug.save");
  Game other;
  other.Load(folder / "dug.save");
  for (int tick = 0; tick < 30; ++tick, Tick(), other.Tick())
    ASSERT_EQ(other.GetStateHash(), game.GetStateHash()) << tick;
}

TEST(BareTerrain, LevelGroundIsSolidWithNoAssetLibrary) {
  World world;
  PhysicsSystem physics;
  PhysicsUpdateSystem system(&physics);
  world.Spawn(TerrainComponent{.edits = {{.height = 1}}});
  const EntityID crate = world.Spawn(Transform{{0, 2, 0}}, RigidBodyComponent{}, ColliderComponent{});
  for (int tick = 0; tick < 120; ++tick) system.Update(world, 1.0f / 60);
  EXPECT_NEAR(world.GetComponent<Transform>(crate).position.y, 1.5, 0.03);
}

class Sea : public PhysicsTest {
 public:
  WaterPlaneComponent& Water() { return Get<WaterPlaneComponent>(sea); }
  /// Half as dense as water.
  EntityID AddRaft(glm::vec3 position, glm::vec3 size) {
    return AddBody(position, {.mass = 500 * size.x * size.y * size.z}, {.dimensions = size});
  }

  EntityID sea = world.Spawn(NameComponent{"Sea"}, Transform{{0, 2, 0}},
                             WaterPlaneComponent{.size = {200, 200}, .waveHeight = 1});
};

TEST_F(Sea, BuoyRidesAtTheDrawnHeight) {
  const EntityID buoy = AddBody({3, 2, 4}, {.mass = 500 * 0.5236f}, {.shapeType = Shape::Sphere});
  Tick(300);
  glm::vec2 range(2);
  for (int tick = 0; tick < 600; ++tick, Tick()) {
    ASSERT_NEAR(At(buoy).y, GetWaterHeight(world, At(buoy)).value_or(kNaN), 0.02);
    range = {std::min(range.x, At(buoy).y), std::max(range.y, At(buoy).y)};
  }
  EXPECT_GT(range.y - range.x, 0.6);
}

TEST_F(Sea, PlankLeansWithAWaveAndABargeLiesLevel) {
  Water().waveSpeed = 0;
  float flank = 0;
  while (flank < 50 && WaterSurface(Water()).GetNormal({flank, 0}).y > Cos(10)) flank += 0.1f;
  const EntityID plank = AddRaft({flank, 2, 0}, {0.8f, 0.1f, 0.8f});
  world.AddComponent(sea, BuoyancyVolumeComponent{.angularDrag = 0.5f});
  Tick(400);
  const glm::vec3 normal = WaterSurface(Water()).GetNormal({At(plank).x, At(plank).z});
  ASSERT_LT(normal.y, Cos(5));
  EXPECT_TRUE(IsNear(Pose(plank).GetUp(), normal, 0.02f));

  Water().waveSpeed = 1;
  const EntityID barge = AddRaft({50, 2, 0}, {40, 3, 20});
  for (int tick = 0; tick < 600; ++tick, Tick()) {
    ASSERT_GT(Pose(barge).GetUp().y, Cos(1.5f));
    ASSERT_NEAR(At(barge).y, 2, 0.15);
  }
}

TEST_F(Sea, VolumeBesideItGivesTheDensityAndCurrentButNotItsBox) {
  Water().waveHeight = 0;
  world.AddComponent(
      sea, BuoyancyVolumeComponent{.extents = glm::vec3(50), .waterDensity = 2000, .flow = {1, 0, 0}});
  const EntityID raft = AddRaft({0, 2, 0}, {3, 1, 3});
  Tick(400);
  EXPECT_NEAR(At(raft).y, 2.25, 0.02);
  EXPECT_NEAR(Body(raft).linearVelocity.x, 1, 0.05);
}

TEST_F(Sea, LiftsNothingOutsideItOrWhenToldNotTo) {
  const EntityID beside = AddRaft({101, 2, 0}, glm::vec3(1));
  const EntityID below = AddRaft({0, -50, 0}, glm::vec3(1));
  const EntityID afloat = AddRaft({0, 2, 0}, glm::vec3(1));
  Tick(120);
  EXPECT_LT(At(beside).y, -10);
  EXPECT_LT(At(below).y, -60);
  EXPECT_NEAR(At(afloat).y, 2, 0.6);
  Water().floatsBodies = false;
  Tick(120);
  EXPECT_LT(At(afloat).y, -10);
}

TEST_F(Sea, StoneSleepsOnTheBedWhileRisingWaterFloatsASleepingCrate) {
  AddFloor();
  At(sea).y = -5;
  const EntityID stone = AddBody({0, 0.5f, 0}, {.mass = 2500});
  const EntityID crate = AddRaft({5, 0.5f, 0}, glm::vec3(1));
  Tick(60);
  ASSERT_FALSE(physics.IsAwake(crate));
  At(sea).y = 3;
  const EntityID anchor = AddBody({-5, 4, 0}, {.mass = 2500});
  Tick(400);
  EXPECT_FALSE(physics.IsAwake(stone));
  EXPECT_FALSE(physics.IsAwake(anchor));
  EXPECT_NEAR(At(anchor).y, 0.5, 0.03);
  EXPECT_NEAR(At(crate).y, 3, 0.6);
}

TEST_F(Sea, BadWavesAreReportedOnceWithItsName) {
  Water().waveHeight = -1;
  AddRaft({0, 2, 0}, glm::vec3(1));
  Tick(5);
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("entity \"Sea\": waveHeight")));
}

}  // namespace
}  // namespace tumbler::test
