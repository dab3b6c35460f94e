#include <tumbler/gameplay/destruction.hpp>

#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/gameplay/projectile.hpp>
#include <tumbler/physics/body_2d.hpp>

#include "battlefield.hpp"

namespace tumbler::test {
namespace {

class Destruction : public Battlefield {
 public:
  Destruction() {
    Load(R"({"materials": {"wood": {"albedo": [0.8, 0.4, 0.2, 1]}, "split": {}, "ash": {}},
             "fracturePatterns": {"Planks": {"cells": [1, 6, 1], "speed": 0}, "Dust": {"cells": [5, 5, 5]},
               "Odd": {"speed": 10, "pieces": [{"position": [0.5, 0, 0], "size": [0.25, 0.5, 1],
                                                "mesh": "sphere", "material": "ash"}]}}})");
    Take<Broken>();
    Take<DamageStageChanged>();
  }

  EntityID PlaceCrate(const std::string& fields, const glm::vec3& at = {},
                      const std::string& name = "Crate") {
    return Place(name, at,
                 std::string(R"("ColliderComponent": {"layer": 3}, "TagComponent": {"tag": "Box"},
                   "MeshRenderer": {"mesh": "cube", "material": "wood"}, "DestructibleComponent": {)")
                     .append(fields)
                     .append("}"));
  }
  std::string_view MaterialOf(EntityID entity) {
    return game.GetAssets().GetMaterialNames()->GetName(
        world.GetComponent<MeshRenderer>(entity).materialIndex);
  }
  std::string_view MeshOf(EntityID entity) {
    return game.GetAssets().GetMeshNames()->GetName(world.GetComponent<MeshRenderer>(entity).meshIndex);
  }
  EntityID GetPiece() { return world.GetEntitiesWith<DebrisComponent>().First(); }

  EntityID hero = world.CreateEntity("Hero");
};

TEST_F(Destruction, HitOfFourDoesNothingAndAHundredScattersSixBodiesForTenSeconds) {
  const EntityID crate =
      PlaceCrate(R"("fracturePattern": "Planks", "onBreak": [{"Note": "broke"}])", {1, 2, 3});
  EXPECT_EQ(ApplyDamage(world, crate, 4, hero), 0);
  EXPECT_EQ(ApplyDamage(world, crate, 100, hero), 100);
  Tick();
  EXPECT_FALSE(world.IsAlive(crate));
  EXPECT_THAT(TakeNotes(), ElementsAre("broke Crate Hero"));
  const auto broken = Take<Broken>();
  ASSERT_THAT(broken, ElementsAre(Broken{crate, hero, "Box", {1, 2, 3}}));
  EXPECT_EQ(triggers::Broken::Match(broken[0]), (Scope{crate, hero}));
  EXPECT_EQ(triggers::Broken::GetKey(broken[0]), "Box");
  Tick(599);
  EXPECT_EQ(game.GetPhysics().GetBodyCount(), 6U);
  EXPECT_EQ(Count<DebrisComponent>(), 6U);
  Tick();
  EXPECT_EQ(world.GetEntityCount(), 1U);
}

TEST_F(Destruction, DefaultPiecesFillTheBoxLookLikeItAndCarryItsMassAndMotion) {
  const EntityID crate = PlaceCrate(R"("health": 0)");
  Get<Transform>("Crate") = {{0, 5, 0}, {0, 90, 0}, {1, 2, 6}};
  world.AddComponent(crate, RigidBodyComponent{.mass = 12, .linearVelocity = {0, 0, 50}, .gravityScale = 0});
  DestructionSystem().Update(world, 0);
  ASSERT_EQ(Count<DebrisComponent>(), 6U);
  for (const EntityID piece : world.GetEntitiesWith<DebrisComponent>()) {
    const auto& body = world.GetComponent<RigidBodyComponent>(piece);
    const glm::vec3 offset = PositionOf(piece) - glm::vec3(0, 5, 0);
    EXPECT_TRUE(IsNear(world.GetComponent<Transform>(piece).scale, {1, 1, 2}, 1e-5f));
    EXPECT_TRUE(IsNear(glm::abs(offset), {std::abs(offset.x) > 1 ? 2 : 0, 0.5f, 0}, 1e-4f));
    EXPECT_TRUE(IsNear(body.linearVelocity, glm::vec3(0, 0, 50) + 3.0f * glm::normalize(offset), 1.5f));
    EXPECT_NEAR(body.mass, 2, 1e-5f);
    EXPECT_EQ(body.gravityScale, 0);
    EXPECT_EQ(world.GetComponent<ColliderComponent>(piece).layer, 3U);
    EXPECT_EQ(MaterialOf(piece), "wood");
  }
}

TEST_F(Destruction, PatternsPiecesHaveTheirOwnPlaceSizeLookAndSpeed) {
  PlaceCrate(R"("health": 0, "fracturePattern": "Odd", "debrisLifetime": 0.5)");
  Tick();
  EXPECT_EQ(world.GetComponent<Transform>(GetPiece()), (Transform{{0.5f, 0, 0}, {}, {0.25f, 0.5f, 1}}));
  EXPECT_EQ(MeshOf(GetPiece()), "sphere");
  EXPECT_EQ(MaterialOf(GetPiece()), "ash");
  EXPECT_GE(world.GetComponent<RigidBodyComponent>(GetPiece()).linearVelocity.x, 5);
  PlaceCrate(R"("health": 0, "debrisLifetime": 0)");
  Tick(30);
  EXPECT_EQ(world.GetEntityCount(), 1U);
}

TEST_F(Destruction, PlanarObjectBreaksIntoPlanarBodiesWhenShot) {
  Place("Tile", {5, 0, 0}, R"("Collider2D": {}, "DestructibleComponent": {"health": 25})");
  world.Spawn(ProjectileComponent{.owner = hero, .direction = {1, 0, 0}});
  Tick(4);
  EXPECT_EQ(Count<RigidBody2D>(), 6U);
  EXPECT_EQ(Take<Broken>().at(0).source, hero);
}

TEST_F(Destruction, StagesShowTheirLooksAndRepairBringsBackTheIntactOne) {
  const EntityID crate = PlaceCrate(R"("health": 40, "damageStages": 4, "minDamageThreshold": 0,
                                       "stageLooks": ["split", {"mesh": "cylinder"}])");
  std::vector<std::string> seen;
  for (const float damage : {9.0f, 1.0f, 10.0f, 19.0f}) {
    ApplyDamage(world, crate, damage, hero);
    Tick();
    seen.push_back(std::string(MaterialOf(crate)).append(" ").append(MeshOf(crate)));
  }
  EXPECT_THAT(seen, ElementsAre("wood cube", "split cube", "wood cylinder", "wood cylinder"));
  const auto changes = Take<DamageStageChanged>();
  ASSERT_EQ(changes.size(), 3U);
  EXPECT_EQ(triggers::Cracked{2}.Match(changes[0]), std::nullopt);
  EXPECT_EQ(triggers::Cracked{2}.Match(changes[1]), (Scope{crate, hero}));
  Get<DestructibleComponent>("Crate").health = 40;
  Tick();
  EXPECT_EQ(MeshOf(crate), "cube");
}

TEST_F(Destruction, WithNoLooksEachStageIsDarkerAndOtherUsersOfTheMaterialAreNot) {
  const EntityID crate = PlaceCrate("");
  const EntityID other = PlaceCrate("", {5, 0, 0}, "Other");
  const auto red = [&](EntityID entity) {
    return game.GetAssets()
        .FindMaterial(world, world.GetComponent<MeshRenderer>(entity).materialIndex)
        ->albedo.r;
  };
  for (const float expected : {0.6f, 0.4f}) {
    RunActions(world, std::vector<Action>{actions::Hurt{35}}, {crate});
    Tick();
    EXPECT_NEAR(red(crate), expected, 1e-5f);
  }
  EXPECT_EQ(red(other), 0.8f);
}

TEST_F(Destruction, ChainReactionSpreadsALinkATickAndCreditsWhoStartedIt) {
  const EntityID last = PlaceCrate("", {8, 0, 0}, "Last");
  PlaceCrate(R"("chainReaction": true, "chainDamage": 30, "chainRadius": 5)", {3, 0, 0}, "Second");
  const EntityID first = PlaceCrate(R"("chainReaction": true)", {}, "First");
  PlaceCrate("", {-3.6f, 0, 0}, "Outside");
  PlaceDummy("Bystander", {0, 2, 0});
  ApplyDamage(world, first, 100, hero);
  Tick();
  EXPECT_EQ(Take<Broken>().size(), 1U);
  Tick();
  EXPECT_EQ(Take<Broken>().at(0).source, hero);
  EXPECT_EQ(Get<DestructibleComponent>("Last").health, 70);
  EXPECT_EQ(Get<DestructibleComponent>("Outside").health, 100);
  EXPECT_EQ(HealthOf("Bystander"), 100);

  PlaceCrate("", {9.5f, 0, 0}, "Neighbour");
  ApplyDamage(world, last, 100);
  Tick(2);
  EXPECT_EQ(Get<DestructibleComponent>("Neighbour").health, 100);
}

TEST_F(Destruction, PastTheCapTheOldestDebrisGoes) {
  PlaceCrate(R"("health": 0, "debrisLifetime": 99)");
  Tick();
  const EntityID oldest = GetPiece();
  for (int i = 1; i <= 4; ++i)
    PlaceCrate(R"("health": 0, "fracturePattern": "Dust")", {static_cast<float>(10 * i), 0, 0});
  Tick();
  EXPECT_EQ(Count<DebrisComponent>(), 500U);
  EXPECT_FALSE(world.IsAlive(oldest));
  world.SetResource(DebrisSettings{20});
  Tick();
  EXPECT_EQ(Count<DebrisComponent>(), 20U);
}

TEST_F(Destruction, WaitsWhilePausedOrParkedAndSurvivesActionsThatDestroyEverything) {
  const EntityID crate = PlaceCrate(R"("health": 0, "onBreak": [{"Wipe": {}}])");
  world.SetResource(GameplayPause{true});
  Tick();
  world.SetResource(GameplayPause{false});
  world.AddComponent(crate, ActiveComponent{false});
  Tick();
  EXPECT_THAT(Take<Broken>(), IsEmpty());
  world.RemoveComponent<ActiveComponent>(crate);
  PlaceCrate(R"("health": 0, "onBreak": [{"Wipe": {}}])");
  Tick();
  EXPECT_EQ(Take<Broken>().size(), 1U);
  EXPECT_EQ(world.GetEntityCount(), 0U);
}

TEST_F(Destruction, BadScenesAreRefusedAndBadWritesReportedOnce) {
  EXPECT_THAT([&] { PlaceCrate(R"("fracturePattern": "Plank")"); },
              ThrowsError("field.json:2:", "\"Planks\""));
  EXPECT_THAT([&] { PlaceCrate(R"("debrisLifetime": -1)"); }, ThrowsError("field.json:2:", "debrisLifetime"));
  EXPECT_THAT([&] { Load(R"({"fracturePatterns": {"P": {"cells": [1, 0, 1]}}})"); },
              ThrowsError("field.json:1:", "cells"));
  const EntityID odd = world.Spawn(DestructibleComponent{.health = kNotANumber});
  const EntityID lost = world.Spawn(DestructibleComponent{.health = 0, .fracturePattern = "Plank"});
  Tick(3);
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("health"), HasSubstr("no fracture pattern \"Plank\"")));
  EXPECT_TRUE(world.IsAlive(odd));
  EXPECT_FALSE(world.IsAlive(lost));
}

TEST(BareDestruction, NeedsNoPhysicsOrAssetsAndSharesABlowWithHealth) {
  World world;
  SystemManager systems;
  systems.AddSystem<DestructionSystem>();
  const EntityID golem =
      world.Spawn(DestructibleComponent{.health = 30}, HealthComponent{.isInvulnerable = true});
  EXPECT_EQ(ApplyDamage(world, golem, 40), 0);
  world.GetComponent<HealthComponent>(golem).isInvulnerable = false;
  EXPECT_EQ(ApplyDamage(world, golem, 40), 40);
  systems.UpdateAll(world, 0.1f);
  EXPECT_EQ(world.GetEntitiesWith<DebrisComponent>().Count(), 6U);
}

}  // namespace
}  // namespace tumbler::test
