#include <tumbler/physics/character.hpp>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Rules = GameplayTest;
using Responses = GameplayTest;

TEST_F(Rules, OnEnterWaitASecondDealTen) {
  Load(R"({
    "entities": [{"components": {"Transform": {"position": [20, 0, 0]},
                                 "TriggerVolumeComponent": {"onEnterEvent": "trap", "onExitEvent": "trap"}}}],
    "rules": {"Trap": {"trigger": {"Enter": "trap"}, "actions": [{"Wait": 1}, {"Hurt": 10}]},
              "Left": {"trigger": {"Exit": "trap"}, "actions": [{"Add": "exits"}]}}})");
  Tick(10);
  At(hero).x = 20;
  Tick(60);
  EXPECT_EQ(Health(), 100);
  Tick();
  EXPECT_EQ(Health(), 90);
  At(hero).x = 0;
  Tick(120);
  EXPECT_EQ(Health(), 90);
  EXPECT_EQ(Var("exits"), 1);
}

TEST_F(Rules, OneShotsAndCooldownsCountOnlyWhenTheConditionsHold) {
  Load(R"({"rules": {
    "Once": {"trigger": {"Signal": "go"}, "oneShot": true, "conditions": [{"Flag": "open"}], "actions": [{"Add": "once"}]},
    "Slow": {"trigger": {"Signal": "go"}, "cooldown": 1, "actions": [{"Add": "slow"}]}}})");
  for (int tick = 0; tick < 121; ++tick) {
    SetVariable(world, "open", tick > 30 ? 1 : 0);
    Say("go");
    Tick();
  }
  EXPECT_EQ(Var("once"), 1);
  EXPECT_EQ(Var("slow"), 3);
}

TEST_F(Rules, GoByPriorityThenNameAndAChainEndsInTheSameTick) {
  std::vector<Speech> said;
  Record(said);
  Load(R"({"rules": {
    "b": {"trigger": {"Signal": "go"}, "actions": [{"Speak": "b"}]},
    "a": {"trigger": {"Signal": {}}, "conditions": [{"Flag": "x", "not": true}], "actions": [{"Speak": "a"}, {"Set": "x"}]},
    "z": {"trigger": {"Signal": "go"}, "priority": 1, "actions": [{"Speak": "z"}, {"Hurt": 5}]},
    "big": {"trigger": {"Damaged": 6}, "actions": [{"Speak": "big"}]},
    "hurt": {"trigger": {"Damaged": {}}, "actions": [{"Speak": "ow"}]}}})");
  Say("go");
  Tick();
  EXPECT_THAT(said, ElementsAre(Speech{hero, "z"}, Speech{hero, "a"}, Speech{hero, "b"}, Speech{hero, "ow"}));
}

TEST_F(Rules, TimersCountFromWhenTheyAreDefined) {
  Tick(100);
  Load(R"({"rules": {"Start": {"trigger": {"Timer": {}}, "actions": [{"Add": "start"}]},
                     "Once": {"trigger": {"Timer": 1}, "actions": [{"Add": "once"}]},
                     "Beat": {"trigger": {"Timer": {"every": 0.5}}, "actions": [{"Add": "beat"}]},
                     "Fast": {"trigger": {"Timer": {"after": 1.5, "every": 1e-9}}, "actions": [{"Add": "fast"}]}}})");
  const Snapshot start = game.TakeSnapshot();
  for (int pass = 0; pass < 2; ++pass) {
    game.Restore(start);
    Tick(59);
    EXPECT_EQ(std::tuple(Var("start"), Var("once"), Var("beat")), std::tuple(1, 0, 1));
    Load(R"({"rules": {"Late": {"trigger": {"Timer": 1}, "actions": [{"Add": "late"}]}}})");
    Tick();
    EXPECT_EQ(std::tuple(Var("once"), Var("beat"), Var("late")), std::tuple(1, 2, 0));
    Tick(60);
    EXPECT_EQ(std::tuple(Var("start"), Var("once"), Var("beat"), Var("late"), Var("fast")),
              std::tuple(1, 1, 4, 1, 31));
  }
}

TEST_F(Rules, InputIsAboutThePlayerWhoGaveItAndWaitsDuringAPause) {
  Load(R"({"entities": [{"name": "Two", "components": {"PlayerComponent": {"player": 1}}}], "rules": {
    "p": {"trigger": {"Pressed": "Fire"}, "actions": [{"Add": {"name": "p", "isOwn": true}}]},
    "h": {"trigger": {"Held": "Fire"}, "actions": [{"Add": "h"}]},
    "r": {"trigger": {"Released": "Fire"}, "actions": [{"Add": "r"}]}}})");
  Hold("Fire", 5);
  Press("Jump");
  EXPECT_EQ(std::tuple(GetVariable(world, hero, "p"), Var("h"), Var("r")), std::tuple(1, 5, 1));
  EXPECT_EQ(GetVariable(world, Named("Two"), "p"), 0);

  world.AddComponent(hero, CharacterControllerComponent{.moveInput = {1, 0, 0}});
  Do(R"([{"Pause": true}])");
  Press("Fire");
  EXPECT_EQ(Var("h"), 5);
  EXPECT_EQ(At(hero).x, 0);
}

TEST_F(Rules, BodiesTriggerThem) {
  Load(R"({"entities": [
    {"name": "Floor", "components": {"Transform": {"position": [9, 0, 0]}, "ColliderComponent": {"reportsContacts": true}}},
    {"name": "Hoop", "components": {"Transform": {"position": [9, 3, 0]}, "ColliderComponent": {"isTrigger": true}}},
    {"name": "Ball", "components": {"Transform": {"position": [9, 6, 0]}, "ColliderComponent": {},
                                    "RigidBodyComponent": {"restitution": 0}}}],
    "rules": {"hoop": {"trigger": {"Overlap": "Hoop"}, "actions": [{"SetTag": "Scored"}]},
              "other": {"trigger": {"Overlap": "Floor"}, "actions": [{"Set": "wrong"}]},
              "hard": {"trigger": {"Touch": {"body": "Ball", "minSpeed": 50}}, "actions": [{"Set": "wrong"}]},
              "a": {"trigger": {"Touch": {"body": "Floor", "minSpeed": 5}}, "actions": [{"Add": {"name": "n", "isOwn": true}}]},
              "b": {"trigger": {"Touch": {"body": "Ball", "minSpeed": 5}}, "actions": [{"SetTag": "Struck"}]}}})");
  Tick(120);
  EXPECT_EQ(GetTag(world, Named("Ball")), "Scored");
  EXPECT_EQ(GetTag(world, Named("Floor")), "Struck");
  EXPECT_EQ(GetVariable(world, Named("Ball"), "n"), 1);
  EXPECT_EQ(Var("wrong"), 0);
}

TEST_F(Rules, ADeathIsKnownByItsTagEvenIfTheDeadAreDestroyedAtOnce) {
  Load(R"({"rules": {"r": {"trigger": {"Died": "Rat"}, "actions": [{"GiveMoney": 2, "on": "Other"}]}}})");
  static_cast<LifecycleSystem*>(game.GetSystems().GetSystem("LifecycleSystem"))
      ->SetDeathCallback([this](EntityID dead) { world.DestroyEntity(dead); });
  for (const char* tag : {"Rat", "Cat", "Rat"})
    ApplyDamage(world, world.Spawn(TagComponent{tag}, HealthComponent{}), 100, hero);
  Tick();
  EXPECT_EQ(Get<InventoryTag>(hero).currency, 4);
}

struct Counted {
  using Event = Signal;
  std::string name{};
  int* asked = nullptr;

  [[nodiscard]] std::string_view GetKey() const { return name; }
  [[nodiscard]] static std::string_view GetKey(const Signal& signal) { return signal.name; }
  [[nodiscard]] std::optional<Scope> Match(const Signal& /*signal*/) const {
    ++*asked;
    return Scope{};
  }
};

TEST_F(Rules, AnEventIsShownOnlyToTheRulesWithItsKey) {
  int asked = 0;
  for (int i = 0; i < 1000; ++i) Define(world, std::to_string(i), Rule{Counted{std::to_string(i), &asked}});
  Tick(10);
  Say("77");
  Say("none");
  Tick(10);
  EXPECT_EQ(asked, 1);
}

TEST_F(Rules, EventsAreNotKeptForARuleThatHasBeenReplaced) {
  Load(R"({"rules": {"r": {"trigger": {"Pressed": "Fire"}}}})");
  Tick();
  Load(R"({"rules": {"r": {"trigger": {"Signal": "x"}}}})");
  Hold("Fire", 100);
  Tick(3);
  const auto extent = EventsOf(world).Get(TypeOf<PlayerAction>()).GetExtent();
  EXPECT_EQ(extent.first, extent.end);
}

TEST_F(Rules, ThatTriggerEachOtherAsTheyRunAreNamedAndTheRestGoOn) {
  Load(R"({"rules": {
    "Kick": {"trigger": {"Signal": "kick"}, "actions": [{"Hurt": 1}, {"Signal": "bystander"}]},
    "Ouch": {"trigger": {"Damaged": {}}, "actions": [{"Heal": 1}, {"Signal": "ouch"}, {"Signal": "ouch"}]},
    "Poke": {"trigger": {"Signal": "ouch"}, "actions": [{"Hurt": 1}, {"Heal": 1}]},
    "Watch": {"trigger": {"Signal": "bystander"}, "actions": [{"Add": "seen"}]}}})");
  for (int i = 0; i < 2; ++i) {
    Say("kick");
    Tick(3);
  }
  EXPECT_THAT(TakeErrors(),
              ElementsAre(HasSubstr(R"(<text>:3: rules trigger each other for ever: "Ouch", "Poke";)")));
  EXPECT_EQ(Var("seen"), 2);
}

TEST_F(Rules, ALoopThatFansOutOverATagIsStoppedEarly) {
  world.SpawnMany(30, TagComponent{"Guard"});
  Load(
      R"({"rules": {"Alarm": {"trigger": {"Signal": "alarm"}, "actions": [{"Add": "n"}, {"Signal": "alarm", "tag": "Guard"}]}}})");
  Say("alarm");
  Tick();
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("for ever")));
  EXPECT_LT(Var("n"), 11'000);
}

TEST_F(Rules, ATimersActionWithNoTargetSaysSo) {
  Load(R"({"rules": {"r": {"trigger": {"Timer": {}}, "actions": [{"Hurt": 1}]}}})");
  Tick();
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("<text>:1: the action has no subject")));
}

TEST_F(Rules, ALongChainThatEndsIsNoFault) {
  Load(R"({"rules": {"Count": {"trigger": {"Signal": "go"},
    "conditions": [{"Variable": {"name": "n", "test": "Below", "value": 500}}], "actions": [{"Add": "n"}, {"Signal": "go"}]},
    "Slow": {"trigger": {"Signal": "slow"}, "actions": [{"Add": "m"}, {"Wait": 1e-9}, {"Signal": "slow"}]}}})");
  Say("go");
  Say("slow");
  Tick(4);
  EXPECT_EQ(std::pair(Var("n"), Var("m")), std::pair(500.0, 4.0));
}

TEST(BareRules, NeedNoSchemaOrOtherSystem) {
  World world;
  SystemManager systems;
  systems.AddSystem<EventResponseSystem>();
  const EntityID entity = world.Spawn(HealthComponent{});
  Define(
      world, "r",
      Rule{triggers::OnSignal{"go"},
           {.conditions = {Not(conditions::Flag{"off"})}, .actions = {actions::Wait{1}, actions::Hurt{10}}}});
  world.Send(Signal{"go", entity});
  for (int i = 0; i < 3; ++i) systems.UpdateAll(world, 0.5f);
  EXPECT_EQ(world.GetComponent<HealthComponent>(entity).health, 90);
}

TEST_F(Responses, TheHigherPriorityAnswersAndTheLowerDuringItsCooldown) {
  std::vector<Speech> said;
  Record(said);
  Load(R"({"responses": {
    "Low": {"signal": "seen", "priority": 5, "actions": [{"Speak": "low"}]},
    "High": {"signal": "seen", "priority": 10, "cooldown": 2, "actions": [{"Speak": "high"}]},
    "Other": {"signal": "heard", "priority": 99, "actions": [{"Speak": "other"}]}}})");
  for (int second = 0; second < 3; ++second) {
    Say("seen");
    Tick(60);
  }
  EXPECT_THAT(said, ElementsAre(Speech{hero, "high"}, Speech{hero, "low"}, Speech{hero, "high"}));
}

TEST_F(Responses, EqualsTakeTurnsUnlessOneIsMoreParticular) {
  std::vector<Speech> said;
  Record(said);
  Load(R"({"responses": {
    "A": {"signal": "s", "actions": [{"Speak": "a"}]},
    "B": {"signal": "s", "actions": [{"Speak": "b"}, {"Set": "rain"}]},
    "C": {"signal": "s", "oneShot": true, "conditions": [{"Flag": "rain"}],
          "actions": [{"Speak": "c"}, {"Wait": 0.1}, {"Signal": "s"}]}}})");
  for (int i = 0; i < 4; ++i) {
    Say("s");
    Tick(30);
  }
  std::string order;
  for (const Speech& speech : said) order += speech.text;
  EXPECT_EQ(order, "abcab");
}

TEST_F(Responses, ThatMultiplyAreStopped) {
  Load(
      R"({"responses": {"A": {"signal": "s", "conditions": [{"IsAlive": {}}], "actions": [{"Signal": "s"}, {"Signal": "s"}]}}})");
  Say("s");
  Tick(17);
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("<text>:1: responses trigger each other for ever")));
}

}  // namespace
}  // namespace tumbler::test
