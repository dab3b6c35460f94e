// Combat and rules together.

#include "fixture.hpp"

namespace tumbler::test {
namespace {

class Fight : public GameplayTest {
 public:
  Fight() {
    Load(R"({"abilities": {"Zap": {"cooldown": 0, "effects": [{"Hurt": 10}]},
                           "Burst": {"target": "Area", "effects": [{"Hurt": 7}]},
                           "Mend": {"target": "Self", "castTime": 0.5, "isInterruptedByDamage": true, "effects": [{"Heal": 50}]}},
             "auras": {"Burn": {"duration": 9, "effects": [{"Hurt": 1}]}, "Mute": {"onStart": [{"Add": "mutings"}]},
                       "Volatile": {"duration": 0, "procs": [{"ability": "Burst", "on": "Death"}]}}})");
  }

  float& FoesHealth() { return Get<HealthComponent>(foe).health; }

  EntityID foe =
      world.Spawn(TagComponent{"Foe"}, Transform{{0, 0, -5}}, ColliderComponent{}, HealthComponent{});
};

TEST_F(Fight, ADeathProcGoesOffBeforeARuleDestroysTheCorpse) {
  Load(R"({"rules": {"r": {"trigger": {"Died": "Foe"}, "actions": [{"Destroy": {}}]}}})");
  Do(R"([{"ApplyAura": "Volatile"}, {"Hurt": 100}])", {foe});
  Tick();
  EXPECT_FALSE(world.IsAlive(foe));
  EXPECT_EQ(Health(), 93);
}

TEST_F(Fight, OneWhoIsRevivedAtOnceIsRidOfTimedAuras) {
  Load(R"({"rules": {"r": {"trigger": {"Died": "Player"}, "actions": [{"Revive": {}}]}}})");
  Do(R"([{"ApplyAura": "Burn"}, {"Hurt": 100}])");
  Tick(200);
  EXPECT_EQ(Health(), 100);
}

TEST_F(Fight, ACastIsAimedUnlessTheOtherPartyCanBeHurt) {
  Tick();
  const EntityID ally = world.Spawn(Transform{{3, 0, 0}}, HealthComponent{});
  for (const EntityID other : {hero, world.Spawn(Transform{}), ally})
    Do(R"([{"Cast": "Zap"}])", {hero, other});
  Do(R"([{"Cast": {"ability": "Zap", "isAimed": true}}])", {hero, ally});
  EXPECT_EQ(std::tuple(Health(), FoesHealth(), Get<HealthComponent>(ally).health), std::tuple(100, 70, 90));
}

TEST_F(Fight, ABlowDoesNotInterruptTheCastThatAnswersIt) {
  Do(R"([{"Hurt": 60}, {"Cast": "Mend"}])");
  Tick(40);
  EXPECT_EQ(Health(), 90);
}

TEST_F(Fight, AnAuraFromASceneStartsOnce) {
  world.AddComponent(hero, AurasComponent{{{"Mute"}}});
  Tick(3);
  EXPECT_EQ(Var("mutings"), 1);
}

TEST_F(Fight, AStuckBombGoesWithItsHostAndOutlivesIt) {
  const EntityID bomb = world.Spawn(
      Transform{}, ProjectileComponent{.impactBehavior = ProjectileComponent::ImpactBehavior::Stick,
                                       .gravityScale = 0,
                                       .explosionRadius = 9,
                                       .maxLifetime = 1});
  Tick(10);
  At(foe).z = -2;
  Tick();
  EXPECT_TRUE(IsNear(At(bomb), {0, 0, -1.5f}, 0.01f));
  world.DestroyEntity(foe);
  Tick(60);
  EXPECT_LT(Health(), 85);
}

TEST_F(Fight, OneOwnersShotsPassEachOther) {
  world.SpawnMany(3, Transform{}, ColliderComponent{.dimensions = glm::vec3(0.1f)},
                  ProjectileComponent{.owner = hero, .gravityScale = 0, .damage = 10});
  Tick(10);
  EXPECT_EQ(FoesHealth(), 70);
}

}  // namespace
}  // namespace tumbler::test
