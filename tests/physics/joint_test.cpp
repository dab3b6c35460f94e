#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Joint = PhysicsJointComponent;
using JointType = Joint::Type;

class Joints : public PhysicsTest {
 public:
  EntityID AddJoined(glm::vec3 position, const Joint& joint, float mass = 1) {
    return world.Spawn(Transform{position},
                       RigidBodyComponent{.mass = mass, .linearDamping = 0, .angularDamping = 0},
                       ColliderComponent{.shapeType = Shape::Sphere, .dimensions = glm::vec3(0.1f)}, joint);
  }
};

TEST_F(Joints, MetrePendulumSwingsInTwoSeconds) {
  const glm::vec3 bob(Sin(10), -Cos(10), 0);
  for (const JointType type : {JointType::Hinge, JointType::BallSocket, JointType::Distance}) {
    world.Clear();
    const EntityID entity = AddJoined(
        bob,
        {.type = type, .anchor = type == JointType::Distance ? glm::vec3(0) : -bob, .otherAnchor = -bob});
    std::vector<int> crossings;
    for (int tick = 0; tick < 600; ++tick) {
      const float before = At(entity).x;
      Tick();
      if (before > 0 && At(entity).x <= 0) crossings.push_back(tick);
    }
    ASSERT_EQ(crossings.size(), 5U);
    EXPECT_NEAR((crossings[4] - crossings[0]) / 240.0, 2.0, 0.06);
    EXPECT_NEAR(glm::length(At(entity)), 1, 0.005);
  }
}

TEST_F(Joints, FiftyNewtonJointDropsTenKilogramsAndHoldsFour) {
  std::vector<JointBroken> events;
  Record(events);
  for (const JointType type : {JointType::Fixed, JointType::Hinge, JointType::Slider, JointType::BallSocket,
                               JointType::Distance, JointType::ConeTwist}) {
    world.Clear();
    events.clear();
    const Joint joint{.type = type, .otherAnchor = {0, 1, 0}, .breakForce = 50};
    const EntityID heavy = AddJoined({}, joint, 10);
    const EntityID light = AddJoined({3, 0, 0}, joint, 4);
    Tick(60);
    EXPECT_LT(At(heavy).y, -4);
    EXPECT_TRUE(Get<Joint>(heavy).isBroken);
    EXPECT_NEAR(At(light).y, 0, 0.01);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].joint, heavy);
  }
}

TEST_F(Joints, MotorsRunAtTheirSpeedUpToTheLimits) {
  TurnOffGravity();
  const Joint motor{.hasLimits = true, .minLimit = -5, .maxLimit = 45, .hasMotor = true, .motorSpeed = 30};
  std::vector<EntityID> driven;
  for (const JointType type : {JointType::Hinge, JointType::ConeTwist, JointType::Slider}) {
    driven.push_back(AddJoined({static_cast<float>(driven.size()), 0, 0}, motor));
    Get<Joint>(driven.back()).type = type;
  }
  const auto expectAllAt = [&](float expected) {
    EXPECT_NEAR(Pose(driven[0]).rotation.z, expected, 1);
    EXPECT_NEAR(Pose(driven[1]).rotation.z, expected, 1);
    EXPECT_NEAR(At(driven[2]).z, expected, 1);
  };
  Tick(60);
  expectAllAt(30);
  Tick(120);
  expectAllAt(45);
  for (const EntityID entity : driven) Get<Joint>(entity).motorSpeed = -60;
  Tick(120);
  expectAllAt(-5);
}

TEST_F(Joints, WeakMotorCannotLiftItsLoad) {
  const Joint winch{
      .type = JointType::Slider, .axis = {0, 1, 0}, .hasMotor = true, .motorSpeed = 1, .maxMotorForce = 50};
  const EntityID light = AddJoined({}, winch, 1);
  const EntityID heavy = AddJoined({3, 0, 0}, winch, 10);
  Tick(60);
  EXPECT_NEAR(At(light).y, 1, 0.05);
  EXPECT_LT(At(heavy).y, -2);
}

TEST_F(Joints, ConeHoldsTheSwingAndARopeGoesSlack) {
  const EntityID limb = AddJoined(
      {1, 0, 0}, {.type = JointType::ConeTwist, .anchor = {-1, 0, 0}, .axis = {1, 0, 0}, .swingLimit = 30});
  Get<ColliderComponent>(limb).dimensions = glm::vec3(1);
  const EntityID weight = AddJoined(
      {0, 0, 5}, {.type = JointType::Distance, .otherAnchor = {0, 1, 0}, .hasLimits = true, .maxLimit = 3});
  Tick(180);
  EXPECT_NEAR(At(limb).y, -0.5, 0.03);
  EXPECT_NEAR(At(weight).y, -2, 0.03);
}

TEST_F(Joints, JoinedBodiesPassThroughEachOtherUnlessAsked) {
  for (const bool collides : {false, true}) {
    world.Clear();
    const EntityID floor = AddFloor();
    const EntityID bead = AddJoined(
        {0, 1, 0},
        {.type = JointType::Slider, .other = floor, .axis = {0, 1, 0}, .collidesWithOther = collides});
    Tick(60);
    EXPECT_EQ(At(bead).y > 0, collides);
  }
}

TEST_F(Joints, ChildrenGiveOneBodySeveralJoints) {
  Load(R"({"entities": [{"name": "Plank",
    "components": {"RigidBodyComponent": {}, "ColliderComponent": {"dimensions": [4, 0.2, 1]}},
    "children": [
      {"name": "Left", "components": {"Transform": {"position": [-2, 0, 0]}, "PhysicsJointComponent": {"type": "Hinge"}}},
      {"name": "Right", "components": {"Transform": {"position": [2, 0, 0]}, "PhysicsJointComponent": {"type": "Hinge"}}}]}]})");
  const EntityID plank = FindByName(world, "Plank");
  Tick(90);
  EXPECT_NEAR(At(plank).y, 0, 0.02);
  ASSERT_FALSE(physics.IsAwake(plank));
  world.DestroyEntity(FindByName(world, "Right"));
  Tick(45);
  EXPECT_LT(At(plank).y, -1.5);
  EXPECT_NEAR(glm::distance(At(plank), {-2, 0, 0}), 2, 0.03);
}

TEST_F(Joints, JointOutlastsChangesToItsBodiesAndADump) {
  const EntityID anchor = AddJoined({}, {});
  const EntityID slid = AddJoined(
      {0, -1, 0},
      {.type = JointType::Slider, .other = anchor, .axis = {0, 1, 0}, .hasLimits = true, .minLimit = -1});
  world.AddComponent<NameComponent>(slid, "Slid");
  Tick(60);
  Body(slid).mass = 2;
  Get<ColliderComponent>(anchor).offset = {0, 0.2f, 0};
  Tick(60);
  EXPECT_NEAR(At(slid).y, -2, 0.02);

  const std::string dump = DumpSceneText(world, game.GetSchema());
  world.Clear();
  Load(dump);
  Tick(60);
  EXPECT_NEAR(At(FindByName(world, "Slid")).y, -2, 0.02) << "its limits are still from where it began";
}

TEST_F(Joints, MovingAStaticHookWakesItsLoad) {
  const EntityID hook = AddWall({0, 2, 0}, {0.1f, 0.1f, 0.1f});
  const EntityID lamp = AddJoined({}, {.type = JointType::Distance, .other = hook});
  Tick(60);
  ASSERT_FALSE(physics.IsAwake(lamp));
  At(hook).y = 1;
  Tick(60);
  EXPECT_NEAR(At(lamp).y, -1, 0.02);
}

TEST_F(PhysicsTest, BodyPassesThroughThoseThatItIgnoresUntilItStops) {
  const EntityID shelf = AddWall({0, 2, 0}, {9, 0.2f, 9});
  AddFloor();
  const EntityID ghost = AddBody({0, 4, 0});
  const EntityID walker = world.Spawn(Transform{{3, 4, 0}}, CharacterControllerComponent{});
  for (const EntityID entity : {ghost, walker}) world.AddComponent(entity, CollisionIgnoreComponent{{shelf}});
  Tick(120);
  EXPECT_NEAR(At(ghost).y, 0.5f, 0.03f);
  EXPECT_NEAR(At(walker).y, 0, 0.03f);
  world.RemoveComponent<CollisionIgnoreComponent>(ghost);
  At(ghost).y = 4;
  Tick(120);
  EXPECT_NEAR(At(ghost).y, 2.6f, 0.03f);
}

}  // namespace
}  // namespace tumbler::test
