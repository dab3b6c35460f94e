#include <tumbler/appearance/terrain.hpp>
#include <tumbler/gameplay/projectile.hpp>

#include "battlefield.hpp"
#include "support/determinism.hpp"

namespace tumbler::test {
namespace {

constexpr const char* kPockmarks = TUMBLER_SOURCE_DIR "/tests/gameplay/combat/scenes/pockmarks.json";

class Impacts : public Battlefield {
 public:
  /// From the origin along -Z.
  void Shoot(const ProjectileImpactComponent& impact = {}, ProjectileComponent shot = {}) {
    shot.movementType = ProjectileComponent::MovementType::Hitscan;
    world.Spawn(NameComponent{"Bullet"}, Transform{}, shot, impact);
    Tick();
  }

  template <class T>
  EntityID First() {
    for (const EntityID entity : world.GetEntitiesWith<T>()) return entity;
    return {};
  }
  Transform& PoseOf(EntityID entity) { return world.GetComponent<Transform>(entity); }
};

TEST_F(Impacts, DecalFacesIntoTheSurfaceAndSparksOutOfItUntilEachIsDone) {
  const EntityID wall = Place("Wall", {0, 0, -5}, R"("ColliderComponent": {"dimensions": [9, 9, 0.002]})");
  PoseOf(wall).rotation = {20, 30, 0};
  Shoot();
  const glm::vec3 normal = -PoseOf(wall).GetForward();
  const EntityID mark = First<DecalComponent>();
  const EntityID sparks = First<ParticleEmitterComponent>();
  EXPECT_TRUE(IsNear(PoseOf(mark).position, {0, 0, -5}, 0.01f));
  EXPECT_TRUE(IsNear(PoseOf(mark).GetForward(), -normal, 1e-3f));
  EXPECT_TRUE(IsNear(PoseOf(sparks).position, {0, 0, -5}, 0.01f));
  EXPECT_TRUE(IsNear(PoseOf(sparks).GetUp(), normal, 1e-3f));
  EXPECT_FALSE(world.HasComponent<Parent>(mark));
  Tick(40);
  EXPECT_FALSE(world.IsAlive(sparks));
  EXPECT_TRUE(world.IsAlive(mark));
  Tick(1760);
  EXPECT_EQ(world.GetEntityCount(), 1U);
}

TEST_F(Impacts, TerrainIsMarkedAtItsHeight) {
  world.Spawn(Transform{{0, -9, 0}},
              TerrainComponent{.resolution = 65, .edits = {{.radius = 50, .height = 4}}});
  Shoot({}, {.direction = {1, -1, 0}});
  EXPECT_TRUE(IsNear(PoseOf(First<DecalComponent>()).position, {5, -5, 0}, 0.01f));
  EXPECT_TRUE(IsNear(PoseOf(First<DecalComponent>()).GetForward(), {0, -1, 0}, 1e-3f));
}

TEST_F(Impacts, DecalMovesAndGoesWithABodyAtItsOwnSize) {
  const EntityID crate =
      Place("Crate", {0, 0, -5}, R"("ColliderComponent": {}, "RigidBodyComponent": {"gravityScale": 0})");
  PoseOf(crate).scale = {4, 2, 1};
  Shoot();
  Tick(30);
  const EntityID mark = First<DecalComponent>();
  ASSERT_LT(PositionOf(crate).z, -5.5);
  EXPECT_TRUE(IsNear(PositionOf(mark), PositionOf(crate) + glm::vec3(0, 0, 0.5f), 0.01f));
  EXPECT_TRUE(IsNear(PoseOf(mark).scale, glm::vec3(1), 1e-3f));
  world.DestroyEntity(crate);
  EXPECT_FALSE(world.IsAlive(mark));
}

TEST_F(Impacts, EachThingPiercedGetsSparksAndAllButCharactersADecal) {
  PlaceDummy("Dummy", {0, 0, -3});
  Place("Guard", {0, -1, -6}, R"("CharacterControllerComponent": {})");
  Place("Wall", {0, 0, -9}, R"("ColliderComponent": {})");
  Shoot({}, {.impactBehavior = ProjectileComponent::ImpactBehavior::Pierce});
  EXPECT_EQ(Count<ParticleEmitterComponent>(), 3U);
  EXPECT_EQ(Count<DecalComponent>(), 2U);
}

TEST_F(Impacts, OnlyWhatIsAskedForIsLeft) {
  Place("Wall", {0, 0, -5}, R"("ColliderComponent": {})");
  world.Spawn(Transform{}, ProjectileComponent{});
  Tick(10);
  EXPECT_EQ(world.GetEntityCount(), 1U);
  Shoot({.leavesDecal = false});
  Shoot({.leavesSparks = false});
  EXPECT_EQ(Count<ParticleEmitterComponent>(), 1U);
  EXPECT_EQ(Count<DecalComponent>(), 1U);
}

TEST_F(Impacts, PartOfAnObjectKeepsTheOtherDefaults) {
  Place("Shell", {},
        R"("ProjectileImpactComponent": {"decal": {"size": [1, 1, 1]}, "sparks": {"spread": 5}})");
  const auto& impact = Get<ProjectileImpactComponent>("Shell");
  EXPECT_EQ(impact.decal.size, glm::vec3(1));
  EXPECT_EQ(impact.decal.category, "Impact");
  EXPECT_EQ(impact.sparks.bursts.size(), 1U);
}

TEST_F(Impacts, WhatWouldNeverEndIsRefusedWithTheProjectilesName) {
  EXPECT_THAT([&] { Place("Shell", {}, R"("ProjectileImpactComponent": {"sparks": {"duration": 0}})"); },
              ThrowsError("field.json:1:", "\"Shell\"", "need a duration"));
  PlaceDummy("Dummy", {0, 0, -3});
  Shoot({.decal = {.lifetime = -1}});
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("\"Bullet\": the decal's lifetime")));
  EXPECT_EQ(Count<DecalComponent>(), 0U);
  EXPECT_EQ(HealthOf("Dummy"), 75);
}

TEST_F(Impacts, PockmarksFillTheirPool) {
  game.LoadScene(kPockmarks);
  Tick(150);
  int pooled = 0;  // Those of the last tick join the pool at the next.
  world.GetEntitiesWith<DecalComponent>().each(
      [&](const DecalComponent& mark) { pooled += mark.age > 0 ? 1 : 0; });
  EXPECT_EQ(pooled, 20);
}

TEST(CombatDeterminism, Pockmarks) { EXPECT_TRUE(IsDeterministic(kPockmarks, 180)); }

}  // namespace
}  // namespace tumbler::test
