#include <tumbler/gameplay/ability_system.hpp>

#include <tumbler/gameplay/definitions.hpp>
#include <tumbler/gameplay/projectile.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/scene/math.hpp>

#include "battlefield.hpp"

namespace tumbler::test {
namespace {

using Flag = AbilityComponent::Flag;
using Cooldown = AbilityComponent::Cooldown;

TEST(AbilityFlags, TwoSecondCooldownRefusesAtOnePointNineAndAllowsAtTwoPointOne) {
  for (const Cooldown cooldown : {Cooldown::Primary, Cooldown::Secondary, Cooldown::Sprint}) {
    World world;
    SystemManager systems;
    systems.AddSystem<AbilityUpdateSystem>();
    const EntityID hero = world.CreateEntity();
    EXPECT_TRUE(TryUse(world, hero, cooldown, 2));
    systems.UpdateAll(world, 1.9f);
    EXPECT_FALSE(TryUse(world, hero, cooldown, 2));
    EXPECT_EQ(IsReady(world, hero, Cooldown::Primary), cooldown != Cooldown::Primary);
    EXPECT_EQ(Can(world, hero, Flag::Sprint), cooldown != Cooldown::Sprint);
    systems.UpdateAll(world, 0.2f);
    EXPECT_TRUE(TryUse(world, hero, cooldown, 2));
  }
}

class Abilities : public Battlefield {
 public:
  Abilities() { Take<CastEvent>(); }

  /// Defines the ability "It".
  void Learn(const std::string& fields) {
    Load(std::string(R"({"prefabs": {"Bolt": {"components": {"Transform": {"scale": [0.2, 0.2, 0.2]},
                                     "ProjectileComponent": {"gravityScale": 0, "damage": 5}}}},
                         "abilities": {"It": {)")
             .append(fields)
             .append("}}}"));
  }
  CastResult CastIt(std::string_view target = "") { return Cast(world, hero, "It", Find(target)); }
  EntityID GetShot() { return world.GetEntitiesWith<ProjectileComponent>().First(); }

  EntityID hero = PlaceDummy("Hero", {0, 0, 0});
  EntityID ogre = PlaceDummy("Ogre", {0, 0, -5});
};

TEST_F(Abilities, EachFlagAnswersForItselfThroughActionsAndConditions) {
  const std::vector<std::string> names = {"canJump",  "canSprint",   "canCrouch", "canShoot",
                                          "canMelee", "canInteract", "canSwim",   "canClimb"};
  for (std::size_t off = 0; off < names.size(); ++off) {
    const EntityID entity = Place(names[off], {}, R"("AbilityComponent": {")" + names[off] + R"(": false})");
    for (std::size_t i = 0; i < names.size(); ++i)
      EXPECT_EQ(ConditionSystem::Test(world, conditions::Can{static_cast<Flag>(i)}, {entity}), i != off);
  }
  RunActions(world,
             std::vector<Action>{actions::Forbid{Flag::Interact}, actions::Forbid{Flag::Swim},
                                 actions::Allow{Flag::Swim}, actions::StartCooldown{Cooldown::Secondary, 3}},
             {hero});
  EXPECT_FALSE(Get<AbilityComponent>("Hero").canInteract);
  EXPECT_TRUE(Get<AbilityComponent>("Hero").canSwim);
  EXPECT_EQ(Get<AbilityComponent>("Hero").secondaryCooldown, 3);
  EXPECT_FALSE(ConditionSystem::Test(world, conditions::IsReady{Cooldown::Secondary}, {hero}));
}

TEST_F(Abilities, CharacterThatMayNotJumpStaysDownWhicheverSystemAsks) {
  const EntityID walker = Place("Walker", {0, 0.5f, 0}, R"("CharacterControllerComponent": {},
                                                           "AbilityComponent": {"canJump": false})");
  game.GetSystems().AddSystem("Hop", [](CharacterControllerComponent& character) { character.jump = true; });
  Tick(20);
  EXPECT_LT(PositionOf(walker).y, 0.55f);
  Allow(world, walker, Flag::Jump);
  Tick(20);
  EXPECT_GT(PositionOf(walker).y, 1.2f);
}

TEST_F(Abilities, SingleHitsItsTargetOrWhatItFacesAndThenCoolsDown) {
  Learn(R"("effects": [{"Hurt": 10}, {"Note": "hit"}], "onCast": [{"Note": "cast"}])");
  PlaceDummy("Side", {10.4f, 0, 0});
  PlaceDummy("Far", {10.6f, 0, 0});
  EXPECT_EQ(CastIt("Far"), CastResult::OutOfRange);
  EXPECT_EQ(CastIt(), CastResult::Ok);
  Tick(59);
  EXPECT_EQ(CastIt("Side"), CastResult::CoolingDown);
  Tick();
  EXPECT_EQ(CastIt("Side"), CastResult::Ok);
  EXPECT_THAT(TakeNotes(), ElementsAre("cast Hero Ogre", "hit Ogre Hero", "cast Hero Side", "hit Side Hero"));
  EXPECT_EQ(HealthOf("Ogre"), 90);
  Tick(60);
  Place("Wall", {0, 0, -2}, R"("ColliderComponent": {})");
  EXPECT_EQ(CastIt(), CastResult::NoTarget);
}

TEST_F(Abilities, EachRefusalSaysWhy) {
  Learn(R"("target": "Self", "cost": 30, "needs": "Melee", "sharedCooldown": "Primary", "cooldown": 2,
           "conditions": [{"HealthBelow": 0.5}], "effects": [{"Heal": 5}])");
  EXPECT_EQ(CastIt(), CastResult::NoEnergy);
  world.AddComponent(hero, EnergyComponent{.energy = 50});
  EXPECT_EQ(CastIt(), CastResult::ConditionFailed);
  ApplyDamage(world, hero, 90);
  Allow(world, hero, Flag::Melee, false);
  EXPECT_EQ(CastIt(), CastResult::Forbidden);
  Allow(world, hero, Flag::Melee);
  StartCooldown(world, hero, Cooldown::Primary, 0.5f);
  EXPECT_EQ(CastIt(), CastResult::CoolingDown);
  Tick(30);
  world.SetResource(GameplayPause{true});
  EXPECT_EQ(CastIt(), CastResult::Paused);
  world.SetResource(GameplayPause{false});
  EXPECT_TRUE(ConditionSystem::Test(world, conditions::CanCast{"It"}, {hero}));
  EXPECT_EQ(CastIt(), CastResult::Ok);
  EXPECT_FALSE(ConditionSystem::Test(world, conditions::CanCast{"It"}, {hero}));
  EXPECT_EQ(HealthOf("Hero"), 15);
  EXPECT_EQ(Get<EnergyComponent>("Hero").energy, 20);
  EXPECT_EQ(Get<AbilityComponent>("Hero").primaryCooldown, 2);
  ApplyDamage(world, ogre, 100);
  EXPECT_EQ(Cast(world, ogre, "It"), CastResult::Unable);
}

TEST_F(Abilities, EnergyRegeneratesUpToItsMostAndActionsAddToIt) {
  const auto& pool = world.AddComponent(hero, EnergyComponent{10, 40, 20});
  Tick(60);
  EXPECT_NEAR(pool.energy, 30, 1e-3f);
  Tick(60);
  EXPECT_EQ(pool.energy, 40);
  RunActions(world, std::vector<Action>{actions::AddEnergy{-100}, actions::AddEnergy{7}}, {hero});
  EXPECT_EQ(pool.energy, 7);
}

TEST_F(Abilities, TimedCastTakesEffectWhenItsTimeIsUpNotCountingAPause) {
  Learn(R"("castTime": 2, "effects": [{"Hurt": 10}])");
  RunActions(world, std::vector<Action>{actions::Cast{"It", ogre}}, {hero, hero});
  EXPECT_EQ(CastIt("Ogre"), CastResult::Busy);
  world.SetResource(GameplayPause{true});
  Tick(30);
  world.SetResource(GameplayPause{false});
  ApplyDamage(world, hero, 1);
  Tick(119);
  EXPECT_EQ(HealthOf("Ogre"), 100);
  Tick();
  EXPECT_EQ(HealthOf("Ogre"), 90);
  const auto casts = Take<CastEvent>();
  ASSERT_EQ(casts.size(), 2U);
  EXPECT_EQ(triggers::CastStarted::Match(casts[0]), (Scope{hero, ogre}));
  EXPECT_EQ(triggers::CastFinished::Match(casts[0]), std::nullopt);
  EXPECT_EQ(triggers::CastFinished::Match(casts[1]), (Scope{hero, ogre}));
  EXPECT_EQ(triggers::CastFinished::GetKey(casts[1]), "It");
}

TEST_F(Abilities, InterruptedCastDoesNothingAndCostsNothing) {
  Learn(R"("castTime": 1, "cost": 10, "isInterruptedByDamage": true, "effects": [{"Note": "hit"}])");
  world.AddComponent<EnergyComponent>(hero);
  PlaceDummy("Imp", {3, 0, 0});
  const std::vector<std::pair<const char*, std::function<void()>>> ways = {
      {"Ogre", [&] { RunActions(world, std::vector<Action>{actions::Interrupt{}}, {hero}); }},
      {"Ogre", [&] { ApplyDamage(world, hero, 1); }},
      {"Imp", [&] { PositionOf(Find("Imp")).x = 30; }},
      {"Imp", [&] { world.DestroyEntity(Find("Imp")); }},
      {"Ogre", [&] { Get<HealthComponent>("Hero").health = 0; }}};
  for (const auto& [target, interrupt] : ways) {
    if (Find("Imp")) PositionOf(Find("Imp")).x = 3;
    ASSERT_EQ(CastIt(target), CastResult::Ok);
    Tick(30);
    interrupt();
    Tick(30);
    EXPECT_TRUE(triggers::CastInterrupted::Match(Take<CastEvent>().back()));
  }
  EXPECT_THAT(TakeNotes(), IsEmpty());
  EXPECT_EQ(Get<EnergyComponent>("Hero").energy, 100);
  EXPECT_FALSE(Interrupt(world, hero));
}

TEST_F(Abilities, AreaReachesRoundTheCasterOrRoundATarget) {
  PlaceDummy("Behind", {0, 0, 3});
  PlaceDummy("Beyond", {0, 0, -7});
  PlaceDummy("Corpse", {2, 0, 0});
  ApplyDamage(world, Find("Corpse"), 100);
  Learn(R"("target": "Area", "range": 6, "cooldown": 0, "effects": [{"Note": "a"}])");
  CastIt();
  EXPECT_THAT(TakeNotes(), ElementsAre("a Ogre Hero", "a Behind Hero"));
  Learn(R"("target": "Area", "radius": 2, "cooldown": 0, "effects": [{"Note": "b"}])");
  CastIt("Ogre");
  EXPECT_THAT(TakeNotes(), ElementsAre("b Ogre Hero", "b Beyond Hero"));
  ApplyDamage(world, Find("Behind"), 60);
  Learn(R"("target": "Area", "targetConditions": [{"HealthBelow": 0.5}], "effects": [{"Note": "c"}])");
  CastIt();
  EXPECT_THAT(TakeNotes(), ElementsAre("c Behind Hero"));
}

TEST_F(Abilities, ConeReachesWithinItsAngleAndRange) {
  Place("In", {4 * Tan(19), 0, -4}, R"("HealthComponent": {})");
  Place("Out", {4 * Tan(21), 0, -4}, R"("HealthComponent": {})");
  PlaceDummy("Far", {0, 0, -7});
  PlaceDummy("Behind", {0, 0, 2});
  Learn(R"("target": "Cone", "range": 6, "coneAngle": 40, "cooldown": 0, "effects": [{"Note": "in"}])");
  CastIt();
  EXPECT_THAT(TakeNotes(), ElementsAre("in Ogre Hero", "in In Hero"));
  CastIt("Behind");
  EXPECT_THAT(TakeNotes(), ElementsAre("in Behind Hero"));
}

TEST_F(Abilities, CastActionAloneShootsFromTheMuzzleAndItsEffectsLandOnHit) {
  Learn(R"("target": "Projectile", "prefab": "Bolt", "muzzle": [0.25, 0, -1], "effects": [{"Note": "hit"}])");
  Get<Transform>("Hero").rotation.y = 90;
  PlaceDummy("Left", {-20, 0, 0});
  RunActions(world, std::vector<Action>{actions::Cast{"It"}}, {hero});
  EXPECT_TRUE(IsNear(PositionOf(GetShot()), {-1, 0, -0.25f}, 1e-5f));
  EXPECT_EQ(world.GetComponent<Transform>(GetShot()).scale, glm::vec3(0.2f));
  EXPECT_THAT(TakeNotes(), IsEmpty());
  Tick(60);
  CastIt("Ogre");
  Tick(10);
  EXPECT_THAT(TakeNotes(), ElementsAre("hit Left Hero", "hit Ogre Hero"));
  EXPECT_EQ(HealthOf("Left"), 95);
}

TEST_F(Abilities, PlainPrefabFliesWithNoDamageOfItsOwnAndItsEffectsObeyTheTargetConditions) {
  Load(R"({"prefabs": {"Orb": {"components": {"Transform": {}}}}})");
  Learn(R"("target": "Projectile", "prefab": "Orb", "cooldown": 0, "effects": [{"Heal": 10}],
           "targetConditions": [{"HealthBelow": 0.5}])");
  ApplyDamage(world, ogre, 55);
  CastIt();
  CastIt();
  Tick(5);
  EXPECT_EQ(HealthOf("Ogre"), 55);
}

TEST_F(Abilities, AimPrefersTheCastersOwnChildAndACameraBehindConverges) {
  Place("Eye", {50, 0, 0}, "");
  Attach(world, world.CreateEntity("Eye"), hero, {{4, 0, 6}});
  Learn(R"("target": "Projectile", "prefab": "Bolt", "aim": "Eye", "direction": [0, 2, 0], "cooldown": 0)");
  CastIt();
  EXPECT_EQ(PositionOf(GetShot()), glm::vec3(4, 0, 6));
  EXPECT_EQ(world.GetComponent<ProjectileComponent>(GetShot()).direction, glm::vec3(0, 1, 0));
  world.DestroyEntity(GetShot());

  PlaceDummy("Between", {4, 0, 3});
  PlaceDummy("Sighted", {4, 0, -8});
  Learn(R"("target": "Projectile", "prefab": "Bolt", "aim": "Eye", "isMuzzleOnCaster": true)");
  CastIt();
  EXPECT_EQ(PositionOf(GetShot()), glm::vec3(0));
  Tick(10);
  EXPECT_EQ(HealthOf("Sighted"), 95);
}

TEST_F(Abilities, SpreadScattersItsCountOfShotsWithinItsAngle) {
  Learn(R"("target": "Projectile", "prefab": "Bolt", "count": 200, "spread": 10)");
  CastIt();
  float widest = 0;
  glm::vec3 sum(0);
  for (const auto [entity, shot] : world.GetEntitiesWith<ProjectileComponent>().each()) {
    widest = std::max(widest, Acos(-shot.direction.z));
    sum += shot.direction;
  }
  EXPECT_NEAR(widest, 9.8f, 0.21f);
  EXPECT_TRUE(IsNear(sum / 200.0f, {0, 0, -1}, 0.03f));
}

TEST_F(Abilities, EffectsMayDestroyEverythingMidLoop) {
  Learn(R"("target": "Area", "castTime": 0.1, "effects": [{"Wipe": {}}])");
  PlaceDummy("Imp", {3, 0, 0});
  CastIt();
  Cast(world, ogre, "It");
  Tick(6);
  EXPECT_EQ(world.GetEntityCount(), 0U);
}

TEST_F(Abilities, OneThatCastsOrAsksAboutItselfForEverIsReported) {
  Learn(R"("target": "Self", "cooldown": 0, "effects": [{"Cast": "It"}])");
  CastIt();
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("field.json:3: actions set each other off")));
  Learn(R"("target": "Self", "conditions": [{"CanCast": "It"}])");
  EXPECT_THAT([&] { CastIt(); }, ThrowsError("conditions ask each other for ever"));
}

TEST_F(Abilities, BadScenesAreRefusedWithFileAndLine) {
  for (const auto& [fields, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"("effects": [{"Cast": "Iit"}])", "did you mean \"It\""},
           {R"("effects": [{"Cast": {}}])", "must name its ability"},
           {R"("effects": [{"ApplyAura": "Burn"}])", "not in \"auras\""},
           {R"("target": "Projectile", "prefab": "Blot")", "not in \"prefabs\""},
           {R"("target": "Projectile")", "needs a \"prefab\""},
           {R"("cooldown": -1)", "cooldown"}}) {
    const auto learn = [this, text = fields] { Learn(text); };
    EXPECT_THAT(learn, ThrowsError("field.json:3:", cause));
  }
}

TEST_F(Abilities, BadDefinitionsAndWritesAreReportedOnce) {
  Define(world, "Odd", Ability{.range = kNotANumber});
  EXPECT_THAT([&] { Cast(world, hero, "Odd"); }, ThrowsError("ability \"Odd\"", "range"));
  Define(world, "Blind", Ability{.aim = "Eye"});
  EXPECT_THAT([&] { Cast(world, hero, "Blind"); }, ThrowsError("no entity \"Eye\""));
  world.AddComponent(hero, CasterComponent{.casting = "Od"});
  world.AddComponent(hero, EnergyComponent{.regeneration = -1});
  world.AddComponent(ogre, AbilityComponent{.sprintCooldown = kNotANumber});
  Tick(3);
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("\"Ogre\": sprintCooldown"), HasSubstr("regeneration"),
                                        HasSubstr("did you mean \"Odd\"")));
  EXPECT_EQ(Get<CasterComponent>("Hero").casting, "");
}

TEST(BareAbilities, NeedNoPhysics) {
  World world;
  SystemManager systems;
  systems.AddSystem<AbilitySystem>();
  Define(world, "Nova",
         Ability{.target = Ability::Target::Area, .castTime = 1, .effects = {actions::Hurt{}}});
  const EntityID victim = world.Spawn(Transform{{3, 0, 0}}, HealthComponent{});
  Cast(world, world.CreateEntity(), "Nova");
  systems.UpdateAll(world, 1);
  EXPECT_EQ(world.GetComponent<HealthComponent>(victim).health, 90);
}

}  // namespace
}  // namespace tumbler::test
