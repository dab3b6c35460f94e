// The fields that the other tests leave at their defaults.

#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Character = CharacterControllerComponent;

class Fields : public PhysicsTest {
 public:
  /// Each goes in a lane of its own, on the floor.
  template <class T>
  EntityID Add(const T& component, float height = 0) {
    return world.Spawn(Transform{{0, height, 10.0f * static_cast<float>(m_lanes++)}}, component);
  }
  glm::vec3 GetVertex(EntityID cloth, std::size_t index) {
    return Pose(cloth).TransformPoint(Get<SoftBodyComponent>(cloth).vertices.at(index));
  }

  EntityID floor = AddFloor(1000);

 private:
  int m_lanes = 0;
};

TEST_F(Fields, CharacterKeepsToItsSizeSpeedsAndLimits) {
  const glm::vec3 east(1, 0, 0);
  const EntityID wide = Add(Character{.radius = 0.6f, .moveInput = east});
  AddWall({2.5f, 1, 0}, {1, 2, 4});
  const EntityID climber = Add(Character{.stepHeight = 0.6f, .moveSpeed = 2, .moveInput = east});
  AddWall({6, 0.25f, 10}, {10, 0.5f, 4});
  const EntityID timid = Add(Character{.slopeLimit = 20, .moveInput = east});
  AddWall({2, -0.58f, 20}, {20, 1, 4}, {0, 0, 30});
  const EntityID jumper = Add(Character{.jumpForce = 9.81f});
  const EntityID launched = Add(Character{});
  Tick(60);
  Get<Character>(jumper).jump = true;
  Get<Character>(launched).velocity = {2, 9.81f, 0};
  Tick(60);
  EXPECT_NEAR(At(wide).x, 1.4, 0.05);
  EXPECT_TRUE(IsNear(At(climber), {4, 0.5f, 10}, 0.3f));
  EXPECT_LT(At(timid).y, 0.4);
  EXPECT_NEAR(At(jumper).y, 4.9, 0.15);
  EXPECT_TRUE(IsNear(At(launched), {2, 4.9f, 40}, 0.15f));
}

TEST_F(Fields, CharacterWeighsOnWhatItStandsOnAndPushesWithItsForce) {
  const auto getSinking = [&](float mass) {
    const EntityID hero = Add(Character{.mass = mass}, 10.5f);
    const EntityID raft =
        AddBody(At(hero) - glm::vec3(0, 0.5f, 0), {.mass = 5000, .linearDamping = 0, .gravityScale = 0});
    Tick(60);
    return -Body(raft).linearVelocity.y;
  };
  EXPECT_NEAR(getSinking(200), 200 * 9.81 / 5000, 0.05);
  EXPECT_NEAR(getSinking(50), 50 * 9.81 / 5000, 0.02);

  const auto getShove = [&](float force) {
    const EntityID crate =
        AddBody(At(Add(Character{.pushForce = force, .moveInput = {1, 0, 0}})) + glm::vec3(1, 0.5f, 0),
                {.mass = 200});
    Tick(60);
    return At(crate).x - 1;
  };
  EXPECT_LT(getShove(500), 0.1);
  EXPECT_GT(getShove(5000), 1);
}

TEST_F(Fields, VehicleStandsAsItsSizesSpringsAndCentreOfMassSay) {
  const EntityID wheel = world.Spawn(Transform{});
  const EntityID car = Add(VehicleComponent{.suspensionStiffness = 20'000,
                                            .suspensionTravel = 0.5f,
                                            .wheelRadius = 0.5f,
                                            .wheelbase = 4,
                                            .trackWidth = 2.4f,
                                            .wheelHeight = -0.4f,
                                            .wheelEntities = {wheel}},
                           1.4f);
  const EntityID noseHeavy = Add(VehicleComponent{.centerOfMassOffset = {0, -0.3f, -0.8f}, .brake = 1}, 0.9f);
  // The left wheels of these two pass 0.3 m from a kerb.
  const EntityID narrow = Add(VehicleComponent{}, 1);
  const EntityID broad = Add(VehicleComponent{.wheelWidth = 0.68f}, 1);
  AddWall({-1.6f, 0.05f, 25}, {1, 0.1f, 20});
  Tick(300);
  EXPECT_TRUE(IsNear(At(wheel), {-1.2f, 0.5f, -2}, 0.03f));
  EXPECT_NEAR(At(car).y, 0.5 + 0.5 + 0.4 - 1500 * 9.81 / 4 / 20'000, 0.03);
  EXPECT_LT(Pose(noseHeavy).rotation.x, -2);
  EXPECT_NEAR(Pose(narrow).rotation.z, 0, 0.2);
  EXPECT_LT(Pose(broad).rotation.z, -1);
}

TEST_F(Fields, VehicleBouncesPullsAndBrakesAsItIsTuned) {
  const EntityID bouncy = Add(VehicleComponent{.suspensionDamping = 0.05f}, 0.85f);
  const EntityID damped = Add(VehicleComponent{.suspensionDamping = 1}, 0.85f);
  Tick(21);
  EXPECT_LT(At(bouncy).y, At(damped).y - 0.07);

  const auto drive = [&](float x, VehicleComponent tuning) {
    tuning.throttle = 1;
    const EntityID car = world.Spawn(Transform{{x, 0.75f, 0}}, tuning);
    Tick(180);
    const float speed = Get<VehicleComponent>(car).speed;
    Get<VehicleComponent>(car).throttle = 0;
    Get<VehicleComponent>(car).brake = 1;
    Tick(30);
    return std::pair(speed, speed - Get<VehicleComponent>(car).speed);
  };
  const auto [plainSpeed, plainLoss] = drive(10, {});
  EXPECT_LT(drive(20, {.maxEngineTorque = 150}).first, 0.6f * plainSpeed);
  EXPECT_LT(drive(30, {.maxBrakeForce = 1000}).second, 0.6f * plainLoss);
}

TEST_F(Fields, ClothKeepsItsThicknessGripsAndStiffensWithIterations) {
  const EntityID thick = Add(SoftBodyComponent{.thickness = 0.1f}, 0.3f);
  AddWall({0, 20, 15}, {40, 1, 14}, {0, 0, 20});
  const EntityID slick = Add(SoftBodyComponent{.friction = 0}, 20.8f);
  const EntityID gripping = Add(SoftBodyComponent{.friction = 2}, 20.8f);
  const EntityID loose = Add(SoftBodyComponent{.iterations = 1, .pinnedVertices = {0}}, 10);
  const EntityID tight = Add(SoftBodyComponent{.iterations = 16, .pinnedVertices = {0}}, 10);
  Tick(120);
  EXPECT_NEAR(GetVertex(thick, 144).y, 0.1, 0.01);
  EXPECT_LT(GetVertex(slick, 144).x, -1);
  EXPECT_GT(GetVertex(gripping, 144).x, -0.3);
  EXPECT_GT(glm::distance(GetVertex(loose, 0), GetVertex(loose, 288)),
            glm::distance(GetVertex(tight, 0), GetVertex(tight, 288)) + 0.02);
}

TEST_F(Fields, SpringArmKeepsToItsTargetLengthsAndSpeed) {
  const EntityID pivot = world.Spawn(Transform{{0, 5, 0}});
  const EntityID arm = world.Spawn(
      Transform{}, SpringArmComponent{.target = pivot, .targetLength = 3, .minLength = 1, .smoothSpeed = 1});
  Tick();
  EXPECT_TRUE(IsNear(At(arm), {0, 5, 3}, 1e-3f));
  const EntityID wall = AddWall({0, 5, 1}, glm::vec3(1));
  Tick();
  EXPECT_FLOAT_EQ(Get<SpringArmComponent>(arm).currentLength.value_or(0), 1);
  world.DestroyEntity(wall);
  Tick(60);
  EXPECT_NEAR(At(arm).z, 3 - 2 * Exp(-1), 0.03);
}

TEST_F(Fields, WriteToALongQuietBodyIsNoticedEvenIfItPutsBackAnEarlierValue) {
  std::vector<EntityID> crates(130);
  for (EntityID& crate : crates) {
    crate = world.Spawn(Transform{{3 * static_cast<float>(&crate - crates.data()), 0.5f, 0}},
                        RigidBodyComponent{}, ColliderComponent{});
  }
  Tick(90);
  const EntityID crate = crates[70];
  ASSERT_FALSE(physics.IsAwake(crate));
  const Transform pose = Pose(crate);
  const RigidBodyComponent body = Body(crate);
  Body(crate).linearVelocity.y = 20;
  Tick();
  EXPECT_GT(At(crate).y, 0.7);
  Pose(crate) = pose;
  Body(crate) = body;
  Tick();
  EXPECT_NEAR(At(crate).y, pose.position.y, 0.02);
}

TEST_F(Fields, LocalForceAndTorqueTurnWithTheBodyAndWaterDragsAsItIsSet) {
  TurnOffGravity();
  const auto push = [&](const ConstantForceComponent& force) {
    const EntityID body = Add(kUndamped, 10);
    Pose(body).rotation.y = 90;
    world.AddComponent<ColliderComponent>(body);
    world.AddComponent(body, force);
    Tick(30);
    return Body(body);
  };
  EXPECT_TRUE(IsNear(push({.force = {2, 0, 0}, .isForceLocal = true}).linearVelocity, {0, 0, -1}, 0.02f));
  EXPECT_TRUE(IsNear(glm::normalize(push({.torque = {1, 0, 0}, .isTorqueLocal = true}).angularVelocity),
                     {0, 0, -1}, 0.02f));

  const auto getSpeedLeft = [&](float drag) {
    const EntityID water = Add(BuoyancyVolumeComponent{.extents = {20, 4, 4}, .linearDrag = drag}, 20);
    const EntityID body = AddBody(At(water), {.mass = 1000, .linearDamping = 0, .linearVelocity = {4, 0, 0}});
    Tick(60);
    return Body(body).linearVelocity.x;
  };
  EXPECT_NEAR(getSpeedLeft(0), 4, 0.01);
  EXPECT_LT(getSpeedLeft(1), 2);
}

}  // namespace
}  // namespace tumbler::test
