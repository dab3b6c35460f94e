#include <tumbler/gameplay/aura.hpp>

#include <tumbler/gameplay/ability_system.hpp>

#include "battlefield.hpp"

namespace tumbler::test {
namespace {

class Auras : public Battlefield {
 public:
  /// Defines the aura "It", on line 4.
  void Learn(const std::string& fields) {
    Load(std::string(R"({"abilities": {"Jab": {"cost": 50, "castTime": 9, "effects": [{"Hurt": 1}]},
      "Mark": {"effects": [{"Note": "mark"}]}, "Cheer": {"target": "Self", "effects": [{"Note": "cheer"}]},
      "Curse": {"castTime": 1, "effects": [{"ApplyAura": "It"}]}},
      "auras": {"It": {)")
             .append(fields)
             .append("}}}"));
  }

  EntityID hero = PlaceDummy("Hero", {0, 0, 0});
  EntityID ogre = PlaceDummy("Ogre", {0, 0, -5});
};

TEST_F(Auras, FiveASecondForFourSecondsRemovesTwentyAndAnInterruptedCastNone) {
  Learn(R"("duration": 4, "effects": [{"Hurt": 5}])");
  Take<Damage>();
  Cast(world, hero, "Curse", ogre);
  Tick(30);
  Interrupt(world, hero);
  Tick(400);
  EXPECT_EQ(HealthOf("Ogre"), 100);
  Cast(world, hero, "Curse", ogre);
  Tick(60 + 239);
  EXPECT_EQ(HealthOf("Ogre"), 85);
  Tick();
  EXPECT_EQ(GetAuraStacks(world, ogre, "It"), 0);
  Tick(100);
  EXPECT_EQ(HealthOf("Ogre"), 80);
  EXPECT_EQ(Take<Damage>().at(0), (Damage{ogre, hero, 5}));
}

TEST_F(Auras, OneLongUpdateGivesTheSamePulses) {
  Learn(R"("duration": 4, "interval": 0.5, "effects": [{"Hurt": 5}])");
  ApplyAura(world, ogre, "It");
  AbilitySystem().Update(world, 60);
  EXPECT_EQ(HealthOf("Ogre"), 60);
}

TEST_F(Auras, StacksMultiplyPulsesAndRenewTheDurationButNotTheBeat) {
  Learn(R"("duration": 2, "maxStacks": 3, "effects": [{"Hurt": 1}], "onStart": [{"Note": "start"}],
           "onEnd": [{"Note": "end"}])");
  ApplyAura(world, ogre, "It", hero);
  Tick(90);
  RunActions(world, std::vector<Action>{actions::ApplyAura{"It", 5}}, {ogre, ogre});
  EXPECT_TRUE(ConditionSystem::Test(world, conditions::HasAura{"It", 3}, {ogre}));
  EXPECT_FALSE(ConditionSystem::Test(world, conditions::HasAura{"It", 4}, {ogre}));
  Tick(30);
  EXPECT_EQ(HealthOf("Ogre"), 96);
  Tick(89);
  EXPECT_THAT(TakeNotes(), ElementsAre("start Ogre Hero"));
  Tick();
  EXPECT_THAT(TakeNotes(), ElementsAre("end Ogre Ogre"));
  EXPECT_EQ(HealthOf("Ogre"), 93);
}

TEST_F(Auras, DeathEndsATimedOneAndOnlyRemovalAnEndlessOne) {
  Learn(R"("duration": 0, "effects": [{"Note": "pulse"}], "onEnd": [{"Note": "end"}])");
  Load(R"({"auras": {"Brief": {"duration": 100}}})");
  const EntityID imp = PlaceDummy("Imp", {}, R"("AurasComponent": {"auras": ["It", "Brief"]})");
  ApplyDamage(world, imp, 100);
  Tick(600);
  EXPECT_EQ(GetAuraStacks(world, imp, "Brief"), 0);
  Revive(world, imp);
  Tick(60);
  RunActions(world, std::vector<Action>{actions::RemoveAura{"It"}}, {imp});
  EXPECT_THAT(TakeNotes(), ElementsAre("pulse Imp -", "end Imp -"));
  EXPECT_FALSE(RemoveAura(world, imp, "It"));
}

TEST_F(Auras, WaitWhilePausedOrParked) {
  Learn(R"("effects": [{"Hurt": 5}])");
  ApplyAura(world, ogre, "It");
  world.SetResource(GameplayPause{true});
  Tick(70);
  world.SetResource(GameplayPause{false});
  world.AddComponent(ogre, ActiveComponent{false});
  Tick(70);
  EXPECT_EQ(Get<AurasComponent>("Ogre").auras.at(0).age, 0);
}

TEST_F(Auras, PulseMayRemoveItsAuraOrDestroyEverything) {
  Learn(R"("maxStacks": 3, "effects": [{"Hurt": 1}, {"RemoveAura": "It"}])");
  ApplyAura(world, ogre, "It", {}, 3);
  Tick(60);
  EXPECT_EQ(HealthOf("Ogre"), 99);
  Learn(R"("maxStacks": 3, "effects": [{"Wipe": {}}])");
  for (const EntityID bearer : {hero, ogre}) ApplyAura(world, bearer, "It", {}, 3);
  Tick(60);
  EXPECT_EQ(world.GetEntityCount(), 0U);
}

TEST_F(Auras, ProcsAnswerTheirOwnKindOfEvent) {
  for (const auto& [on, expected] :
       std::vector<std::pair<std::string, std::vector<std::string>>>{{"DamageDealt", {"mark Ogre Hero"}},
                                                                     {"DamageTaken", {"mark Imp Hero"}},
                                                                     {"Kill", {"mark Ogre Hero"}},
                                                                     {"Death", {"mark Boss Hero"}},
                                                                     {"Cast", {"mark Ogre Hero"}}}) {
    world.Clear();
    hero = PlaceDummy("Hero", {});
    ogre = PlaceDummy("Ogre", {0, 0, -5});
    Learn(R"("procs": [{"ability": "Mark", "on": ")" + on + "\"}]");
    ApplyAura(world, hero, "It");
    Cast(world, hero, "Curse", ogre);
    Tick(62);
    RemoveAura(world, ogre, "It");
    ApplyDamage(world, hero, 1, PlaceDummy("Imp", {2, 0, 0}));
    ApplyDamage(world, ogre, 100, hero);
    Tick(2);
    ApplyDamage(world, hero, 100, PlaceDummy("Boss", {-2, 0, 0}));
    Tick(2);
    EXPECT_EQ(TakeNotes(), expected) << on;
  }
}

TEST_F(Auras, ProcGoesByItsChanceAndItsOwnCooldown) {
  Learn(
      R"("duration": 0, "procs": [{"ability": "Cheer", "chance": 0.25}, {"ability": "Mark", "cooldown": 2}])");
  ApplyAura(world, hero, "It");
  for (int i = 0; i < 1200; ++i) {
    ApplyDamage(world, ogre, 0.01f, hero);
    Tick();
  }
  const std::vector<std::string> notes = TakeNotes();
  EXPECT_EQ(std::ranges::count(notes, "mark Ogre Hero"), 10);
  EXPECT_NEAR(static_cast<double>(std::ranges::count(notes, "cheer Hero Hero")), 300, 45);
}

TEST_F(Auras, ProcsThatAnswerEachOtherAreStoppedAndReportedUnlessTheyHaveACooldown) {
  Learn(R"("duration": 0, "procs": [{"ability": "Jab", "on": "DamageTaken"}])");
  for (const EntityID bearer : {hero, ogre}) ApplyAura(world, bearer, "It");
  ApplyDamage(world, ogre, 1, hero);
  Tick(30);
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("field.json:4: procs set each other off for ever")));
  EXPECT_EQ(HealthOf("Hero") + HealthOf("Ogre"), 199 - Proc::kMaxRounds);

  Learn(R"("duration": 0, "procs": [{"ability": "Jab", "on": "DamageTaken", "cooldown": 0.1}])");
  ApplyDamage(world, ogre, 1, hero);
  Tick(30);
  EXPECT_EQ(HealthOf("Hero") + HealthOf("Ogre"), 196 - Proc::kMaxRounds);
}

TEST_F(Auras, ProcThatMultipliesIsCutShort) {
  Load(R"({"abilities": {"Nova": {"target": "Area", "effects": [{"Hurt": 0.01}]}},
           "auras": {"Echo": {"procs": [{"ability": "Nova"}]}}})");
  for (int i = 0; i < 20; ++i) Place("Imp", {1, 0, 0}, R"("HealthComponent": {})");
  ApplyAura(world, hero, "Echo");
  ApplyDamage(world, ogre, 1, hero);
  Tick(5);
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("field.json:2: a proc of aura \"Echo\" went off more")));
  EXPECT_NEAR(HealthOf("Imp"), 100 - 0.01f * Proc::kMaxPerTick, 1e-3f);
}

TEST_F(Auras, UnknownNamesAreRefusedOrReportedOnceWhileTheRestGoOn) {
  Learn(R"("effects": [{"Hurt": 5}])");
  EXPECT_THAT([&] { Learn(R"("procs": [{"ability": "Jib"}])"); }, ThrowsError("field.json:4:", "\"Jab\""));
  EXPECT_THAT([&] { Learn(R"("interval": 0)"); }, ThrowsError("field.json:4:", "interval"));
  EXPECT_THAT([&] { PlaceDummy("Imp", {}, R"("AurasComponent": {"auras": ["It", "It"]})"); },
              ThrowsError("field.json:1:", "twice"));
  EXPECT_THAT([&] { ApplyAura(world, hero, "Its"); }, ThrowsError("no aura \"Its\""));
  world.AddComponent(ogre, AurasComponent{{{"Its"}, {"It"}}});
  Tick(60);
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("\"Ogre\": there is no aura \"Its\"")));
  EXPECT_EQ(HealthOf("Ogre"), 95);
}

}  // namespace
}  // namespace tumbler::test
