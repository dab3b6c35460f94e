#include <tumbler/animation/controller.hpp>
#include <tumbler/appearance/sound.hpp>
#include <tumbler/appearance/text.hpp>
#include <tumbler/physics/body_2d.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/scene/time_of_day.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Conditions = GameplayTest;
using Actions = GameplayTest;

TEST_F(Conditions, KeyOrWoundedAndNoAlarmIsRightInAllEightCases) {
  Load(R"({"items": {"key": {}}})");
  for (unsigned bits = 0; bits < 8; ++bits) {
    const bool hasKey = (bits & 1U) != 0;
    const bool isWounded = (bits & 2U) != 0;
    const bool isAlarmed = (bits & 4U) != 0;
    Get<InventoryTag>(hero).stacks.assign(hasKey ? 1 : 0, {"key"});
    Health() = isWounded ? 49.0f : 50.0f;
    SetVariable(world, "alarm", isAlarmed ? 1 : 0);
    EXPECT_EQ(
        Holds(R"([{"Any": [{"HasItem": "key"}, {"HealthBelow": 0.5}]}, {"Flag": "alarm", "not": true}])"),
        (hasKey || isWounded) && !isAlarmed)
        << bits;
  }
}

TEST_F(Conditions, VariablesAreTheGamesOrAnEntitysOwn) {
  Do(R"([{"Set": {"name": "n", "value": 2}}, {"Add": "n"}, {"Add": {"name": "n", "amount": 7, "isOwn": true}}])");
  for (const auto& [test, below, at, above] :
       {std::tuple("AtLeast", true, true, false), std::tuple("AtMost", false, true, true),
        std::tuple("Above", true, false, false), std::tuple("Below", false, false, true),
        std::tuple("Equals", false, true, false)}) {
    const std::string start =
        std::string(R"([{"Variable": {"name": "n", "test": ")") + test + R"(", "value": )";
    EXPECT_EQ(std::tuple(Holds(start + "2}}]"), Holds(start + "3}}]"), Holds(start + "4}}]")),
              std::tuple(below, at, above))
        << test;
  }
  EXPECT_TRUE(Holds(R"([{"Variable": {"name": "n", "test": "Equals", "value": 7, "isOwn": true}}])"));
  EXPECT_TRUE(Holds(R"([{"All": [{"Flag": "n"}, {"Flag": {"name": "n", "isOwn": true}}]}])"));
  EXPECT_FALSE(Holds(R"([{"All": [{"Flag": "n"}, {"Flag": "unset"}]}])"));
}

TEST_F(Conditions, TagsPlacesAndHours) {
  EXPECT_TRUE(Holds(R"([{"HasTag": "Player"}, {"HasTag": "player", "not": true}, {"IsAlive": {}}])"));

  const EntityID well = world.Spawn(Transform{{0, 0, 4}});
  EXPECT_FALSE(ConditionSystem::Test(world, conditions::Near{well}, {hero}));
  EXPECT_TRUE(ConditionSystem::Test(world, conditions::Near{.radius = 4.5f}, {hero, well}));

  const std::string inBox = R"([{"Within": {"center": [10, 0, 0], "extents": [1, 2, 3]}}])";
  EXPECT_FALSE(Holds(inBox));
  At(hero) = {10.5f, -2, 2.9f};
  ShiftOrigin(world, {100, 0, 0});
  EXPECT_TRUE(Holds(inBox));

  const std::string atNight = R"([{"Hour": {"from": 22, "until": 6}}])";
  EXPECT_FALSE(Holds(atNight));
  EXPECT_TRUE(Holds(R"([{"Hour": {"from": 11, "until": 13}}])"));
  for (const double hour : {22.0, 0.0, 5.9}) {
    world.SetResource(TimeOfDay{hour});
    EXPECT_TRUE(Holds(atNight)) << hour;
  }
}

TEST_F(Conditions, WeatherIsThatOfTheSubjectsZoneOrElseTheGlobal) {
  EXPECT_TRUE(Holds(R"([{"Weather": "Clear"}])"));
  Load(R"({"entities": [{"components": {"WeatherComponent": {"type": "Rain"}}},
    {"components": {"Transform": {"position": [60, 0, 0]}, "WeatherComponent": {"type": "Fog", "isGlobal": false}}}]})");
  EXPECT_TRUE(Holds(R"([{"Weather": "Rain"}, {"Weather": "Clear", "not": true}])"));
  At(hero).x = 11;
  EXPECT_TRUE(Holds(R"([{"Weather": "Fog"}])"));
  EXPECT_TRUE(ConditionSystem::Test(world, conditions::Weather{WeatherComponent::Type::Rain}, {}));
}

TEST_F(Actions, SetWeatherBlendsFromAClearSkyOrChangesAZone) {
  Load(R"({"entities": [{"name": "Marsh", "components": {"Transform": {"position": [500, 0, 0]},
                                                         "WeatherComponent": {"isGlobal": false}}}]})");
  Do(R"([{"SetWeather": {"type": "Storm", "transitionTime": 2}}])");
  Do(R"([{"SetWeather": {"type": "Snow", "intensity": 0.5}}])", {Named("Marsh")});
  Tick(60);
  EXPECT_NEAR(WeatherSystem::Sample(world, {}).wind.x, 7.5, 1e-4);
  EXPECT_EQ(WeatherSystem::Sample(world, {500, 0, 0}).snow, 0.5);
  Do(R"([{"SetWeather": "Clear"}])");
  Tick(120);
  EXPECT_EQ(WeatherSystem::Sample(world, {}).rain, 0);
  EXPECT_EQ(world.GetEntitiesWith<WeatherComponent>().Count(), 2U);
}

TEST_F(Actions, LightningSetsARuleOffAboutItsWeather) {
  Load(R"({"entities": [{"name": "Sky", "components": {"WeatherComponent": {"type": "Storm"}}}],
    "rules": {"Thunder": {"trigger": {"Lightning": {}}, "actions": [{"SetTag": "Struck"}]}}})");
  ASSERT_TRUE(TickUntil([&] { return GetTag(world, Named("Sky")) == "Struck"; }, 6000));
  EXPECT_EQ(WeatherSystem::Sample(world, {}).flash, 1);
}

TEST_F(Conditions, ATagAsksWhetherAnyOfThemPasses) {
  const std::string allDead = R"([{"IsAlive": {}, "tag": "Rat", "not": true}])";
  const std::vector<EntityID> rats = world.SpawnMany(2, TagComponent{"Rat"}, HealthComponent{});
  ApplyDamage(world, rats[0], 100);
  EXPECT_FALSE(Holds(allDead));
  world.DestroyEntity(rats[1]);
  EXPECT_TRUE(Holds(allDead));
}

TEST_F(Actions, TargetsSwapTheParties) {
  std::vector<Damage> blows;
  Record(blows);
  const std::vector<EntityID> rats = world.SpawnMany(2, TagComponent{"Rat"}, HealthComponent{});
  Do(R"([{"Hurt": 1}, {"Hurt": 2, "on": "Other"}, {"Hurt": 3, "tag": "Rat"}])", {hero, rats[0]});
  Tick();
  EXPECT_THAT(blows, ElementsAre(Damage{hero, rats[0], 1}, Damage{rats[0], hero, 2}, Damage{rats[0], hero, 3},
                                 Damage{rats[1], hero, 3}));
}

TEST_F(Actions, HealAndRevive) {
  Do(R"([{"Hurt": 100}, {"Heal": 5}, {"Revive": 0.5}, {"Heal": 7}])");
  EXPECT_EQ(Health(), 57);
}

TEST_F(Actions, AWaitInsideABranchHoldsBackWhatFollowsIt) {
  Do(R"([{"If": {"conditions": [{"Flag": "no"}], "then": [{"Hurt": 50}],
                 "else": [{"Hurt": 1}, {"Wait": 0.5}, {"Hurt": 2}]}}, {"Hurt": 4}])");
  Tick(29);
  EXPECT_EQ(Health(), 99);
  Tick();
  EXPECT_EQ(Health(), 93);
}

TEST_F(Actions, ListsThatAreDueTogetherResumeInTheOrderTheyWaited) {
  std::vector<Signal> signals;
  Record(signals);
  for (const char* name : {"c", "a", "d", "b"})
    RunActions(world, std::array<Action, 2>{actions::Wait{0.1f}, actions::SendSignal{name, 3}}, {hero});
  Tick(6);
  EXPECT_THAT(signals, ElementsAre(Signal{"c", hero, {}, 3}, Signal{"a", hero, {}, 3},
                                   Signal{"d", hero, {}, 3}, Signal{"b", hero, {}, 3}));
}

TEST_F(Actions, ChanceTakesEachBranchInProportion) {
  const Action roll = actions::Chance{0.25f, {actions::Add{"yes"}}, {actions::Add{"no"}}};
  for (int i = 0; i < 4000; ++i) RunActions(world, {&roll, 1}, {});
  EXPECT_NEAR(Var("yes"), 1000, 100);
  EXPECT_EQ(Var("yes") + Var("no"), 4000);
}

TEST_F(Actions, SpawnPlacesAPrefabInTheSubjectsFrame) {
  Load(R"({"prefabs": {"Orb": {"components": {"Transform": {"scale": [2, 2, 2]}}}}})");
  Get<Transform>(hero) = {{1, 0, 0}, {0, 90, 0}, {5, 5, 5}};
  const std::string spawn =
      R"([{"Spawn": {"prefab": "Orb", "offset": [0, 0, -3], "then": [{"SetTag": "New"}]}}])";
  Do(spawn);
  Do(spawn, {});
  const std::vector<EntityID> orbs = FindByTag(world, "New");
  ASSERT_EQ(orbs.size(), 2U);
  EXPECT_TRUE(IsNear(At(orbs[0]), {-2, 0, 0}, 1e-5f));
  EXPECT_EQ(Get<Transform>(orbs[0]).scale, glm::vec3(2));
  EXPECT_EQ(At(orbs[1]), glm::vec3(0, 0, -3));
  Do(R"([{"Destroy": {}, "tag": "New"}])");
  EXPECT_THAT(FindByTag(world, "New"), IsEmpty());
}

TEST_F(Actions, MoveJumpsOrGlides) {
  Do(R"([{"Move": [1, 2, 3]}, {"Move": {"by": [1, 0, 0]}}])");
  EXPECT_EQ(At(hero), glm::vec3(2, 2, 3));
  const Action glide = actions::Move{
      .place = world.Spawn(Transform{{10, 2, 2}}), .by = {0, 0, 1}, .duration = 2, .ease = Ease::QuadIn};
  RunActions(world, {&glide, 1}, {hero});
  Tick(60);
  EXPECT_TRUE(IsNear(At(hero), {4, 2, 3}, 1e-3f));

  Do(R"([{"Move": [0, 50, 0]}])");
  Tick(10);
  EXPECT_EQ(At(hero), glm::vec3(0, 50, 0));

  Do(R"([{"Tween": {"steps": [{"field": "rotation.y", "to": [90]}], "loopMode": "PingPong"}}])");
  Tick(90);
  EXPECT_NEAR(Get<Transform>(hero).rotation.y, 45, 0.1f);
}

TEST_F(Actions, PushStrikesEachKindOfBody) {
  const std::string push = R"([{"Push": {"impulse": [0, 140, -70], "isLocal": true}}])";
  const EntityID crate = world.Spawn(Transform{.rotation = {0, 90, 0}}, RigidBodyComponent{});
  const EntityID flat = world.Spawn(Transform{}, RigidBody2D{});
  world.AddComponent<CharacterControllerComponent>(hero);
  for (const EntityID entity : {crate, flat, hero}) Do(push, {entity});
  EXPECT_TRUE(IsNear(Get<RigidBodyComponent>(crate).impulse, {-70, 140, 0}, 1e-3f));
  EXPECT_EQ(Get<RigidBody2D>(flat).impulse, glm::vec2(0, 140));
  EXPECT_EQ(Get<CharacterControllerComponent>(hero).velocity, glm::vec3(0, 2, -1));
}

TEST_F(Actions, LooksAndSounds) {
  std::vector<Speech> remarks;
  std::vector<SoundEvent> sounds;
  Record(remarks);
  game.GetFrameSystems().AddSystem(
      "Listen", [&](EventReader<SoundEvent> sent) { sounds.insert(sounds.end(), sent.begin(), sent.end()); });
  const EntityID hat = world.Spawn(Transform{}, Text3DComponent{}, AnimationController{});
  Attach(world, hat, hero);
  Do(R"([{"SetText": "{0} %s"}, {"Animate": {"clip": "Spin", "parameter": "speed", "value": 2}}])", {hat});
  EXPECT_EQ(Get<Text3DComponent>(hat).text, "{0} %s");
  EXPECT_EQ(Get<AnimationController>(hat).currentAnimation, "Spin");
  EXPECT_EQ(Get<AnimationController>(hat).parameters["speed"], 2);
  world.RemoveComponent<AnimationController>(hat);

  Do(R"([{"SetActive": false}, {"PlaySound": {"soundFile": "a.wav", "volume": 0.5, "pitch": 2, "minDistance": 7}},
         {"Speak": {"text": "Hi", "soundFile": "hi.wav", "duration": 1}}])");
  game.Advance(1.0 / 60);
  EXPECT_FALSE(IsActive(world, hat));
  EXPECT_THAT(remarks, ElementsAre(Speech{hero, "Hi", 1}));
  ASSERT_EQ(sounds.size(), 2U);
  EXPECT_EQ(std::tuple(sounds[0].volume, sounds[0].pitch, sounds[0].follows), std::tuple(0.5f, 2.0f, hero));
  EXPECT_EQ(sounds[0].minDistance, 7);
  EXPECT_EQ(sounds[1].group, SoundGroup::Dialogue);
}

TEST_F(Actions, PrintIsNotRepeatedByARollback) {
  Load(R"({"rules": {"r": {"trigger": {"Timer": {}}, "actions": [{"Print": "100%s"}]}}})");
  const Snapshot start = game.TakeSnapshot();
  testing::internal::CaptureStderr();
  Tick(2);
  game.Restore(start);
  Tick(2);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "100%s\n");
}

TEST_F(Actions, AFaultNamesItsLineOnceAndEndsTheList) {
  for (int i = 0; i < 2; ++i) Do("[{\"Hurt\": 1},\n{\"SetText\": \"x\"},\n{\"Hurt\": 10}]");
  EXPECT_THAT(TakeErrors(), ElementsAre("<text>:2: entity \"Hero\" has no Text3DComponent"));
  EXPECT_EQ(Health(), 98);
}

TEST_F(Actions, AGoneSubjectIsNoFault) {
  Do(R"([{"Destroy": {}}, {"Hurt": 1}, {"Move": [1, 1, 1]}, {"SetTag": "x"}, {"SetActive": true},
         {"Set": {"name": "n", "isOwn": true}}, {"Set": "reached"}])");
  EXPECT_EQ(Var("reached"), 1);
}

TEST_F(Actions, ThatCallThemselvesAreStopped) {
  Load(
      R"({"items": {"echo": {"isUsedUp": false, "onUse": [{"Add": "n"}, {"UseItem": "echo"}, {"UseItem": "echo"}]}}})");
  Do(R"([{"GiveItem": "echo"}, {"UseItem": "echo"}])");
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("<text>:1: actions set each other off for ever")));
  EXPECT_LT(Var("n"), 40);
  Do(R"([{"Set": "works"}])");
  EXPECT_EQ(Var("works"), 1);
}

struct Grow {
  float factor = 2.0f;
  void Run(ActionContext& context) const {
    context.world.GetComponent<Transform>(context.scope.subject).scale *= factor;
  }
};

struct IsTaller {
  float than = 1.0f;
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const {
    return world.GetComponent<Transform>(scope.subject).scale.y > than;
  }
};

struct Sneeze {
  EntityID entity{};
};

struct Sneezed {
  using Event = Sneeze;
  [[nodiscard]] static std::optional<Scope> Match(const Sneeze& sneeze) { return Scope{sneeze.entity}; }
};

void AddOwnWords(Schema& schema) {
  AddAction<Grow>(schema, "Grow").Field("factor", &Grow::factor).Above(0);
  AddCondition<IsTaller>(schema, "IsTaller").Field("than", &IsTaller::than);
  schema.AddEvent<Sneeze>("Sneeze").Field("entity", &Sneeze::entity);
  AddTrigger<Sneezed>(schema, "Sneezed");
}

TEST_F(Actions, AUsersOwnWordsLoadRunAndSaveLikeTheRest) {
  Do(R"([{"Wait": 9}, {"Hurt": 1}])");
  const std::string old = game.GetState().SaveToBytes();
  AddOwnWords(game.GetSchema());
  Load(R"({"rules": {"r": {"trigger": {"Sneezed": {}}, "conditions": [{"IsTaller": 5, "not": true}],
                           "actions": [{"Wait": 0.1}, {"Grow": 3}]}}})");
  EXPECT_THAT([&] { Do(R"([{"Grow": 0}])"); }, ThrowsError("Grow.factor must be"));
  EXPECT_THAT(MakeJsonSchema(game.GetSchema()), HasSubstr("\"GrowAction\""));
  world.Send(Sneeze{hero});
  Tick(2);

  Game other;
  AddOwnWords(other.GetSchema());
  other.GetState().LoadFromBytes(game.GetState().SaveToBytes());
  EXPECT_EQ(other.GetStateHash(), game.GetStateHash());
  for (int tick = 0; tick < 100; ++tick) {
    if (tick % 10 == 9) other.GetWorld().Send(Sneeze{hero});
    other.Tick();
  }
  EXPECT_EQ(other.GetWorld().GetComponent<Transform>(hero).scale.y, 9);

  // A save from before the words were added still opens, with its list waiting.
  game.GetState().LoadFromBytes(old);
  Tick(9 * 60);
  EXPECT_EQ(Health(), 99);
}

TEST_F(Actions, ADumpKeepsWhatAGoneEntityWasToMean) {
  Load(R"({"entities": [{"name": "Lever"}], "rules": {
    "a": {"trigger": {"Signal": "go"}, "actions": [{"Destroy": {}, "entity": "Lever"}, {"Set": "ran"}]},
    "b": {"trigger": {"Interacted": "Lever"}, "actions": [{"Set": "pulled"}]}}})");
  Load(R"({"prefabs": {"Ghost": {"components": {"TagComponent": {"tag": "Ghost"}}}}})");
  Do(R"([{"Destroy": {}}, {"Wait": 0.01}, {"Spawn": "Ghost"}])", {Named("Lever")});
  const std::string dump = DumpSceneText(world, game.GetSchema());
  world.Clear();
  Load(dump);
  hero = Named("Hero");
  Say("go");
  world.Send(InteractionEvent{hero, hero});
  Tick();
  EXPECT_TRUE(world.IsAlive(hero));
  EXPECT_THAT(FindByTag(world, "Ghost"), IsEmpty());
  EXPECT_EQ(std::pair(Var("ran"), Var("pulled")), std::pair(1.0, 0.0));
}

TEST(Vocabulary, KindThatNothingUsesChangesNoHash) {
  struct Abide {
    static void Run(ActionContext& /*context*/) {}
  };
  const auto hashOf = [](bool knowsMore, const Action& action) {
    Game game;
    if (knowsMore) AddAction<Abide>(game.GetSchema(), "Abide");
    game.GetWorld().Spawn(InteractionComponent{.actions = {action}});
    return game.GetStateHash();
  };
  EXPECT_EQ(hashOf(true, actions::Heal{5}), hashOf(false, actions::Heal{5}));
  EXPECT_NE(hashOf(false, actions::Hurt{5}), hashOf(false, actions::Heal{5}));
}

}  // namespace
}  // namespace tumbler::test
