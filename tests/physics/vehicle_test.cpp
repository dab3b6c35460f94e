#include "fixture.hpp"

namespace tumbler::test {
namespace {

using VehicleType = VehicleComponent::Type;

class Vehicles : public PhysicsTest {
 public:
  VehicleComponent& Controls() { return Get<VehicleComponent>(car); }

  EntityID floor = AddFloor(2000);
  EntityID car = world.Spawn(Transform{{0, 1, 0}}, VehicleComponent{});
};

class EachVehicle : public Vehicles, public testing::WithParamInterface<VehicleType> {};

TEST_F(Vehicles, ParkedCarSagsAndPlacesItsWheels) {
  for (int wheel = 0; wheel < 4; ++wheel) {
    Controls().wheelEntities.push_back(world.Spawn(Transform{}));
    Attach(world, Controls().wheelEntities.back(), car);
  }
  Tick(300);
  const float unloaded = 0.35f + 0.3f + 0.2f;
  EXPECT_NEAR(unloaded - At(car).y, 0.12, 0.12 * 0.15);
  EXPECT_TRUE(IsNear(At(Controls().wheelEntities[0]), {-0.8f, 0.35f, -1.4f}, 0.02f));
  EXPECT_TRUE(IsNear(At(Controls().wheelEntities[3]), {0.8f, 0.35f, 1.4f}, 0.02f));
  EXPECT_FALSE(physics.IsAwake(car));
}

TEST_P(EachVehicle, ReachesTenMetresASecondCirclesAndBrakesToRest) {
  Controls().type = GetParam();
  Controls().wheelCount = GetParam() == VehicleType::Tracked ? 8 : 4;
  Tick(120);
  Controls().throttle = 1;
  for (int tick = 0; tick < 600 && Controls().speed < 10; ++tick) Tick();
  ASSERT_GE(Controls().speed, 10);
  EXPECT_LT(At(car).z, -5);
  EXPECT_NEAR(At(car).x, 0, 0.5);
  EXPECT_GE(Controls().gear, 1);
  EXPECT_GT(Controls().engineRpm, 1000);

  Controls().steering = 0.7f;
  float turned = 0;
  for (int tick = 0; tick < 3600 && turned < 360; ++tick) {
    Controls().throttle = Controls().speed < 7 ? 0.5f : 0.01f;
    const glm::vec3 before = Pose(car).GetForward();
    Tick();
    turned -= Asin(glm::cross(before, Pose(car).GetForward()).y);
    ASSERT_GT(Pose(car).GetUp().y, 0.6) << "it has fallen over";
  }
  EXPECT_GE(turned, 360) << "to the right";

  Controls().throttle = Controls().steering = 0;
  Controls().brake = 1;
  Tick(360);
  EXPECT_LT(glm::length(Body(car).linearVelocity), 0.05);
  EXPECT_GT(Pose(car).GetUp().y, 0.9);
}

constexpr std::array kTypeNames = {"Wheeled", "Tracked", "Motorcycle"};
INSTANTIATE_TEST_SUITE_P(Types, EachVehicle,
                         testing::Values(VehicleType::Wheeled, VehicleType::Tracked, VehicleType::Motorcycle),
                         [](const auto& param) { return kTypeNames[param.index]; });

TEST_F(Vehicles, ReversesAndBrakesWithTheStatedForce) {
  Controls().throttle = -1;
  Tick(180);
  EXPECT_LT(Controls().speed, -5);
  EXPECT_EQ(Controls().gear, -1);
  Controls().throttle = 0;
  Controls().brake = 1;
  Tick(10);
  const float before = Controls().speed;
  Tick(30);
  EXPECT_NEAR(2 * (Controls().speed - before), 5000.0 / 1500, 1);
}

TEST_F(Vehicles, GearboxStopsAtItsLastGear) {
  Controls().gearCount = 2;
  Controls().throttle = 1;
  Tick(900);
  EXPECT_EQ(Controls().gear, 2);
}

TEST_F(Vehicles, TrackedOneTurnsOnTheSpot) {
  Controls().type = VehicleType::Tracked;
  Controls().wheelbase = 1.6f;
  Controls().steering = -1;
  Tick(75);
  EXPECT_GT(Body(car).angularVelocity.y, 10);
  EXPECT_LT(glm::length(glm::vec2(At(car).x, At(car).z)), 0.5);
}

TEST_F(Vehicles, TuningOnTheMoveKeepsTheDrivetrainGoing) {
  const EntityID twin = world.Spawn(Transform{{9, 1, 0}}, VehicleComponent{.throttle = 1});
  Controls().throttle = 1;
  for (int tick = 0; tick < 400; ++tick, Tick()) {
    Controls().maxSteerAngle -= 0.01f;
    Controls().mass -= 0.01f;
  }
  EXPECT_GT(Controls().gear, 1);
  EXPECT_NEAR(Controls().speed, Get<VehicleComponent>(twin).speed, 0.5);
}

TEST_F(Vehicles, ParkedCarFallsWhenItsGroundMovesOrGoes) {
  Tick(300);
  const float onItsWheels = At(car).y;
  ASSERT_GT(onItsWheels, 0.6f);
  At(floor).y -= 1;
  Tick(300);
  EXPECT_NEAR(At(car).y, onItsWheels - 1, 0.02);
  ASSERT_FALSE(physics.IsAwake(car));
  world.DestroyEntity(floor);
  Tick(60);
  EXPECT_LT(At(car).y, -4);
}

}  // namespace
}  // namespace tumbler::test
