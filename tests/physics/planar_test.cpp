#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Shape2D = Collider2D::ShapeType;

class Planar : public PhysicsTest {
 public:
  EntityID AddGround() { return world.Spawn(Transform{{0, -0.5f, 0}}, Collider2D{.dimensions = {100, 1}}); }
  EntityID Add(glm::vec3 position, RigidBody2D body = {}, Collider2D collider = {}) {
    return world.Spawn(Transform{position}, body, std::move(collider));
  }
};

TEST_F(Planar, FiveStackedBoxesStandWhateverTheirDepth) {
  AddGround();
  std::vector<EntityID> boxes;
  // With gaps, so that they have to settle.
  for (const float level : {0.0f, 1.0f, 2.0f, 3.0f, 4.0f})
    boxes.push_back(Add({0, 1.1f * level + 0.5f, 7 * level}, {.canSleep = false}));
  Tick(600);
  EXPECT_TRUE(IsNear(At(boxes[4]), {0, 4.5f, 28}, 0.1f));
  EXPECT_NEAR(Pose(boxes[4]).rotation.z, 0, 0.5);
  EXPECT_STREQ(game.GetSystems().GetSystem("Physics2DUpdateSystem")->GetName(), "Physics2DUpdateSystem");
}

TEST_F(Planar, CircleRollsDownAPolygonRampAsADisc) {
  world.Spawn(Collider2D{.shapeType = Shape2D::Polygon, .points = {{0, 0}, {0, 10}, {20, 0}}});
  const float sine = 1 / std::sqrt(5.0f);
  const EntityID wheel = Add({1 + 0.5f * sine, 9.5f + sine, 0}, {.friction = 1, .angularDamping = 0},
                             {.shapeType = Shape2D::Circle});
  Tick(120);
  const auto& body = Get<RigidBody2D>(wheel);
  EXPECT_NEAR(glm::length(body.linearVelocity), 2 * 9.81 * sine * 2 / 3, 0.1);
  EXPECT_NEAR(body.angularVelocity, -glm::degrees(glm::length(body.linearVelocity) / 0.5f), 10);
  EXPECT_EQ(Pose(wheel).rotation.x, 0);
}

TEST_F(Planar, ConcavePolygonHoldsABallAndCanItselfFall) {
  AddGround();
  const EntityID cup =
      Add({0, 1, 0}, {},
          {.shapeType = Shape2D::Polygon,
           .points = {{-2, 0}, {0, 0}, {2, 0}, {2, 3}, {1, 3}, {1, 1}, {-1, 1}, {-1, 3}, {-2, 3}, {-2, 0}}});
  const EntityID ball = Add({0, 5, 0}, {}, {.shapeType = Shape2D::Capsule, .dimensions = {0.5f, 1}});
  Get<RigidBody2D>(ball).fixedRotation = true;
  Tick(120);
  EXPECT_NEAR(At(cup).y, 0, 0.03);
  EXPECT_NEAR(At(ball).y, 1.5, 0.06);
}

TEST_F(Planar, EdgeIsSolidFromBothSidesAndCanBeEditedInPlace) {
  const EntityID line =
      world.Spawn(Collider2D{.shapeType = Shape2D::Edge, .points = {{-20, 0}, {0, 0}, {1, 0}, {20, 0}}});
  const EntityID above = Add({-3, 0.5f, 0}, {.friction = 0, .linearVelocity = {4, 0}});
  const EntityID below = Add({-9, -2, 0}, {.gravityScale = -1});
  Tick(120);
  EXPECT_TRUE(IsNear(At(above), {5, 0.5f, 0}, 0.05f)) << "it catches on no joint";
  EXPECT_NEAR(At(below).y, -0.5, 0.03);
  for (glm::vec2& point : Get<Collider2D>(line).points) point.y = 2;
  Tick(60);
  EXPECT_NEAR(At(below).y, 1.5, 0.03);
}

TEST_F(Planar, BulletStopsAtAThinWallAndBounces) {
  world.Spawn(Transform{{10, 0, 0}}, Collider2D{.dimensions = {0.05f, 10}});
  const Collider2D pellet{.shapeType = Shape2D::Circle, .dimensions = {0.1f, 0.1f}};
  const EntityID bullet =
      Add({}, {.restitution = 0.5f, .linearVelocity = {400, 0}, .isBullet = true}, pellet);
  const EntityID ghost = Add({0, 1, 0}, {.linearVelocity = {400, 0}}, pellet);
  Tick(5);
  EXPECT_NEAR(Get<RigidBody2D>(bullet).linearVelocity.x, -200, 5);
  EXPECT_GT(At(ghost).x, 20);
}

TEST_F(Planar, MeetsOnlyItsOwnKindAndLayersAndSendsEvents) {
  std::vector<OverlapEvent> events;
  Record(events);
  AddFloor();
  const EntityID ledge = world.Spawn(Transform{{0, -1, 0}}, Collider2D{.layer = 1});
  const EntityID zone = world.Spawn(Transform{{0, -3, 5}}, Collider2D{.isTrigger = true});
  const EntityID box = Add({0, 1, 0}, {}, {.layerMask = 1});
  Tick(90);
  EXPECT_LT(At(box).y, -5);
  ASSERT_FALSE(events.empty());
  EXPECT_EQ(events.front(), (OverlapEvent{TouchPhase::Enter, zone, box}));
  EXPECT_EQ(events.back().type, TouchPhase::Exit);

  const QueryHit hit = physics.CastRay(world, {{0, 5, 9}, {0, -1, 0}}, {.space = PhysicsSpace::TwoD}).value();
  EXPECT_EQ(hit.entity, ledge);
  EXPECT_TRUE(IsNear(hit.point, {0, -0.5f, 9}, 1e-4f));
}

TEST_F(Planar, JointsAndForcesWorkInThePlane) {
  const EntityID bob = Add({2, 0, 3}, {.linearDamping = 2, .canSleep = false});
  world.AddComponent(bob,
                     PhysicsJointComponent{.type = PhysicsJointComponent::Type::Hinge, .anchor = {-2, 0, 0}});
  const EntityID shelf = Add({9, 0, 0});
  world.AddComponent(shelf, PhysicsJointComponent{.anchor = {-1, 0, 0}});
  const EntityID puck = Add({0, 9, 0}, {.mass = 2, .gravityScale = 0, .angularDamping = 0});
  physics.AddImpulseAt(world, puck, {2, 0, 0}, {0, 9.5f, 0});
  Tick(480);
  EXPECT_TRUE(IsNear(At(bob), {0, -2, 3}, 0.05f));
  EXPECT_NEAR(Pose(bob).rotation.z, -90, 2);
  EXPECT_TRUE(IsNear(At(shelf), {9, 0, 0}, 0.02f));
  EXPECT_NEAR(Get<RigidBody2D>(puck).linearVelocity.x, 1, 1e-4);
  EXPECT_NEAR(Get<RigidBody2D>(puck).angularVelocity, glm::degrees(-3.0f), 0.1);
}

}  // namespace
}  // namespace tumbler::test
