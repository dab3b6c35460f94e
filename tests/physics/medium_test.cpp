// Forces, water, wind and the cloth that it blows.

#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Forces = PhysicsTest;
using Region = ForceRegionComponent;

TEST_F(Forces, ConstantForceAcceleratesByItsMass) {
  TurnOffGravity();
  const EntityID body = AddBody({}, {.mass = 2, .linearDamping = 0});
  world.AddComponent(body, ConstantForceComponent{.force = {10, 0, 0}});
  const EntityID rocket = AddBody({0, 9, 0}, kUndamped);
  Pose(rocket).rotation.y = 90;
  world.AddComponent(rocket, ConstantForceComponent{{0, 0, -1}, {0, 0, -0.1f}, true, true});
  Tick(120);
  EXPECT_NEAR(Body(body).linearVelocity.x, 10, 0.1);
  EXPECT_TRUE(IsNear(Body(rocket).linearVelocity, {-2, 0, 0}, 0.01f));
  EXPECT_TRUE(IsNear(Body(rocket).angularVelocity, {-glm::degrees(1.2f), 0, 0}, 0.5f));
}

TEST_F(Forces, RegionHoldsAloftWhatIsInsideIt) {
  world.Spawn(Region{.magnitude = 9.81f});
  const EntityID inside = AddBody({});
  const EntityID outside = AddBody({5.1f, 0, 0});
  Tick(120);
  EXPECT_NEAR(At(inside).y, 0, 1e-3);
  EXPECT_LT(At(outside).y, -10);
}

TEST_F(Forces, PointRegionPullsAndBuoyancyRegionFloats) {
  world.Spawn(Transform{{20, 0, 0}}, Region{.type = Region::Type::Point, .damping = 3});
  world.Spawn(Region{.type = Region::Type::Buoyancy, .magnitude = 4 * 9.81f, .damping = 3});
  const EntityID pulled = AddBody({23, 2, 1}, {.gravityScale = 0});
  const EntityID floated = AddBody({});
  Tick(900);
  EXPECT_TRUE(IsNear(At(pulled), {20, 0, 0}, 0.1f));
  EXPECT_NEAR(At(floated).y, 5.25, 0.15);
}

TEST_F(Forces, BodyFloatsByItsDensity) {
  world.Spawn(Transform{{0, -20, 0}}, BuoyancyVolumeComponent{.extents = glm::vec3(20)});
  const EntityID slab = AddBody({0, 1, 0}, {.mass = 500 * 9}, {.dimensions = {3, 1, 3}});
  const EntityID ball = AddBody({5, 1, 0}, {.mass = 500 * 0.5236f}, {.shapeType = Shape::Sphere});
  const EntityID balloon = AddBody({-5, -4, 0}, {.fixedRotation = true});
  const EntityID stone = AddBody({0, 1, 5}, {.mass = 2000});
  float highest = 0;
  for (int tick = 0; tick < 600; ++tick, Tick()) highest = std::max(highest, At(balloon).y);
  EXPECT_NEAR(At(slab).y, 0, 0.025);
  EXPECT_NEAR(At(ball).y, 0, 0.025);
  EXPECT_NEAR(At(balloon).y, 0.5, 0.025);
  EXPECT_LT(highest, 1.5);
  EXPECT_LT(At(stone).y, -10);
}

TEST_F(Forces, WaterCarriesARaftAlongAndRightsIt) {
  world.Spawn(Transform{{0, -50, 0}},
              BuoyancyVolumeComponent{.extents = glm::vec3(50), .angularDrag = 0.3f, .flow = {2, 0, 0}});
  const EntityID raft = AddBody({}, {.mass = 500 * 9, .linearDamping = 0}, {.dimensions = {3, 1, 3}});
  Pose(raft).rotation.z = 30;
  Tick(420);
  EXPECT_NEAR(Body(raft).linearVelocity.x, 2, 0.02);
  EXPECT_NEAR(Pose(raft).rotation.z, 0, 0.5);
}

class Cloth : public PhysicsTest {
 public:
  /// A metre square, hanging from its top edge, which runs along X.
  EntityID AddFlag(SoftBodyComponent cloth = {}) {
    for (std::uint32_t column = 0; column <= 16; ++column) cloth.pinnedVertices.push_back(column);
    return world.Spawn(Transform{.rotation = {90, 0, 0}}, cloth);
  }

  glm::vec3 GetVertex(EntityID cloth, std::size_t index) {
    return Pose(cloth).TransformPoint(Get<SoftBodyComponent>(cloth).vertices.at(index));
  }
  /// From the middle of the top edge to the middle of the bottom one.
  glm::vec3 GetDrop(EntityID flag) { return GetVertex(flag, 16 * 17 + 8) - GetVertex(flag, 8); }
  float GetLift(EntityID flag) { return Acos(-glm::normalize(GetDrop(flag)).y); }
};

TEST_F(Cloth, SheetDrapesOverABall) {
  AddFloor();
  world.Spawn(Transform{{0, 1, 0}}, ColliderComponent{.shapeType = Shape::Sphere});
  const EntityID sheet = world.Spawn(Transform{{0, 1.7f, 0}, {}, glm::vec3(2)}, SoftBodyComponent{});
  for (int tick = 0; tick < 180; ++tick) {
    Tick();
    for (std::size_t i = 0; i < 289; ++i) ASSERT_GT(glm::distance(GetVertex(sheet, i), {0, 1, 0}), 0.48);
  }
  EXPECT_NEAR(GetVertex(sheet, 144).y, 1.51, 0.02);
  EXPECT_LT(GetVertex(sheet, 0).y, 0.8);
}

TEST_F(Cloth, WindLiftsAFlagOnlyIfItAffectsCloth) {
  const EntityID flag = AddFlag();
  const EntityID sheltered = AddFlag({.windInfluence = 0});
  const EntityID wind =
      world.Spawn(WindZoneComponent{.direction = {0, 0, 1}, .mainStrength = 10, .affectsCloth = false});
  Tick(120);
  EXPECT_LT(GetLift(flag), 1);
  for (const glm::vec3& direction : {glm::vec3(0, 0, 1), glm::vec3(1, 0, 0)}) {
    Get<WindZoneComponent>(wind).affectsCloth = true;
    Get<WindZoneComponent>(wind).direction = direction;
    Tick(180);
    EXPECT_GT(GetLift(flag), direction.z > 0 ? 30 : 5);
    EXPECT_GT(glm::dot(GetDrop(flag), direction), 0);
    EXPECT_LT(GetLift(sheltered), 1);
  }
}

TEST_F(Cloth, StormLiftsAFlagThatHangsInClearWeather) {
  const EntityID flag = AddFlag();
  const EntityID sky = world.Spawn(WeatherComponent{.windDirection = {0, 0, 1}});
  Tick(120);
  EXPECT_LT(GetLift(flag), 1);
  Get<WeatherComponent>(sky).type = WeatherComponent::Type::Storm;
  Tick(240);
  EXPECT_GT(GetLift(flag), 30);
  EXPECT_GT(GetDrop(flag).z, 0);
}

TEST_F(Cloth, StiffnessDecidesTheStretch) {
  const EntityID stiff = AddFlag({.stiffness = 1});
  const EntityID usual = AddFlag();
  const EntityID rubber = AddFlag({.stiffness = 0});
  Tick(300);
  EXPECT_NEAR(GetDrop(stiff).y, -1, 0.002);
  EXPECT_NEAR(GetDrop(usual).y, -1, 0.045);
  EXPECT_LT(GetDrop(rubber).y, -1.05);
}

TEST_F(Cloth, PinsFollowTheTransformAndAChangeKeepsTheDrape) {
  const EntityID cape = AddFlag();
  for (int tick = 0; tick < 20; ++tick, Tick()) At(cape).z -= 0.1f;
  EXPECT_TRUE(IsNear(GetVertex(cape, 8), {0, 0.5f, -2}, 1e-3f));
  const glm::vec3 trailing = GetDrop(cape);
  EXPECT_GT(trailing.z, 0.3);
  Get<SoftBodyComponent>(cape).mass = 2;
  At(cape).x = 100;
  Tick();
  EXPECT_TRUE(IsNear(GetDrop(cape), trailing, 0.05f));
}

}  // namespace
}  // namespace tumbler::test
