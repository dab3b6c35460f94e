#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Character = CharacterControllerComponent;
using Ground = Character::GroundState;

class Characters : public PhysicsTest {
 public:
  Character& Hero() { return Get<Character>(hero); }

  /// It rises along X from x = 2.
  void AddRamp(float degrees) {
    const glm::vec3 along(Cos(degrees), Sin(degrees), 0);
    const glm::vec3 down(along.y, -along.x, 0);
    AddWall(glm::vec3(2, 0, 0) + 20.0f * along + 0.5f * down, {40, 1, 10}, {0, 0, degrees});
  }

  void WalkEast(int ticks) {
    Hero().moveInput = {1, 0, 0};
    Tick(ticks);
  }

  EntityID floor = AddFloor();
  EntityID hero = world.Spawn(Transform{}, Character{});
};

TEST_F(Characters, WalksAtItsSpeedHoweverLongTheInput) {
  Hero().moveInput = {3, 7, -4};
  Tick(60);
  EXPECT_TRUE(IsNear(At(hero), {3, 0, -4}, 0.02f));
  EXPECT_EQ(Hero().groundState, Ground::OnGround);
  EXPECT_EQ(Hero().groundEntity, floor);
}

TEST_F(Characters, PassesALowStepAndComesDownWithoutLeavingTheGround) {
  AddWall({3, 0.15f, 0}, {2, 0.3f, 10});
  WalkEast(38);
  EXPECT_NEAR(At(hero).y, 0.3, 0.03);
  Tick(60);
  EXPECT_GT(At(hero).x, 7);
  EXPECT_NEAR(At(hero).y, 0, 0.03);
}

TEST_F(Characters, IsStoppedByAHighStep) {
  AddWall({3, 0.25f, 0}, {2, 0.5f, 10});
  WalkEast(120);
  EXPECT_TRUE(IsNear(At(hero), {1.7f, 0, 0}, 0.05f));
}

TEST_F(Characters, ClimbsFortyFiveDegreesAndStaysPutOnThem) {
  AddRamp(45);
  WalkEast(120);
  EXPECT_GT(At(hero).y, 3);
  Hero().moveInput = {};
  Tick();
  const glm::vec3 stoppedAt = At(hero);
  Tick(120);
  EXPECT_TRUE(IsNear(At(hero), stoppedAt, 0.01f));
}

TEST_F(Characters, IsStoppedBySixtyDegreesAndSlidesDownThem) {
  AddRamp(60);
  WalkEast(120);
  EXPECT_LT(At(hero).y, 0.2);
  EXPECT_LT(At(hero).x, 2);
  Hero().moveInput = {};
  At(hero) = {5, 6, 0};
  Tick(35);
  EXPECT_EQ(Hero().groundState, Ground::OnSteepGround);
  Tick(120);
  EXPECT_NEAR(At(hero).y, 0, 0.03);
}

TEST_F(Characters, SlidesAlongAWall) {
  AddWall({1.5f, 1, 0}, {1, 2, 40});
  Hero().moveInput = {0.6f, 0, 0.8f};
  Tick(60);
  EXPECT_TRUE(IsNear(At(hero), {0.7f, 0, 4}, 0.05f));
}

TEST_F(Characters, JumpsOnlyFromTheGroundAndBumpsItsHead) {
  const auto jump = [&] {
    float highest = 0;
    for (int tick = 0; tick < 90; ++tick) {
      Hero().jump = tick == 0 || tick == 10;
      Tick();
      highest = std::max(highest, At(hero).y);
      if (tick == 10) {
        EXPECT_EQ(Hero().groundState, Ground::InAir);
      }
    }
    EXPECT_EQ(Hero().groundState, Ground::OnGround);
    return highest;
  };
  Tick();
  EXPECT_NEAR(jump(), 25 / (2 * 9.81), 0.02);
  AddWall({0, 3, 0}, {4, 1, 4});
  EXPECT_NEAR(jump(), 0.7, 0.06);
}

TEST_F(Characters, RidesAPlatformThatMovesAndTurns) {
  Pose(floor).scale = {0.1f, 1, 0.1f};
  Tick();
  world.AddComponent(floor, RigidBodyComponent{.type = BodyType::Kinematic,
                                               .linearVelocity = {1, -0.5f, 0},
                                               .angularVelocity = {0, 45, 0}});
  At(hero) = {3, 0, 0};
  Tick(120);
  EXPECT_TRUE(IsNear(At(hero), {2, -1, -3}, 0.1f));
  EXPECT_EQ(Hero().groundState, Ground::OnGround);
}

TEST_F(Characters, PushesLightCratesButNotHeavyOnesOrOtherCharacters) {
  const EntityID crate = AddBody({2, 0.5f, 0}, {.mass = 10});
  WalkEast(90);
  EXPECT_GT(At(crate).x, 4);
  Body(crate).mass = 2000;
  Tick(120);
  const float stuckAt = At(hero).x;
  Tick(60);
  EXPECT_NEAR(At(hero).x, stuckAt, 0.01);

  At(hero) = {0, 0, 9};
  world.Spawn(Transform{{2, 0, 9}}, Character{});
  Tick(25);
  EXPECT_LT(At(hero).x, 1.45);
}

TEST_F(Characters, IsNotTrippedByWhatItCarriesOrByOtherLayers) {
  Attach(world, AddWall({0.4f, 1, 0}, {0.5f, 0.5f, 0.5f}), hero);
  Get<ColliderComponent>(AddWall({3, 1, 0}, {1, 2, 10})).layer = 1;
  Hero().layerMask = 1;
  WalkEast(60);
  EXPECT_NEAR(At(hero).x, 5, 0.02);
}

}  // namespace
}  // namespace tumbler::test
