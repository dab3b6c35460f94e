#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Bodies = PhysicsTest;

TEST(PhysicsUpdateSystem, BodyFallsAlikeAtAnyFrameRateInABareWorld) {
  for (const int fps : {30, 144}) {
    World world;
    PhysicsSystem physics;
    SystemManager systems;
    const auto* update = systems.AddSystem<PhysicsUpdateSystem>(&physics);
    const EntityID body = world.Spawn(Transform{}, kUndamped, ColliderComponent{});
    for (int frame = 0; frame < fps; ++frame) systems.UpdateAll(world, 1.0f / static_cast<float>(fps));
    EXPECT_NEAR(world.GetComponent<Transform>(body).position.y, -4.9, 4.9 * 0.02) << fps;
    EXPECT_STREQ(update->GetName(), "PhysicsUpdateSystem");
    EXPECT_EQ(world.GetResource<Physics>().system, &physics);
  }
}

TEST(PhysicsUpdateSystem, KeepsTheRemainderAndCapsTheBacklog) {
  World world;
  PhysicsSystem physics;
  PhysicsUpdateSystem update(&physics, 0.01f);
  const EntityID body = world.Spawn(kUndamped);
  EXPECT_EQ(update.GetFixedTimestep(), 0.01f);
  update.Update(world, 0.025f);
  EXPECT_NEAR(update.GetInterpolationAlpha(), 0.5, 1e-4);
  update.Update(world, 100.0f);
  EXPECT_NEAR(world.GetComponent<RigidBodyComponent>(body).linearVelocity.y, -9.81 * 0.27, 1e-3);
}

TEST(PhysicsUpdateSystem, ForceAddedEachFrameActsAlikeAtAnyFrameRate) {
  for (const int fps : {30, 60, 144}) {
    World world;
    PhysicsSystem physics;
    PhysicsUpdateSystem update(&physics);
    auto& body = world.GetComponent<RigidBodyComponent>(world.Spawn(kUndamped));
    for (int frame = 0; frame < fps; ++frame) {
      body.force.x += 3;
      update.Update(world, 1.0f / static_cast<float>(fps));
    }
    EXPECT_NEAR(body.linearVelocity.x, 3, 1e-3) << fps;
  }
}

TEST_F(Bodies, BallReboundsByTheSquareOfItsRestitution) {
  AddFloor();
  const EntityID ball =
      AddBody({0, 1.5f, 0}, {.restitution = 0.8f, .linearDamping = 0}, {.shapeType = Shape::Sphere});
  Tick(30);
  float highest = 0;
  for (int tick = 0; tick < 40; ++tick, Tick()) highest = std::max(highest, At(ball).y - 0.5f);
  EXPECT_NEAR(highest, 0.64, 0.064);
}

TEST_F(Bodies, BallRestsInAMeshBowl) {
  Mesh bowl = MakePlane(40, 40);
  for (glm::vec3& at : bowl.positions) at = {6 * at.x, 6 * (at.x * at.x + at.z * at.z), 6 * at.z};
  game.GetAssets().AddMesh("bowl", bowl);
  Load(
      R"({"entities": [{"components": {"MeshRenderer": {"mesh": "bowl"}, "ColliderComponent": {"shapeType": "Mesh"}}}]})");
  const EntityID ball = AddBody({1, 2, 0}, {.linearDamping = 1}, {.shapeType = Shape::Sphere});
  Tick(900);
  EXPECT_NEAR(At(ball).y, 0.5, 0.03);
}

TEST_F(Bodies, EachShapeRestsOnItsDimensionsTimesScale) {
  AddFloor();
  const ColliderComponent colliders[] = {{.dimensions = {1, 3, 1}},
                                         {.shapeType = Shape::Sphere, .dimensions = {3, 9, 9}},
                                         {.shapeType = Shape::Capsule, .dimensions = {1, 3, 9}},
                                         {.shapeType = Shape::ConvexHull,
                                          .dimensions = {1, 3, 1},
                                          .meshIndex = game.GetAssets().LoadMesh("cylinder")},
                                         {.offset = {0, -1, 0}}};
  std::vector<EntityID> bodies;
  for (const ColliderComponent& collider : colliders) {
    bodies.push_back(
        AddBody({8.0f * static_cast<float>(bodies.size()), 3.2f, 0}, {.fixedRotation = true}, collider));
    Pose(bodies.back()).scale = glm::vec3(2);
  }
  Tick(90);
  for (const EntityID body : bodies) EXPECT_NEAR(At(body).y, 3, 0.03) << body;
}

TEST_F(Bodies, BodyLivesAsLongAsItsComponents) {
  const EntityID floor = AddFloor();
  const EntityID crate = AddBody({0, 0.5f, 0});
  Tick(60);
  EXPECT_EQ(physics.GetBodyCount(), 2U);
  EXPECT_NE(Body(crate).physicsBodyHandle, PhysicsBodyHandle::None);
  ASSERT_FALSE(physics.IsAwake(crate));

  world.DestroyEntity(floor);
  Tick(30);
  EXPECT_LT(At(crate).y, 0);
  world.RemoveComponent<RigidBodyComponent>(crate);
  const glm::vec3 frozen = At(crate);
  Tick(5);
  EXPECT_EQ(At(crate), frozen);
  EXPECT_EQ(physics.GetBodyCount(), 1U);
  world.RemoveComponent<ColliderComponent>(crate);
  Tick();
  EXPECT_EQ(physics.GetBodyCount(), 0U);
}

TEST_F(Bodies, TwinInTheSameSlotGetsABodyOfItsOwn) {
  const EntityID first = AddFloor();
  Tick();
  world.DestroyEntity(first);
  const EntityID second = AddFloor();
  ASSERT_EQ(first.GetSlot(), second.GetSlot());
  Tick();
  EXPECT_EQ(physics.CastRay(world, {{0, 1, 0}, {0, -1, 0}})->entity, second);
}

TEST_F(Bodies, PlainWritesTakeEffectAndWake) {
  AddFloor();
  const EntityID crate = AddBody({0, 0.5f, 0});
  const auto writeWhileAsleep = [&](const auto& write) {
    Tick(240);
    ASSERT_FALSE(physics.IsAwake(crate));
    write();
    Tick();
    EXPECT_TRUE(physics.IsAwake(crate));
  };
  writeWhileAsleep([&] { At(crate) = {5, 2, 0}; });
  EXPECT_TRUE(IsNear(At(crate), {5, 2, 0}, 0.01f));
  writeWhileAsleep([&] { Pose(crate).rotation.y = 30; });
  EXPECT_NEAR(Pose(crate).rotation.y, 30, 0.1);
  writeWhileAsleep([&] { Body(crate).linearVelocity.y = 3; });
  EXPECT_GT(At(crate).y, 0.52);
  writeWhileAsleep([&] { Body(crate).mass = 4; });
  writeWhileAsleep([&] { Body(crate).impulse.y += 8; });
  EXPECT_NEAR(Body(crate).linearVelocity.y, 2 - 9.81 / 60, 0.01);
  EXPECT_EQ(Body(crate).impulse, glm::vec3(0));
  writeWhileAsleep([&] { Get<ColliderComponent>(crate).dimensions.y = 0.5f; });
  Tick(60);
  EXPECT_NEAR(At(crate).y, 0.25, 0.03);
}

TEST_F(Bodies, WriteToOneOfManyThatPhysicsAloneHasMovedTakesEffect) {
  TurnOffGravity();
  std::vector<EntityID> flock;
  flock.reserve(400);
  for (int i = 0; i < 400; ++i)
    flock.push_back(AddBody({3 * i, 0, 0}, {.linearDamping = 0, .linearVelocity = {0, 1, 0}}));
  const EntityID bird = flock[200];
  // Each pose that it has had is one that a write could bring back.
  std::vector<Transform> past;
  for (int tick = 0; tick < 40; ++tick, Tick()) past.push_back(Pose(bird));
  const Snapshot calm = game.TakeSnapshot();
  for (const Transform& earlier : past) {
    game.Restore(calm);
    Tick(40);
    Pose(bird) = earlier;
    Tick();
    ASSERT_NEAR(At(bird).y, earlier.position.y + 1.0 / 60, 1e-4);
  }
  Tick(40);
  Body(bird).impulse.z = 2;
  Tick();
  EXPECT_EQ(Body(bird).linearVelocity, glm::vec3(0, 1, 2));
  EXPECT_EQ(Body(flock[201]).linearVelocity, glm::vec3(0, 1, 0));
}

TEST_F(Bodies, WrittenAnglesAreThoseOfTheQuaternion) {
  TurnOffGravity();
  Random dice{5};
  std::vector<std::pair<EntityID, Transform>> turned;
  for (int i = 0; i < 1000; ++i) {
    const glm::vec3 angles{dice.Range(-80, 80), dice.Range(-179, 179), dice.Range(-179, 179)};
    const EntityID body = AddBody({3 * i, 0, 0});
    Pose(body).rotation = angles;
    turned.emplace_back(body, Pose(body));
    // The same turn, so that angles which were left alone are not taken for written ones.
    Pose(body).rotation.y -= std::copysign(360.0f, angles.y);
  }
  Tick();
  for (const auto& [body, pose] : turned) ASSERT_TRUE(IsNear(Pose(body).rotation, pose.rotation, 2e-4f));
}

TEST_F(Bodies, MovingAStaticFloorWakesWhatRestsOnIt) {
  const EntityID floor = AddFloor();
  const EntityID crate = AddBody({0, 0.5f, 0});
  Tick(60);
  At(floor).y -= 2;
  Tick(90);
  EXPECT_NEAR(At(crate).y, -1.5, 0.03);
}

TEST_F(Bodies, SpinIsInDegreesAndSurvivesThePole) {
  TurnOffGravity();
  const EntityID top = AddBody({}, {.angularDamping = 0, .angularVelocity = {90, 0, 0}});
  Pose(top).rotation = {0, 40, 0};
  const glm::quat start = Pose(top).GetQuaternion();
  for (int tick = 1; tick <= 240; ++tick) {
    Tick();
    const glm::quat expected =
        glm::angleAxis(glm::radians(1.5f * static_cast<float>(tick)), glm::vec3(1, 0, 0)) * start;
    ASSERT_TRUE(IsNear(Pose(top).GetQuaternion() * glm::vec3(1, 2, 3), expected * glm::vec3(1, 2, 3), 1e-3f))
        << tick;
  }
}

TEST_F(Bodies, BlowOffCentreSpins) {
  TurnOffGravity();
  const EntityID struck = AddBody({}, kUndamped);
  const EntityID pushed = AddBody({0, 5, 0}, kUndamped);
  physics.AddImpulseAt(world, struck, {1, 0, 0}, {0, 0.5f, 0});
  physics.AddForceAt(world, pushed, {60, 0, 0}, {0, 5.5f, 0});
  Tick();
  for (const EntityID cube : {struck, pushed}) {
    EXPECT_TRUE(IsNear(Body(cube).linearVelocity, {1, 0, 0}, 1e-4f));
    EXPECT_TRUE(IsNear(Body(cube).angularVelocity, {0, 0, glm::degrees(-0.5f * 6)}, 0.1f));
  }
}

TEST_F(Bodies, GravityIsASettingWithAScaleForEachBody) {
  AddFloor();
  const EntityID crate = AddBody({0, 0.5f, 0}, {.linearDamping = 0, .gravityScale = 0.5f});
  const EntityID restless = AddBody({3, 0.5f, 0}, {.canSleep = false});
  Tick(60);
  EXPECT_FALSE(physics.IsAwake(crate));
  EXPECT_TRUE(physics.IsAwake(restless));
  Load(R"({"resources": {"PhysicsSettings": {"gravity": [0, 4, 0]}}})");
  Tick(60);
  EXPECT_NEAR(Body(crate).linearVelocity.y, 2, 0.05);
}

TEST_F(Bodies, FrictionAndDampingSlowABody) {
  AddFloor();
  const EntityID rough = AddBody({0, 0.5f, 0}, {.linearDamping = 0, .linearVelocity = {5, 0, 0}});
  const EntityID slick =
      AddBody({0, 0.5f, 3}, {.friction = 0, .linearDamping = 1, .linearVelocity = {5, 0, 0}});
  Tick(60);
  EXPECT_NEAR(Body(rough).linearVelocity.x, 5 - 0.5 * 9.81, 0.1);
  EXPECT_NEAR(Body(slick).linearVelocity.x, 5 / 2.718, 0.05);
}

TEST_F(Bodies, KinematicBodyCarriesAndPushes) {
  const EntityID lift = AddBody({0, -0.5f, 0}, {.type = BodyType::Kinematic}, {.dimensions = {4, 1, 4}});
  const EntityID cargo = AddBody({0, 0.5f, 0});
  AddWall({0, -0.5f, 20}, {30, 1, 4});
  const EntityID ram = AddBody({-2, 0.6f, 20}, {.type = BodyType::Kinematic, .linearVelocity = {2, 0, 0}});
  const EntityID crate = AddBody({0, 0.5f, 20});
  for (int tick = 0; tick < 120; ++tick) {
    At(lift) += glm::vec3(1, 0.5f, 0) / 60.0f;
    Tick();
  }
  EXPECT_TRUE(IsNear(At(cargo), {2, 1.5f, 0}, 0.2f));
  EXPECT_NEAR(At(ram).x, 2, 1e-3);
  EXPECT_NEAR(At(crate).x, 3, 0.05);

  Tick(60);
  EXPECT_NEAR(physics.CastRay(world, {{3.5f, 5, 0}, {0, -1, 0}})->point.y, 1, 1e-3)
      << "it stops when the writes do";
  At(lift).y += 100;
  Tick();
  EXPECT_LT(Body(cargo).linearVelocity.y, 1) << "a jump flings nothing";
}

TEST_F(Bodies, FastBodySkipsAThinWallOnlyIfAskedTo) {
  TurnOffGravity();
  AddWall({10, 0, 0}, {0.05f, 10, 10});
  const ColliderComponent pellet{.shapeType = Shape::Sphere, .dimensions = glm::vec3(0.1f)};
  const EntityID swept = AddBody({}, {.linearVelocity = {400, 0, 0}}, pellet);
  const EntityID stepped =
      AddBody({0, 1, 0}, {.linearVelocity = {400, 0, 0}, .continuousCollision = false}, pellet);
  Tick(10);
  EXPECT_LT(At(swept).x, 10);
  EXPECT_GT(At(stepped).x, 20);
}

TEST_F(Bodies, FastBodyHitsWhatMovesAndIsNotHeldUpByWhatItSlidesOn) {
  for (int tile = 0; tile < 20; ++tile) AddWall({10.0f * static_cast<float>(tile), -0.5f, 0}, {10, 1, 4});
  const EntityID puck =
      AddBody({0, 0.49f, 0}, {.friction = 0, .linearDamping = 0, .linearVelocity = {60, 0, 0}},
              {.shapeType = Shape::Sphere});
  const EntityID twin = AddBody({0, 0.49f, 1.2f}, Body(puck), Get<ColliderComponent>(puck));
  Body(twin).continuousCollision = false;
  const RigidBodyComponent floating{.restitution = 0, .linearDamping = 0, .gravityScale = 0};
  const EntityID bullet = AddBody({0, 9, 0}, floating, {.dimensions = glm::vec3(0.1f)});
  const EntityID plate = AddBody({30, 9, 0}, floating, {.dimensions = {0.05f, 2, 2}});
  Body(bullet).linearVelocity.x = 300;
  Body(plate).linearVelocity.x = -1;
  Tick(60);
  EXPECT_NEAR(At(puck).x, At(twin).x, 0.1) << Body(puck).linearVelocity.x;
  EXPECT_NEAR(Body(plate).linearVelocity.x, 149.5, 1);
  EXPECT_LT(At(bullet).x, At(plate).x);
}

TEST_F(Bodies, LayersMustAcceptEachOther) {
  Get<ColliderComponent>(AddFloor()).layerMask = ~(1U << 3);
  const EntityID held = AddBody({0, 0.5f, 0}, {}, {.layer = 2});
  const EntityID refused = AddBody({2, 0.5f, 0}, {}, {.layer = 3});
  const EntityID refusing = AddBody({4, 0.5f, 0}, {}, {.layerMask = 2});
  Tick(60);
  EXPECT_NEAR(At(held).y, 0.5, 0.03);
  EXPECT_LT(At(refused).y, -3);
  EXPECT_LT(At(refusing).y, -3);
}

TEST_F(Bodies, ParkedBodyIsStillAndUnseenAndThenResumes) {
  const EntityID body = AddBody({}, kUndamped);
  Tick(30);
  const glm::vec3 parkedAt = At(body);
  world.AddComponent<ActiveComponent>(body, false);
  Tick(60);
  EXPECT_EQ(At(body), parkedAt);
  EXPECT_FALSE(physics.CastRay(world, {{0, 5, 0}, {0, -1, 0}}));
  Get<ActiveComponent>(body).isActive = true;
  Tick(30);
  EXPECT_NEAR(Body(body).linearVelocity.y, -9.81, 1e-3);
}

TEST_F(Bodies, ChildrenCollidersJoinTheirParentsBody) {
  AddFloor();
  const EntityID table = world.Spawn(Transform{{0, 3, 0}}, RigidBodyComponent{.fixedRotation = true});
  const EntityID frame = world.Spawn(Transform{});
  const EntityID leg = world.Spawn(Transform{}, ColliderComponent{});
  Attach(world, frame, table, {{0, -1, 0}});
  Attach(world, leg, frame, {{0, -1, 0}});
  Tick(90);
  EXPECT_EQ(physics.GetBodyCount(), 2U);
  EXPECT_NEAR(At(table).y, 2.5, 0.03);
  EXPECT_FALSE(physics.IsAwake(table));

  Get<Parent>(frame).local.position.y = 0;
  Tick(90);
  EXPECT_NEAR(At(table).y, 1.5, 0.03);
  Detach(world, frame);
  Tick(30);
  EXPECT_EQ(physics.GetBodyCount(), 3U);
  EXPECT_LT(At(table).y, 1) << "it has no shape left";
  EXPECT_NEAR(At(leg).y, 0.5, 0.03);
}

TEST_F(Bodies, SolidPoseUnderAScaledParentIsTheDrawnOne) {
  for (const bool isJoined : {false, true}) {
    world.Clear();
    const EntityID parent = world.Spawn(Transform{{1, 2, 3}, {10, 20, 30}, glm::vec3(2)});
    if (isJoined) world.AddComponent(parent, RigidBodyComponent{.type = BodyType::Kinematic});
    const EntityID child = world.Spawn(Transform{}, ColliderComponent{.offset = {0, 0.25f, 0}});
    Attach(world, child, parent, {{2, 0, 0}, {0, 45, 0}, {1, 1.5f, 0.5f}});
    Tick();
    for (const glm::vec3& axis : {glm::vec3(1, 0, 0), glm::vec3(0, 1, 0), glm::vec3(0, 0, -1)}) {
      const glm::vec3 face = Pose(child).TransformPoint(glm::vec3(0, 0.25f, 0) + 0.5f * axis);
      const glm::vec3 out = Pose(child).GetQuaternion() * axis;
      const std::optional<QueryHit> hit = physics.CastRay(world, {face + out, -out, 5});
      ASSERT_TRUE(hit);
      EXPECT_TRUE(IsNear(hit->point, face, 1e-4f));
      EXPECT_EQ(hit->collider, child);
      EXPECT_EQ(hit->entity, isJoined ? parent : child);
    }
  }
}

TEST_F(Bodies, DynamicChildIgnoresItsParentsMotion) {
  AddFloor();
  const EntityID parent = world.Spawn(Transform{});
  const EntityID crate = AddBody({0, 0.5f, 0});
  Attach(world, crate, parent);
  for (int tick = 0; tick < 90; ++tick) {
    At(parent).x += 0.1f;
    Pose(parent).rotation.y += 1;
    Tick();
  }
  EXPECT_TRUE(IsNear(At(crate), {0, 0.5f, 0}, 0.03f));
  EXPECT_FALSE(physics.IsAwake(crate));
  EXPECT_TRUE(IsNear(Compose(Pose(parent), Get<Parent>(crate).local).position, At(crate), 1e-4f));
}

TEST_F(Bodies, OriginShiftDisturbsNothing) {
  AddFloor();
  const EntityID asleep = AddBody({0, 0.5f, 0});
  const EntityID hung = world.Spawn(Transform{{5, 3, 0}}, RigidBodyComponent{}, PhysicsJointComponent{});
  const EntityID walker = world.Spawn(Transform{{-5, 0, 0}}, CharacterControllerComponent{});
  const EntityID flag = world.Spawn(Transform{{0, 5, 9}}, SoftBodyComponent{.pinnedVertices = {0, 16}});
  Tick(60);
  const glm::vec3 offset(1000, 20, -300);
  ShiftOrigin(world, offset);
  EXPECT_EQ(physics.CastRay(world, {glm::vec3(0, 5, 0) - offset, {0, -1, 0}})->entity, asleep)
      << "before the next step";
  Tick();
  EXPECT_FALSE(physics.IsAwake(asleep));
  Tick(60);
  EXPECT_TRUE(IsNear(At(asleep) + offset, {0, 0.5f, 0}, 0.03f));
  EXPECT_TRUE(IsNear(At(hung) + offset, {5, 3, 0}, 0.01f));
  EXPECT_TRUE(IsNear(At(walker) + offset, {-5, 0, 0}, 0.01f));
  EXPECT_LT(glm::length(Get<SoftBodyComponent>(flag).vertices.back()), 2);
}

TEST_F(Bodies, DrawnPoseLiesBetweenTheLastTwoSteps) {
  TurnOffGravity();
  const EntityID body = AddBody({}, {.linearDamping = 0,
                                     .angularDamping = 0,
                                     .linearVelocity = {60, 0, 0},
                                     .angularVelocity = {0, 600, 0}});
  const EntityID lamp = world.Spawn(Transform{});
  Attach(world, lamp, body, {{0, 2, 0}});
  Tick(2);
  const std::uint64_t hash = game.GetStateHash();
  const Transform drawn = physics.GetInterpolatedTransform(world, body, 0.25f);
  EXPECT_TRUE(IsNear(drawn.position, {1.25f, 0, 0}, 1e-4f));
  EXPECT_NEAR(drawn.rotation.y, 12.5, 1e-2);
  EXPECT_TRUE(IsNear(physics.GetInterpolatedTransform(world, lamp, 0.25f).position, {1.25f, 2, 0}, 1e-4f));
  EXPECT_EQ(game.GetStateHash(), hash);

  At(body) = {100, 0, 0};
  Tick();
  EXPECT_NEAR(physics.GetInterpolatedTransform(world, body, 0).position.x, 100, 1e-3)
      << "a jump is not smeared";
}

TEST_F(Bodies, TinyDieHasItsOwnInertia) {
  TurnOffGravity();
  const EntityID die = AddBody({}, {.mass = 0.004f, .angularDamping = 0, .angularImpulse = {1e-6f, 0, 0}},
                               {.dimensions = glm::vec3(0.016f)});
  Tick();
  EXPECT_NEAR(Body(die).angularVelocity.x, glm::degrees(1e-6 * 6 / (0.004 * 0.016 * 0.016)), 1);
}

}  // namespace
}  // namespace tumbler::test
