#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>

#include <tumbler/game/game.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/reflect/scene_file.hpp>

#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;

class Health : public testing::Test {
 public:
  Health() {
    systems.In(Phase::Late).AddSystem("Record", [this](EventReader<Damage> hurt, EventReader<Death> died) {
      blows.insert(blows.end(), hurt.begin(), hurt.end());
      deaths.insert(deaths.end(), died.begin(), died.end());
    });
  }

  void Tick() { systems.UpdateAll(world, 1.0f / 60); }
  HealthComponent& Of(EntityID entity) { return world.GetComponent<HealthComponent>(entity); }

  World world;
  SystemManager systems;
  LifecycleSystem* lifecycle = systems.AddSystem<LifecycleSystem>();
  EntityID hero = world.Spawn(NameComponent{"Hero"}, HealthComponent{});
  EntityID ogre = world.CreateEntity();
  std::vector<Damage> blows;
  std::vector<Death> deaths;
};

TEST_F(Health, EventsNameWhoCausedThemAndTheDeadAreKept) {
  EXPECT_EQ(ApplyDamage(world, hero, 30), 30);
  EXPECT_EQ(ApplyDamage(world, hero, 500, ogre), 70);
  EXPECT_EQ(ApplyDamage(world, hero, 5, hero), 0);
  Tick();
  Tick();
  EXPECT_THAT(blows, ElementsAre(Damage{hero, {}, 30}, Damage{hero, ogre, 70}));
  EXPECT_THAT(deaths, ElementsAre(Death{hero, ogre}));
  EXPECT_EQ(Of(hero).health, 0);
  EXPECT_TRUE(Of(hero).isDead);
}

TEST_F(Health, PlainWritesKillAndRevive) {
  const EntityID flagged = world.Spawn(HealthComponent{.isDead = true, .isInvulnerable = true});
  ApplyDamage(world, hero, 1, ogre);
  Of(hero).health = 0;
  Tick();
  EXPECT_THAT(deaths, testing::UnorderedElementsAre(Death{hero}, Death{flagged}));
  EXPECT_TRUE(Of(hero).isDead);

  deaths.clear();
  Of(hero).health = 10;
  Of(hero).isDead = false;
  Tick();
  EXPECT_THAT(deaths, testing::IsEmpty());
  Of(hero).isDead = true;
  Tick();
  EXPECT_THAT(deaths, ElementsAre(Death{hero}));
}

TEST_F(Health, InvulnerableMissingAndDestroyedTakeNothing) {
  Of(hero).isInvulnerable = true;
  EXPECT_EQ(ApplyDamage(world, hero, 10), 0);
  EXPECT_EQ(ApplyDamage(world, ogre, 10), 0);
  EXPECT_EQ(Of(hero).health, 100);
  world.DestroyEntity(hero);
  EXPECT_EQ(ApplyDamage(world, hero, 10), 0);
  Tick();
  EXPECT_THAT(blows, testing::IsEmpty());
}

TEST_F(Health, HealingIsCappedAndOnlyRevivalRaisesTheDead) {
  EXPECT_FALSE(Revive(world, hero));
  ApplyDamage(world, hero, 30);
  EXPECT_EQ(Heal(world, hero, 50), 30);
  ApplyDamage(world, hero, 100, ogre);
  EXPECT_EQ(Heal(world, hero, 50), 0);
  Tick();
  EXPECT_TRUE(Revive(world, hero, 0.25f));
  EXPECT_EQ(Of(hero).health, 25);
  EXPECT_FALSE(Of(hero).killer);
  ApplyDamage(world, hero, 25, hero);
  Tick();
  EXPECT_THAT(deaths, ElementsAre(Death{hero, ogre}, Death{hero, hero}));
}

TEST_F(Health, BadAmountsAreRefused) {
  constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT([&] { ApplyDamage(world, hero, -1); }, ThrowsError("ApplyDamage", "Hero"));
  EXPECT_THAT([&] { Heal(world, hero, kNaN); }, ThrowsError("Heal", "Hero"));
  EXPECT_THAT([&] { Revive(world, hero, 0); }, ThrowsError("Revive", "Hero"));
  EXPECT_EQ(Of(hero).health, 100);
}

TEST_F(Health, ThousandDeathsInAFrameEachCallBackOnce) {
  world.SpawnMany(1000, HealthComponent{.health = 0});
  int calls = 0;
  lifecycle->SetDeathCallback([&](EntityID entity) {
    ++calls;
    EXPECT_TRUE(world.DestroyEntity(entity));
  });
  Tick();
  EXPECT_EQ(calls, 1000);
  Tick();
  EXPECT_EQ(calls, 1000);
  EXPECT_EQ(deaths.size(), 1000U);
  EXPECT_EQ(world.GetEntityCount(), 2U);
}

TEST_F(Health, CallbackMayDestroyOthersOrThrow) {
  const std::vector<EntityID> dying = world.SpawnMany(3, HealthComponent{.health = 0});
  std::vector<EntityID> called;
  lifecycle->SetDeathCallback([&](EntityID entity) {
    called.push_back(entity);
    if (world.DestroyEntity(dying[1])) throw Error("once");
  });
  EXPECT_THROW(Tick(), Error);
  Tick();
  EXPECT_THAT(called, ElementsAre(dying[0], dying[2]));
}

TEST(GameplayModule, SceneGivesHealth) {
  Game game;
  World& world = game.GetWorld();
  const std::vector<EntityID> loaded = LoadSceneText(world, game.GetSchema(), R"({"entities": [
    {"components": {"HealthComponent": {"health": 20, "maxHealth": 40}}},
    {"components": {"HealthComponent": {"health": 0}}}]})");
  game.Tick();
  EXPECT_EQ(Heal(world, loaded[0], 100), 20);
  EXPECT_TRUE(world.GetComponent<HealthComponent>(loaded[1]).isDead);
}

}  // namespace
}  // namespace tumbler::test
