#include <tumbler/scene/random.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "fixture.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using Queries = PhysicsTest;
using Touches = PhysicsTest;
using Maths = CollisionSystem;

const Ray kAlongX{{}, {2, 0, 0}};

template <class Event>
std::vector<TouchPhase> PhasesWithoutRepeats(const std::vector<Event>& events) {
  std::vector<TouchPhase> phases;
  for (const Event& event : events) {
    if (phases.empty() || phases.back() != TouchPhase::Stay || event.type != TouchPhase::Stay)
      phases.push_back(event.type);
  }
  return phases;
}

TEST_F(Queries, RayFindsTheNearestAndThenTheRestInOrder) {
  const EntityID far = AddWall({9, 0, 0}, {1, 1, 1});
  const EntityID near = AddWall({3, 0, 0}, {1, 1, 1});
  const EntityID twin = AddWall({3, 0, 0}, {1, 1, 1});
  EXPECT_FALSE(physics.CastRay(world, kAlongX));
  physics.Sync(world);

  const QueryHit hit = physics.CastRay(world, kAlongX).value();
  EXPECT_EQ(hit.entity, near);
  EXPECT_NEAR(hit.distance, 2.5, 1e-4);
  EXPECT_TRUE(IsNear(hit.point, {2.5f, 0, 0}, 1e-4f));
  EXPECT_TRUE(IsNear(hit.normal, {-1, 0, 0}, 1e-4f));
  std::vector<QueryHit> hits;
  physics.CastRayAll(world, kAlongX, hits);
  const auto isOn = [](EntityID entity) { return testing::Field(&QueryHit::entity, entity); };
  EXPECT_THAT(hits, ElementsAre(isOn(near), isOn(twin), isOn(far)));
  physics.SweepAll(world, {}, kAlongX, hits);
  EXPECT_THAT(hits, ElementsAre(isOn(near), isOn(twin), isOn(far)));
  EXPECT_FALSE(physics.CastRay(world, {{}, {1, 0, 0}, 2}));

  world.DestroyEntity(near);
  EXPECT_EQ(physics.CastRay(world, kAlongX)->entity, twin) << "the dead are not hit";
}

TEST_F(Queries, RaysCastTogetherHitWhatEachWouldAlone) {
  Random random{5};
  std::vector<EntityID> walls = {AddWall({0, -3, 0}, {500, 1, 500})};
  for (int i = 0; i < 900; ++i) {
    // A crowd that is too many to gather, and a scatter round it.
    walls.push_back(
        AddWall(random.InsideSphere() * (i < 200 ? 3.0f : 25.0f), glm::vec3(random.Range(0.2f, 2))));
    Get<ColliderComponent>(walls.back()).isTrigger = i % 7 == 0;
    Get<ColliderComponent>(walls.back()).layer = static_cast<std::uint32_t>(i % 2);
    world.Spawn(Transform{random.InsideSphere() * 25.0f}, Collider2D{});
  }
  physics.Sync(world);
  ShiftOrigin(world, {7, 0, 0});
  std::vector<RayQuery> queries;
  for (int group = 0; group < 200; ++group) {
    const glm::vec3 center = random.InsideSphere() * 20.0f;
    const PhysicsSpace space = group % 5 == 0 ? PhysicsSpace::TwoD : PhysicsSpace::ThreeD;
    for (int i = 0; i < 20; ++i) {
      const glm::vec3 way = i % 4 == 0 ? glm::vec3(3, 0, 0) : random.Direction();
      queries.push_back({{center + random.InsideSphere(), way, i == 13 ? 100.0f : random.Range(0, 3)},
                         {.space = space,
                          .layerMask = i % 3 == 0 ? 1U : kAllLayers,
                          .ignored = walls[static_cast<std::size_t>(group)],
                          .includeTriggers = group % 2 == 0}});
    }
  }
  physics.CastRays(world, queries);
  for (const auto& [ray, filter, hit] : queries) ASSERT_EQ(hit, physics.CastRay(world, ray, filter));
  EXPECT_GT(std::ranges::count_if(queries, [](const RayQuery& query) { return query.hit.has_value(); }), 500);
}

TEST_F(Queries, SweepStopsWhereItsShapeTouches) {
  AddWall({5.5f, 0, 0}, {1, 10, 10});
  physics.Sync(world);
  using Type = QueryShape::Type;
  const glm::quat lying = Transform{.rotation = {0, 0, 90}}.GetQuaternion();
  EXPECT_NEAR(physics.Sweep(world, {Type::Sphere, {2, 0, 0}}, kAlongX)->distance, 4, 1e-3);
  EXPECT_NEAR(physics.Sweep(world, {Type::Box, {3, 1, 1}}, kAlongX)->distance, 3.5, 1e-3);
  const QueryHit hit = physics.Sweep(world, {Type::Capsule, {1, 4, 0}, lying}, kAlongX).value();
  EXPECT_NEAR(hit.distance, 3, 1e-3);
  EXPECT_TRUE(IsNear(hit.point, {5, 0, 0}, 1e-2f));
  EXPECT_TRUE(IsNear(hit.normal, {-1, 0, 0}, 1e-2f));
}

TEST_F(Queries, OverlapListsBodiesByIdAndHonoursTheFilter) {
  const EntityID first = AddWall({1, 0, 0}, {1, 1, 1});
  const EntityID second = AddWall({-1, 0, 0}, {1, 1, 1});
  const EntityID trigger = AddWall({0, 1, 0}, {1, 1, 1});
  AddWall({9, 0, 0}, {1, 1, 1});
  Get<ColliderComponent>(second).layer = 4;
  Get<ColliderComponent>(trigger).isTrigger = true;
  physics.Sync(world);
  const auto find = [&](const QueryFilter& filter) {
    std::vector<EntityID> found;
    physics.Overlap(world, {.dimensions = glm::vec3(3)}, {}, found, filter);
    return found;
  };
  EXPECT_THAT(find({}), ElementsAre(first, second));
  EXPECT_THAT(find({.includeTriggers = true}), ElementsAre(first, second, trigger));
  EXPECT_THAT(find({.layerMask = 1U << 4}), ElementsAre(second));
  EXPECT_THAT(find({.source = first}), ElementsAre(second));
  EXPECT_THAT(find({.ignored = second}), ElementsAre(first));
  EXPECT_THAT(find({.space = PhysicsSpace::TwoD}), testing::IsEmpty());
}

TEST_F(Queries, BulletMaskedForEnemiesPassesAPlayer) {
  Load(R"({"entities": [
    {"name": "Bullet", "components": {"CollisionMaskComponent": {"fromMask": 2}}},
    {"name": "Player", "components": {"Transform": {"position": [2, -1, 0]}, "CharacterControllerComponent": {},
                                      "CollisionMaskComponent": {"intoMask": 1}}},
    {"name": "Enemy", "components": {"Transform": {"position": [5, 0, 0]}, "ColliderComponent": {},
                                     "CollisionMaskComponent": {"intoMask": 2}}}]})");
  physics.Sync(world);
  const EntityID bullet = FindByName(world, "Bullet");
  const EntityID player = FindByName(world, "Player");
  EXPECT_EQ(physics.CastRay(world, kAlongX)->entity, player);
  EXPECT_EQ(physics.CastRay(world, kAlongX, {.source = bullet})->entity, FindByName(world, "Enemy"));
  EXPECT_FALSE(CanHit(world, bullet, player));
  EXPECT_TRUE(CanHit(world, player, bullet));
}

TEST_F(Queries, BadArgumentsAreRefused) {
  EXPECT_THAT([&] { (void)physics.CastRay(world, {{kNaN, 0, 0}}); }, ThrowsError("origin is not finite"));
  EXPECT_THAT([&] { (void)physics.CastRay(world, {{}, {0, 0, 0}}); }, ThrowsError("direction is zero"));
  EXPECT_THAT([&] { (void)physics.Sweep(world, {.dimensions = {-1, 1, 1}}, kAlongX); }, ThrowsError("size"));
}

TEST_F(Touches, ContactEntersStaysThroughSleepAndExits) {
  std::vector<ContactEvent> events;
  Record(events);
  const EntityID floor = AddFloor();
  const EntityID crate =
      AddBody({0, 1.5f, 0}, {.restitution = 0, .linearDamping = 0}, {.reportsContacts = true});
  AddBody({5, 1, 0});
  Tick(120);
  ASSERT_FALSE(physics.IsAwake(crate));
  EXPECT_THAT(PhasesWithoutRepeats(events), ElementsAre(TouchPhase::Enter, TouchPhase::Stay));
  EXPECT_EQ(std::pair(events[0].a, events[0].b), std::pair(floor, crate));
  EXPECT_TRUE(IsNear(events[0].normal, {0, 1, 0}, 1e-3f));
  EXPECT_TRUE(IsNear(events[0].point, {0, 0, 0}, 0.1f));
  EXPECT_NEAR(events[0].speed, 4.43, 0.2);

  events.clear();
  Tick();
  world.DestroyEntity(crate);
  Tick(5);
  EXPECT_THAT(PhasesWithoutRepeats(events), ElementsAre(TouchPhase::Stay, TouchPhase::Exit));
}

TEST_F(Touches, ContactNamesThePartThatTouches) {
  std::vector<ContactEvent> events;
  Record(events);
  AddFloor();
  const EntityID body = AddBody({0, 2, 0}, {.fixedRotation = true});
  const EntityID foot = world.Spawn(Transform{}, ColliderComponent{.reportsContacts = true});
  Attach(world, foot, body, {{0, -1, 0}});
  for (const float side : {-2.0f, 2.0f}) Attach(world, AddWall({}, {1, 1, 1}), body, {{side, -1, 0}});
  Tick(40);
  ASSERT_FALSE(events.empty());
  EXPECT_EQ(events[0].b, body);
  EXPECT_EQ(events[0].colliderB, foot);
}

TEST_F(Touches, TriggerReportsWithoutBlocking) {
  std::vector<OverlapEvent> events;
  Record(events);
  const EntityID gate = world.Spawn(Transform{}, ColliderComponent{.isTrigger = true});
  const EntityID ball = AddBody({0, 2, 0}, kUndamped);
  Tick(60);
  EXPECT_NEAR(Body(ball).linearVelocity.y, -9.81, 1e-3);
  EXPECT_THAT(PhasesWithoutRepeats(events),
              ElementsAre(TouchPhase::Enter, TouchPhase::Stay, TouchPhase::Exit));
  EXPECT_EQ(events[0], (OverlapEvent{TouchPhase::Enter, gate, ball}));
}

TEST_F(Touches, ThinTriggerNoticesAFastBody) {
  std::vector<OverlapEvent> events;
  Record(events);
  world.Spawn(Transform{{9, 0, 0}}, ColliderComponent{.dimensions = {0.05f, 9, 9}, .isTrigger = true});
  AddBody({}, {.linearVelocity = {400, 0, 0}});
  Tick(5);
  EXPECT_THAT(PhasesWithoutRepeats(events), ElementsAre(TouchPhase::Enter, TouchPhase::Exit));
}

TEST_F(Touches, TriggerNoticesSleepersAndCharactersButNotItsParent) {
  std::vector<OverlapEvent> events;
  AddFloor();
  const EntityID sleeper = AddBody({2, 0.5f, 0});
  const EntityID parent = AddBody({0, 0.5f, 0});
  const EntityID walker = world.Spawn(Transform{{-2, 0, 0}}, CharacterControllerComponent{});
  Tick(90);
  const EntityID aura =
      world.Spawn(Transform{}, ColliderComponent{.dimensions = glm::vec3(5), .isTrigger = true});
  Attach(world, aura, parent, {});
  Record(events);
  Tick(120);
  EXPECT_FALSE(physics.IsAwake(sleeper) || physics.IsAwake(parent));
  ASSERT_EQ(events.size(), 2U * 120);
  EXPECT_EQ(events[0], (OverlapEvent{TouchPhase::Enter, aura, sleeper}));
  EXPECT_EQ(events[1], (OverlapEvent{TouchPhase::Enter, aura, walker}));
  EXPECT_EQ(events.back().type, TouchPhase::Stay);
}

TEST_F(Queries, SpringArmShortensAtAWallAndEasesBack) {
  const EntityID hero = AddWall({}, {1, 1, 1});
  const EntityID camera = world.Spawn(Transform{}, SpringArmComponent{});
  Attach(world, camera, hero);
  const EntityID wall = AddWall({0, 0, 2.5f}, {10, 10, 1});
  Tick();
  EXPECT_TRUE(IsNear(At(camera), {0, 0, 1.8f}, 0.05f));
  At(wall).z = 1;
  Tick();
  EXPECT_NEAR(At(camera).z, 0.5, 1e-4);
  world.DestroyEntity(wall);
  Tick(6);
  EXPECT_NEAR(At(camera).z, 5 - 4.5 / 2.718, 0.01);
  Pose(hero).rotation.y = 90;
  Get<SpringArmComponent>(camera).pivotOffset.y = 1;
  Tick(90);
  EXPECT_TRUE(IsNear(At(camera), {5, 1, 0}, 0.01f));
}

TEST(CollisionSystem, Overlaps) {
  const auto spheres = Maths::Overlap(Maths::Sphere{}, Maths::Sphere{{1.5f, 0, 0}}).value();
  EXPECT_FLOAT_EQ(spheres.depth, 0.5f);
  EXPECT_EQ(spheres.normal, glm::vec3(1, 0, 0));
  EXPECT_FALSE(Maths::Overlap(Maths::Sphere{}, Maths::Sphere{{2.1f, 0, 0}}));

  const auto boxes = Maths::Overlap(Maths::Box{}, Maths::Box{{0.2f, -0.75f, 0}}).value();
  EXPECT_FLOAT_EQ(boxes.depth, 0.25f);
  EXPECT_EQ(boxes.normal, glm::vec3(0, -1, 0));
  EXPECT_FALSE(Maths::Overlap(Maths::Box{}, Maths::Box{{0, 0, 1.1f}}));

  EXPECT_FLOAT_EQ(Maths::Overlap(Maths::Box{}, Maths::Sphere{{0, 0.25f, 0}})->depth, 1.25f);
  EXPECT_EQ(Maths::Overlap(Maths::Sphere{{0, 1.25f, 0}}, Maths::Box{})->normal, glm::vec3(0, -1, 0));
  EXPECT_FALSE(Maths::Overlap(Maths::Box{}, Maths::Sphere{{1.3f, 1.3f, 0}}));
}

const Maths::Triangle kTriangle{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}};

TEST(CollisionSystem, ClosestPoints) {
  EXPECT_EQ(Maths::ClosestPoint(Maths::Sphere{}, {0, 4, 0}), glm::vec3(0, 1, 0));
  EXPECT_EQ(Maths::ClosestPoint(Maths::Box{}, {3, 0.25f, -3}), glm::vec3(0.5f, 0.25f, -0.5f));
  EXPECT_EQ(Maths::ClosestPoint(Maths::Plane{{0, 1, 0}, {0, 5, 0}}, {2, 7, 3}), glm::vec3(2, 1, 3));
  EXPECT_EQ(Maths::ClosestPoint(Maths::Segment{{}, {2, 0, 0}}, {5, 1, 0}), glm::vec3(2, 0, 0));
  EXPECT_EQ(Maths::ClosestPoint(kTriangle, {0.5f, 0.5f, 3}), glm::vec3(0.5f, 0.5f, 0));
  EXPECT_EQ(Maths::ClosestPoint(kTriangle, {2, 2, 1}), glm::vec3(1, 1, 0));
}

TEST(CollisionSystem, Rays) {
  const Ray ray{{0.25f, 0.25f, 5}, {0, 0, -3}};
  EXPECT_NEAR(Maths::CastRay(ray, Maths::Sphere{})->distance, 5 - std::sqrt(0.875), 1e-5);
  EXPECT_EQ(Maths::CastRay(ray, Maths::Box{})->point, glm::vec3(0.25f, 0.25f, 0.5f));
  EXPECT_EQ(Maths::CastRay(ray, Maths::Box{})->normal, glm::vec3(0, 0, 1));
  EXPECT_EQ(Maths::CastRay(ray, Maths::Plane{{}, {0, 0, -1}})->normal, glm::vec3(0, 0, 1));
  EXPECT_EQ(Maths::CastRay(ray, kTriangle)->distance, 5);
  EXPECT_EQ(Maths::CastRay({}, Maths::Box{})->distance, 0);

  EXPECT_FALSE(Maths::CastRay(ray, Maths::Sphere{{0, 0, 9}}));
  EXPECT_FALSE(Maths::CastRay(ray, Maths::Box{{0, 0, 9}}));
  EXPECT_FALSE(Maths::CastRay(ray, Maths::Plane{}));
  EXPECT_FALSE(Maths::CastRay({{1.5f, 1.5f, 5}}, kTriangle));
  EXPECT_FALSE(Maths::CastRay({ray.origin, ray.direction, 4}, Maths::Box{}));
}

TEST_F(Touches, BodiesInEachOthersTriggersStillSleep) {
  AddFloor();
  const std::array crates = {AddBody({0, 1, 0}), AddBody({2, 2, 0})};
  for (const EntityID crate : crates)
    Attach(world, world.Spawn(ColliderComponent{.dimensions = glm::vec3(9), .isTrigger = true}), crate, {});
  Tick(150);
  EXPECT_FALSE(physics.IsAwake(crates[0]) || physics.IsAwake(crates[1]));
}

}  // namespace
}  // namespace tumbler::test
