#include <tumbler/gameplay/projectile.hpp>

#include <tumbler/animation/ragdoll.hpp>
#include <tumbler/gameplay/explosion.hpp>
#include <tumbler/physics/body_2d.hpp>
#include <tumbler/physics/forces.hpp>
#include <tumbler/scene/random.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "battlefield.hpp"

namespace tumbler::test {
namespace {

using Impact = ProjectileComponent::ImpactBehavior;
constexpr auto kHitscan = ProjectileComponent::MovementType::Hitscan;

static_assert(std::is_trivially_copyable_v<ProjectileComponent>);

class Projectiles : public Battlefield {
 public:
  Projectiles() { Take<ProjectileHit>(); }

  EntityID Fire(const ProjectileComponent& shot, const glm::vec3& from = {}) {
    return world.Spawn(Transform{from}, shot);
  }
  ProjectileComponent& Of(EntityID shot) { return world.GetComponent<ProjectileComponent>(shot); }
  void LayGround() {
    Place("Ground", {0, -0.5f, 0}, R"("ColliderComponent": {"dimensions": [400, 1, 400]})");
  }
};

TEST_F(Projectiles, TwentyMetresASecondAtFortyFiveDegreesLandsWhereItShould) {
  LayGround();
  const EntityID shot = Fire({.direction = {1, 1, 0}, .speed = 20}, {0, 0.001f, 0});
  Tick(170);
  EXPECT_TRUE(IsNear(world.GetComponent<Transform>(shot).GetForward(), Of(shot).direction, 1e-4f));
  Tick(10);
  const auto hits = Take<ProjectileHit>();
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_TRUE(IsNear(hits[0].point, {400 / 9.81f, 0, 0}, 0.01f));
  EXPECT_FALSE(world.IsAlive(shot));
}

TEST_F(Projectiles, FiveHundredMetresASecondHitsAThinWallAndSaysWhere) {
  const EntityID owner = world.CreateEntity();
  const EntityID wall = Place("Wall", {0, 0, -30}, R"("ColliderComponent": {"dimensions": [4, 4, 0.05]},
                                                      "TagComponent": {"tag": "Glass"})");
  const EntityID shot = Fire({.owner = owner, .speed = 500, .gravityScale = 0});
  Tick(5);
  const auto hits = Take<ProjectileHit>();
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].projectile, shot);
  EXPECT_TRUE(IsNear(hits[0].point, {0, 0, -29.975f}, 1e-3f));
  EXPECT_TRUE(IsNear(hits[0].normal, {0, 0, 1}, 1e-5f));
  EXPECT_EQ(triggers::Shot::GetKey(hits[0]), "Glass");
  EXPECT_EQ(triggers::Shot::Match(hits[0]), (Scope{wall, owner}));
}

TEST_F(Projectiles, PrefabFliesForwardPastItsOwnerAndItsPartsAndCreditsIt) {
  Load(R"({"prefabs": {"Bullet": {"components": {"Transform": {}}}}, "entities": [
    {"name": "Hero", "components": {"Transform": {"position": [0, -1, 0]}, "HealthComponent": {},
                                    "CharacterControllerComponent": {}}},
    {"parent": "Hero", "components": {"Transform": {"position": [1, 1, 0]}, "ColliderComponent": {}}}]})");
  const EntityID foe =
      Place("Foe", {5, -1, 0}, R"("CharacterControllerComponent": {}, "HealthComponent": {})");
  Take<Damage>();
  world.Instantiate("Bullet", Transform{.rotation = {0, -90, 0}}, ProjectileComponent{.owner = Find("Hero")});
  Tick(4);
  EXPECT_THAT(Take<Damage>(), ElementsAre(Damage{foe, Find("Hero"), 25}));
}

TEST_F(Projectiles, GravityIsTheWorldsTimesItsOwnScale) {
  world.SetResource(PhysicsSettings{{2, 0, 0}});
  const EntityID shot = Fire({.speed = 10, .gravityScale = 3});
  const EntityID dropped = Fire({.speed = 0});
  Tick(60);
  EXPECT_TRUE(IsNear(PositionOf(shot), {3, 0, -10}, 1e-3f));
  EXPECT_TRUE(IsNear(PositionOf(dropped), {1, 0, 0}, 1e-3f));
}

TEST_F(Projectiles, FacesTheWayItFliesInEveryDirection) {
  Random random;
  std::vector<glm::vec3> directions = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
  while (directions.size() < 200) directions.push_back(random.Direction());
  for (const glm::vec3& direction : directions) Fire({.direction = 3.0f * direction, .gravityScale = 0});
  Tick();
  std::size_t index = 0;
  for (const auto [entity, pose] : world.GetEntitiesWith<Transform>().each())
    EXPECT_TRUE(IsNear(pose.GetForward(), directions.at(index++), 1e-4f));
  EXPECT_EQ(index, directions.size());
}

TEST_F(Projectiles, HitscanHitsWithinItsRangeInOneTick) {
  PlaceDummy("Far", {0, 0, -400});
  Fire({.movementType = kHitscan, .damage = 7});
  Fire({.movementType = kHitscan, .maxRange = 399});
  Tick();
  EXPECT_EQ(HealthOf("Far"), 93);
  EXPECT_EQ(Count<ProjectileComponent>(), 0U);
}

TEST_F(Projectiles, MaskedForEnemiesItPassesAPlayerAndItsChildCollider) {
  PlaceDummy("Player", {0, 0, -3}, R"("CollisionMaskComponent": {"intoMask": 1})");
  Attach(world, Place("Shield", {0, 0, -1.5f}, R"("ColliderComponent": {})"), Find("Player"));
  PlaceDummy("Enemy", {0, 0, -6}, R"("CollisionMaskComponent": {"intoMask": 2})");
  world.AddComponent(Fire({.movementType = kHitscan}), CollisionMaskComponent{.fromMask = 2});
  Tick();
  EXPECT_EQ(HealthOf("Player"), 100);
  EXPECT_EQ(HealthOf("Enemy"), 75);
}

TEST_F(Projectiles, PiercingHurtsEachOnceHoweverSlowAndHoweverTheyOverlap) {
  for (const float speed : {1.0f, 400.0f}) {
    world.Clear();
    PlaceDummy("A", {0, 0, -2});
    PlaceDummy("B", {0, 0, -2});
    PlaceDummy("C", {0, 0, -2.3f});
    PlaceDummy("D", {0, 0, -4});
    Attach(world, Place("Tail", {0, 0, -5.2f}, R"("ColliderComponent": {})"), Find("D"));
    PlaceDummy("E", {0, 0, -7});
    PlaceDummy("Behind", {0, 0, -8.5f});
    Fire({.impactBehavior = Impact::Pierce, .speed = speed, .gravityScale = 0, .maxHits = 5});
    Tick(550);
    for (const char* name : {"A", "B", "C", "D", "E"}) EXPECT_EQ(HealthOf(name), 75) << name << speed;
    EXPECT_EQ(HealthOf("Behind"), 100);
  }
}

TEST_F(Projectiles, BounceMirrorsItsPathAndKeepsAShareOfItsSpeed) {
  LayGround();
  const EntityID shot = Fire({.direction = {1, -1, 0},
                              .impactBehavior = Impact::Bounce,
                              .speed = 10 * std::sqrt(2.0f),
                              .gravityScale = 0,
                              .bounciness = 0.5f},
                             {0, 1.05f, 0});
  Tick(60);
  EXPECT_TRUE(IsNear(PositionOf(shot), {1.05f + 4.475f, 4.475f, 0}, 0.01f));
  EXPECT_EQ(Of(shot).hits, 1);
}

TEST_F(Projectiles, GrenadeComesToRestAndExplodesWhenItsTimeIsUp) {
  LayGround();
  PlaceDummy("Near", {2.5f, 0.5f, 0});
  const EntityID shot = Fire(
      {.impactBehavior = Impact::Bounce, .speed = 0, .damage = 80, .explosionRadius = 4, .maxLifetime = 5},
      {0, 2, 0});
  Tick(299);
  EXPECT_EQ(Of(shot).state, ProjectileComponent::State::Stuck);
  EXPECT_LT(Of(shot).hits, 10);
  EXPECT_EQ(HealthOf("Near"), 100);
  Tick();
  EXPECT_NEAR(HealthOf("Near"), 60, 0.01f);
}

TEST_F(Projectiles, HitscanBetweenTwoMirrorsEnds) {
  Place("Front", {0, 0, -1}, R"("ColliderComponent": {})");
  Place("Back", {0, 0, 1}, R"("ColliderComponent": {})");
  const EntityID shot = Fire({.movementType = kHitscan, .impactBehavior = Impact::Bounce, .maxRange = 1e6f});
  Tick();
  EXPECT_EQ(Take<ProjectileHit>().size(), 64U);
  EXPECT_FALSE(world.IsAlive(shot));
}

TEST_F(Projectiles, StuckOneRidesOnWhatItHitUntilItIsSetOff) {
  const EntityID host = PlaceDummy("Host", {0, 0, -3});
  const EntityID shot = Fire({.impactBehavior = Impact::Stick, .gravityScale = 0, .explosionRadius = 1});
  Tick(3);
  PositionOf(host).x = 10;
  Tick(3);
  EXPECT_TRUE(IsNear(PositionOf(shot), {10, 0, -2.5f}, 1e-3f));
  EXPECT_EQ(HealthOf("Host"), 100);
  Of(shot).state = ProjectileComponent::State::Ending;
  Tick();
  EXPECT_EQ(HealthOf("Host"), 75);
  EXPECT_FALSE(world.IsAlive(shot));
}

TEST_F(Projectiles, HitsAndPushesBodiesOfBothSpaces) {
  Place("Solid", {0, 0, -3}, R"("ColliderComponent": {},
                                "RigidBodyComponent": {"mass": 2, "gravityScale": 0, "linearDamping": 0})");
  Place("Flat", {4, 0, 50}, R"("Collider2D": {}, "RigidBody2D": {"gravityScale": 0}, "HealthComponent": {})");
  Fire({.movementType = kHitscan, .impulse = 6});
  Fire({.direction = {3, 0, 4}, .movementType = kHitscan, .impulse = 5});
  Tick(2);
  EXPECT_TRUE(IsNear(Get<RigidBodyComponent>("Solid").linearVelocity, {0, 0, -3}, 1e-3f));
  EXPECT_NEAR(Get<RigidBody2D>("Flat").linearVelocity.x, 3, 1e-3f);
  EXPECT_EQ(HealthOf("Flat"), 75);
  EXPECT_TRUE(IsNear(Take<ProjectileHit>().at(1).point, {3.5f, 0, 3.5f * 4 / 3}, 1e-3f));
}

TEST_F(Projectiles, RagdollLimbHurtsItsOwnerAndIsNotHitByItsOwnersShot) {
  const std::string model = TUMBLER_SOURCE_DIR "/examples/arena/art/guard.glb";
  Load(R"({"entities": [{"name": "Guard", "model": ")" + model +
       R"(", "components": {"HealthComponent": {}, "RagdollComponent": {"mode": "Blended"},
                           "AnimationController": {}}}]})");
  Tick(3);
  const glm::vec3 from = PositionOf(Get<RagdollComponent>("Guard").limbs.at(0)) + glm::vec3(0, 0, 5);
  Fire({.owner = Find("Guard"), .movementType = kHitscan}, from);
  Fire({.movementType = kHitscan, .impactBehavior = Impact::Pierce}, from);
  Tick();
  const auto hits = Take<ProjectileHit>();
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_TRUE(world.HasComponent<RagdollLimb>(hits[0].collider));
  EXPECT_EQ(HealthOf("Guard"), 75);
}

TEST_F(Projectiles, ExplosionFallsOffHurtsEachOncePushesBodiesAndSparesTheOwner) {
  const EntityID owner = PlaceDummy("Owner", {0, 0, 0});
  PlaceDummy("Direct", {0, 0, -2.5f});
  Attach(world, Place("Arm", {0, -1, -2}, R"("ColliderComponent": {})"), Find("Direct"));
  PlaceDummy("Half", {2.5f, 0, -2});
  Place("Ghost", {0, 3, -2}, R"("HealthComponent": {})");
  PlaceDummy("Outside", {4.6f, 0, -2});
  Place("Ball", {-1.5f, 0, -2}, R"("ColliderComponent": {"shapeType": "Sphere"},
                                   "RigidBodyComponent": {"gravityScale": 0, "linearDamping": 0})");
  Take<Explosion>();
  Fire({.owner = owner, .movementType = kHitscan, .damage = 80, .explosionRadius = 4, .impulse = 8});
  Tick(2);
  EXPECT_EQ(HealthOf("Direct"), 20);
  EXPECT_NEAR(HealthOf("Half"), 60, 0.01f);
  EXPECT_NEAR(HealthOf("Ghost"), 80, 0.01f);
  EXPECT_EQ(HealthOf("Outside"), 100);
  EXPECT_EQ(HealthOf("Owner"), 100);
  EXPECT_TRUE(IsNear(Get<RigidBodyComponent>("Ball").linearVelocity, {-6, 0, 0}, 0.01f));
  EXPECT_EQ(Take<Explosion>().at(0).source, owner);
}

TEST_F(Projectiles, ExplodeActionReachesTheNearEndOfALongWallAndPlanarBodies) {
  const EntityID barrel = PlaceDummy("Barrel", {0, 0, 0});
  Place("Wall", {51, 0, 0}, R"("ColliderComponent": {"dimensions": [100, 1, 1]}, "HealthComponent": {})");
  Place("Flat", {-2.5f, 0, 30}, R"("Collider2D": {}, "HealthComponent": {})");
  RunActions(world, std::vector<Action>{actions::Explode{4, 40}}, {barrel});
  EXPECT_NEAR(HealthOf("Wall"), 70, 0.01f);
  EXPECT_NEAR(HealthOf("Flat"), 80, 0.01f);
  EXPECT_EQ(HealthOf("Barrel"), 100);
  EXPECT_THAT([&] { Explode(world, {.radius = -1}); }, ThrowsError("radius"));
}

TEST_F(Projectiles, EffectsRunOnVictimsThatPassAndMayDestroyEverything) {
  Place("Hero", {}, "");
  PlaceDummy("Weak", {0, 0, -2});
  Get<HealthComponent>("Weak").health = 40;
  Place("Wall", {0, 0, -4}, R"("ColliderComponent": {})");
  PlaceDummy("Strong", {0, 0, -6});
  const ProjectileComponent shot{Find("Hero"), {}, kHitscan, Impact::Pierce};
  world.AddComponent(Fire(shot), ProjectileEffectsComponent{{Note{"hit"}}, {conditions::HealthBelow{}}});
  Tick();
  EXPECT_THAT(TakeNotes(), ElementsAre("hit Weak Hero"));
  for (int i = 0; i < 3; ++i) world.AddComponent(Fire(shot), ProjectileEffectsComponent{{Wipe{}}});
  Tick();
  EXPECT_EQ(world.GetEntityCount(), 0U);
}

TEST_F(Projectiles, WaitsWhilePausedOrParkedAndCarriesOnAcrossAnOriginShift) {
  PlaceDummy("Target", {0, 0, -10});
  const EntityID shot = Fire({.speed = 60, .gravityScale = 0});
  world.SetResource(GameplayPause{true});
  Tick(3);
  world.SetResource(GameplayPause{false});
  world.AddComponent(shot, ActiveComponent{false});
  Tick(3);
  EXPECT_EQ(Of(shot).age, 0);
  world.RemoveComponent<ActiveComponent>(shot);
  Tick(9);
  ShiftOrigin(world, {1000, 0, 0});
  game.GetSystems().GetSystem("ProjectileSystem")->Update(world, 1.0f / 60);  // Before physics has heard.
  EXPECT_TRUE(IsNear(Take<ProjectileHit>().at(0).point, {-1000, 0, -9.5f}, 1e-3f));
}

TEST_F(Projectiles, BadWriteIsReportedOnceAndTheRestFlyOn) {
  const EntityID bad = Fire({.speed = kNotANumber});
  const EntityID good = Fire({.speed = 60, .gravityScale = 0});
  Tick(3);
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("speed")));
  EXPECT_NEAR(PositionOf(good).z, -3, 1e-4f);
  Of(bad).speed = 60;
  Tick();
  EXPECT_NEAR(PositionOf(bad).z, -1, 1e-4f);
  EXPECT_THAT([&] { Place("Bad", {}, "\n\"ProjectileComponent\": {\"damage\": -1}"); },
              ThrowsError("field.json:2:", "damage"));
}

TEST(BareProjectiles, ExpireByRangeOrLifetimeAndCallBackOnce) {
  World world;
  SystemManager systems;
  auto* system = systems.AddSystem<ProjectileSystem>();
  const EntityID ranged = world.Spawn(Transform{}, ProjectileComponent{.gravityScale = 0, .maxRange = 25});
  const EntityID timed = world.Spawn(ProjectileComponent{.speed = 1, .maxLifetime = 0.5f});
  std::vector<EntityID> expired;
  system->SetExpiredCallback([&](EntityID entity) { expired.push_back(entity); });
  for (int i = 0; i < 4; ++i) systems.UpdateAll(world, 0.1f);
  EXPECT_THAT(expired, ElementsAre(ranged));
  for (int i = 0; i < 4; ++i) systems.UpdateAll(world, 0.1f);
  EXPECT_THAT(expired, ElementsAre(ranged, timed));
  EXPECT_EQ(world.GetComponent<Transform>(ranged).position, glm::vec3(0, 0, -25));
  EXPECT_STREQ(system->GetName(), "ProjectileSystem");
}

TEST(BareProjectiles, CallbackMayDestroyAnyOfThem) {
  World world;
  ProjectileSystem system;
  const auto shots = world.SpawnMany(1000, Transform{}, ProjectileComponent{.maxLifetime = 0});
  std::size_t calls = 0;
  system.SetExpiredCallback([&](EntityID entity) {
    world.DestroyEntity(entity);
    world.DestroyEntity(shots[shots.size() - ++calls]);
  });
  system.Update(world, 0.1f);
  EXPECT_EQ(calls, 500U);
  EXPECT_EQ(world.GetEntityCount(), 0U);
}

}  // namespace
}  // namespace tumbler::test
