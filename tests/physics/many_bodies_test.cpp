// Where many bodies are awake, a grid finds their pairs in place of Jolt's trees. Whether it does is no part
// of the state, so no result may depend on it.

#include <tumbler/physics/native.hpp>
#include <tumbler/scene/random.hpp>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

/// Awake and asleep, of all sizes and kinds, with a heap too dense for the grid and a plank too long.
void ScatterIn3D(World& world) {
  Random dice{3};
  world.Spawn(Transform{{0, -0.5f, 0}}, ColliderComponent{.dimensions = {400, 1, 400}});
  world.Spawn(Transform{{0, 3, 0}}, RigidBodyComponent{.mass = 50},
              ColliderComponent{.dimensions = {60, 0.2f, 2}});
  world.Spawn(Transform{{20, 0.5f, 20}}, SoftBodyComponent{});
  world.Spawn(Transform{{20, 2, 20}}, RigidBodyComponent{}, ColliderComponent{});
  for (int i = 0; i < 100; ++i) {
    world.Spawn(Transform{glm::vec3(-32, 1, -32) + dice.InsideSphere()}, RigidBodyComponent{},
                ColliderComponent{.shapeType = Shape::Sphere, .dimensions = glm::vec3(0.2f)});
  }
  for (int i = 0; i < 1800; ++i) {
    const glm::vec3 size(i % 150 == 0 ? dice.Range(4, 12) : dice.Range(0.3f, 2));
    const BodyType type = i % 11 == 0  ? BodyType::Static
                          : i % 7 == 0 ? BodyType::Kinematic
                                       : BodyType::Dynamic;
    const float speed = i % 5 == 0 || type == BodyType::Static ? 0.0f : 10.0f;
    world.Spawn(Transform{{dice.Range(-110, 110), 0.5f * size.y, dice.Range(-110, 110)}},
                RigidBodyComponent{.type = type,
                                   .friction = 0.01f,
                                   .linearVelocity = glm::vec3(speed, 0, speed) * dice.InsideSphere()},
                ColliderComponent{.dimensions = size,
                                  .isTrigger = i % 13 == 0,
                                  .reportsContacts = true,
                                  .layer = i % 3 == 0 ? 1U : 0U,
                                  .layerMask = i % 17 == 0 ? 1 : kAllLayers});
  }
}

void ScatterIn2D(World& world) {
  Random dice{4};
  for (int i = 0; i < 800; ++i) {
    world.Spawn(Transform{{dice.Range(-60, 60), dice.Range(-60, 60), 0}},
                RigidBody2D{.gravityScale = 0, .linearVelocity = 10.0f * dice.InsideSphere()},
                Collider2D{.dimensions = glm::vec2(dice.Range(0.3f, i % 50 == 0 ? 9.0f : 2.0f)),
                           .isTrigger = i % 13 == 0,
                           .reportsContacts = true});
  }
}

class ManyBodies : public PhysicsTest {
 public:
  static constexpr glm::vec3 kLonelyPlace{500, 50, 0};

  /// Adds a wall, and after two ticks moves it to kLonelyPlace without telling Jolt's trees. A grid that is
  /// built from then on has it there.
  EntityID HideWallFromTrees(PhysicsSpace space = PhysicsSpace::ThreeD) {
    const glm::vec3 place = kLonelyPlace + glm::vec3(0, 20, 0);
    const EntityID wall = space == PhysicsSpace::TwoD
                              ? world.Spawn(Transform{place}, Collider2D{.dimensions = {2, 2}})
                              : AddWall(place, glm::vec3(2.0f));
    Tick(2);
    NativePhysics::GetBody(physics, wall)
        ->SetPositionAndRotationInternal({kLonelyPlace.x, kLonelyPlace.y, kLonelyPlace.z},
                                         JPH::Quat::sIdentity());
    return wall;
  }

  bool DoesGridFindPairs(PhysicsSpace space = PhysicsSpace::ThreeD) {
    const glm::vec3 place = kLonelyPlace + glm::vec3(0, 1.4f, 0);
    const EntityID box = space == PhysicsSpace::TwoD
                             ? world.Spawn(Transform{place}, RigidBody2D{.gravityScale = 0}, Collider2D{})
                             : AddBody(place, {.gravityScale = 0});
    const EntityID wall = HideWallFromTrees(space);
    Tick();
    const bool isPushedOut = At(box).y > place.y + 0.001f;
    world.DestroyEntity(box);
    world.DestroyEntity(wall);
    return isPushedOut;
  }

  std::vector<EntityID> Lay(int count, float spacing, BodyType type = BodyType::Dynamic) {
    std::vector<EntityID> laid(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
      const std::div_t place = std::div(i, 30);
      laid[static_cast<std::size_t>(i)] =
          AddBody(spacing * glm::vec3(place.quot, type == BodyType::Static ? 5 : 0, place.rem),
                  {.type = type, .gravityScale = 0, .canSleep = false}, {.dimensions = glm::vec3(0.3f)});
    }
    return laid;
  }

  void ExpectSameAsWithTrees(void (*scatter)(World&), PhysicsSpace space, std::size_t threads) {
    Game withTrees;
    withTrees.SetThreadCount(1);
    game.SetThreadCount(threads);
    std::ignore = NativePhysics::GetSystem(withTrees.GetPhysics(), space);
    scatter(withTrees.GetWorld());
    scatter(world);
    std::vector<ContactEvent> theirContacts;
    Record(contacts);
    Record(theirContacts, withTrees);
    for (int tick = 0; tick < 60; ++tick) {
      withTrees.Tick();
      Tick();
      ASSERT_EQ(game.GetStateHash(), withTrees.GetStateHash()) << "tick " << tick;
    }
    EXPECT_GT(contacts.size(), 200U);
    EXPECT_TRUE(DoesGridFindPairs(space));
  }

  std::vector<ContactEvent> contacts;
};

TEST_F(ManyBodies, MeetAsTheyDoInTheTrees) { ExpectSameAsWithTrees(ScatterIn3D, PhysicsSpace::ThreeD, 1); }

TEST_F(ManyBodies, MeetSoOnThreeThreads) { ExpectSameAsWithTrees(ScatterIn3D, PhysicsSpace::ThreeD, 3); }

TEST_F(ManyBodies, MeetSoInAPlane) { ExpectSameAsWithTrees(ScatterIn2D, PhysicsSpace::TwoD, 1); }

TEST_F(ManyBodies, Rewind) {
  ScatterIn3D(world);
  {
    const RollbackCheck check(game.GetState());
    Tick(30);
    EXPECT_GT(check.GetResimulatedTickCount(), 0U);
  }
  EXPECT_TRUE(DoesGridFindPairs());
}

TEST_F(ManyBodies, AreLeftToTheTreesIfFewOrMostlyAtRest) {
  Lay(400, 3);
  EXPECT_FALSE(DoesGridFindPairs());
  for (const EntityID body : Lay(200, 3)) At(body).y = -10;
  EXPECT_TRUE(DoesGridFindPairs());
  Lay(700, 3, BodyType::Static);
  EXPECT_FALSE(DoesGridFindPairs());
}

TEST_F(ManyBodies, AreLeftToTheTreesUntilACrowdHasThinned) {
  const std::vector<EntityID> crowd = Lay(600, 0.5f);
  EXPECT_FALSE(DoesGridFindPairs());
  for (const EntityID body : crowd) At(body) *= 6.0f;
  Tick(120);
  EXPECT_TRUE(DoesGridFindPairs());
}

TEST_F(ManyBodies, AreLeftToTheTreesOnceAUserHasTheSystem) {
  Lay(600, 3);
  std::ignore = NativePhysics::GetSystem(physics);
  EXPECT_FALSE(DoesGridFindPairs());
}

TEST_F(ManyBodies, RaysAskAGridOnlyWhileThereAreManyOfThem) {
  Lay(100, 3);
  const EntityID wall = HideWallFromTrees();
  const auto countHits = [&](int rays) {
    Tick();
    int hits = 0;
    for (int i = 0; i < rays; ++i) {
      const auto hit = physics.CastRay(world, {kLonelyPlace + glm::vec3(3, 0, 0), {-1, 0, 0}, 4});
      hits += hit && hit->entity == wall ? 1 : 0;
    }
    return hits;
  };
  EXPECT_EQ(countHits(10), 0);
  EXPECT_EQ(countHits(10), 10);
  EXPECT_EQ(countHits(1), 1);
  EXPECT_EQ(countHits(1), 0);
}

}  // namespace
}  // namespace tumbler::test
