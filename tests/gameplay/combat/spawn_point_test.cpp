#include <tumbler/gameplay/spawn_point.hpp>

#include <tumbler/gameplay/condition.hpp>
#include <tumbler/physics/body_2d.hpp>
#include <tumbler/physics/character.hpp>

#include "battlefield.hpp"

namespace tumbler::test {
namespace {

class SpawnPoints : public Battlefield {
 public:
  SpawnPoints() {
    Load(R"({"prefabs": {"Imp": {"components": {"Transform": {"scale": [2, 2, 2]}, "HealthComponent": {}}},
                         "Sprite": {"components": {"RigidBody2D": {}, "Collider2D": {}}}}})");
  }

  EntityID PlacePoint(const std::string& name, float x, const std::string& fields) {
    return Place(name, {x, 0, 0}, std::string(R"("SpawnPointComponent": {)").append(fields).append("}"));
  }
};

TEST_F(SpawnPoints, SpawnLandsWithinAMetreOfTheBestWhichIsThenSkippedForFiveSeconds) {
  const EntityID second = PlacePoint("Second", 0, "");
  const EntityID best = PlacePoint("Best", 50, R"("priority": 1)");
  Get<Transform>("Best").rotation.y = 90;
  const Transform pose = world.GetComponent<Transform>(SpawnAt(world, "Imp"));
  EXPECT_TRUE(IsNear(pose.position, {50, 0, 0}, 1));
  EXPECT_EQ(pose.rotation.y, 90);
  EXPECT_EQ(pose.scale.x, 2);
  world.SetResource(GameplayPause{true});
  Tick(10);
  world.SetResource(GameplayPause{false});
  Tick(299);
  EXPECT_EQ(FindSpawnPoint(world), second);
  Tick();
  EXPECT_EQ(FindSpawnPoint(world), best);
}

TEST_F(SpawnPoints, TagTeamAndParkingNarrowTheChoice) {
  const EntityID red = PlacePoint("Red", 0, R"("teamID": 0, "priority": 2)");
  const EntityID blue = PlacePoint("Blue", 0, R"("teamID": 1, "priority": 2)");
  const EntityID cave = PlacePoint("Cave", 0, R"("spawnTag": "cave", "priority": -4)");
  EXPECT_EQ(FindSpawnPoint(world), red);
  EXPECT_EQ(FindSpawnPoint(world, {.team = 1}), blue);
  EXPECT_EQ(FindSpawnPoint(world, {.team = 2}), cave);
  EXPECT_EQ(FindSpawnPoint(world, {"cave", 0}), cave);
  EXPECT_TRUE(ConditionSystem::Test(world, conditions::CanSpawn{{"cave"}}, {}));
  world.AddComponent(cave, ActiveComponent{false});
  EXPECT_FALSE(ConditionSystem::Test(world, conditions::CanSpawn{{"cave"}}, {}));
}

TEST_F(SpawnPoints, ArrivalsSpreadEvenlyOverTheDiscOrAlongXInTwoDimensions) {
  PlacePoint("Wide", 0, R"("spawnRadius": 4, "respawnDelay": 0)");
  int inner = 0;
  for (int i = 0; i < 400; ++i) {
    const glm::vec3 at = PositionOf(SpawnAt(world, "Imp"));
    ASSERT_TRUE(at.y == 0 && glm::length(at) <= 4);
    inner += glm::length(at) < 2 ? 1 : 0;
  }
  EXPECT_NEAR(inner, 100, 30);
  EXPECT_EQ(PositionOf(SpawnAt(world, "Sprite")).z, 0);
}

TEST_F(SpawnPoints, FullPointOpensWhenAnArrivalDiesOrIsDestroyed) {
  PlacePoint("Nest", 0, R"("maxConcurrent": 2, "respawnDelay": 0)");
  const EntityID first = SpawnAt(world, "Imp");
  const EntityID second = SpawnAt(world, "Imp");
  EXPECT_FALSE(SpawnAt(world, "Imp"));
  EXPECT_TRUE(MoveToSpawnPoint(world, second));
  ApplyDamage(world, first, 100);
  world.DestroyEntity(second);
  RunActions(world, std::vector<Action>(3, actions::SpawnAt{"Imp"}), {});
  EXPECT_EQ(Count<HealthComponent>(), 3U);
}

TEST_F(SpawnPoints, RespawnWaitsForAFreePointThenMovesStopsAndRevives) {
  PlacePoint("Other", -9, R"("spawnTag": "base", "teamID": 2)");
  PlacePoint("Base", 20, R"("spawnTag": "base", "teamID": 1, "spawnRadius": 0, "respawnDelay": 1)");
  const EntityID hero = Place("Hero", {}, R"("CharacterControllerComponent": {}, "HealthComponent": {})");
  const EntityID ball = Place("Ball", {}, R"("RigidBody2D": {"linearVelocity": [9, 9]}, "Collider2D": {})");
  EXPECT_TRUE(Respawn(world, ball, {"base", 1}));
  EXPECT_EQ(Get<RigidBody2D>("Ball").linearVelocity, glm::vec2(0));
  ApplyDamage(world, hero, 100);
  RunActions(world, std::vector<Action>{actions::Respawn{{"base", 1}}}, {hero});
  Tick(59);
  EXPECT_EQ(HealthOf("Hero"), 0);
  Tick();
  EXPECT_EQ(HealthOf("Hero"), 100);
  EXPECT_TRUE(IsNear(PositionOf(hero), {20, 0, 0}, 0.01f));
  EXPECT_FALSE(world.HasComponent<AwaitingSpawnComponent>(hero));
}

TEST_F(SpawnPoints, LimpRagdollGetsUpAtThePoint) {
  PlacePoint("Base", 20, R"("spawnRadius": 0)");
  Place("Ground", {0, -0.5f, 0}, R"("ColliderComponent": {"dimensions": [99, 1, 99]})");
  Load(R"({"entities": [{"name": "Guard", "model": ")" TUMBLER_SOURCE_DIR R"(/examples/arena/art/guard.glb",
    "components": {"HealthComponent": {}, "RagdollComponent": {}, "CharacterControllerComponent": {}}}]})");
  const EntityID guard = Find("Guard");
  ApplyDamage(world, guard, 100);
  Tick(90);
  ASSERT_FALSE(world.HasComponent<CharacterControllerComponent>(guard));
  EXPECT_TRUE(Respawn(world, guard));
  Tick(90);
  EXPECT_TRUE(world.HasComponent<CharacterControllerComponent>(guard));
  EXPECT_TRUE(IsNear(PositionOf(guard), {20, 0, 0}, 0.5f));
}

TEST_F(SpawnPoints, MisspeltNamesAndBadNumbersAreRefusedOrReportedOnce) {
  const EntityID point = PlacePoint("Base", 0, R"("spawnTag": "base")");
  EXPECT_THAT([&] { PlacePoint("Bad", 0, R"("spawnRadius": -1)"); },
              ThrowsError("field.json:1:", "spawnRadius"));
  EXPECT_THAT([&] { Load(R"({"auras": {"A": {"effects": [{"SpawnAt": "Imps"}]}}})"); },
              ThrowsError("field.json:1:", "did you mean \"Imp\""));
  EXPECT_THAT([&] { SpawnAt(world, "Imps"); }, ThrowsError("no prefab \"Imps\""));
  EXPECT_THAT([&] { Respawn(world, point, {"bass"}); }, ThrowsError("no spawn point with the tag \"bass\""));
  Get<SpawnPointComponent>("Base").spawnRadius = kNotANumber;
  Tick(3);
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("\"Base\": spawnRadius")));
  EXPECT_FALSE(SpawnAt(world, "Imp"));
}

TEST(BareSpawnPoints, NeedNoTransformOrRandomResource) {
  World world;
  SystemManager systems;
  systems.AddSystem<SpawnPointSystem>();
  world.Spawn(SpawnPointComponent{});
  const EntityID waiting = world.Spawn(AwaitingSpawnComponent{});
  systems.UpdateAll(world, 0.1f);
  EXPECT_TRUE(IsNear(world.GetComponent<Transform>(waiting).position, {}, 1));
}

}  // namespace
}  // namespace tumbler::test
