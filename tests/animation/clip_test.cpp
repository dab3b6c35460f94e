// Playing, blending and choosing clips.

#include "fixture.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;
using Clips = AnimationTest;
using StateMachine = AnimationTest;

TEST_F(Clips, PlayAtTheirSpeedAndLoop) {
  AnimationController& controller = Add({.currentAnimation = "Swing"});
  Tick(20);
  EXPECT_NEAR(GetBend(), 30, 0.01f);
  controller.playbackSpeed = 2;
  Tick(25);
  EXPECT_NEAR(GetBend(), 15, 0.01f);
  controller.playbackSpeed = -1;
  Tick(20);
  EXPECT_NEAR(GetBend(), 75, 0.01f);
  controller.isPlaying = false;
  Tick(10);
  EXPECT_NEAR(GetBend(), 75, 0.01f);
  controller.time = 0.5f;
  Tick();
  EXPECT_NEAR(GetBend(), 45, 0.01f);
}

TEST_F(Clips, OneThatDoesNotLoopHoldsItsEndAndSaysSoOnce) {
  std::vector<AnimationFinished> finishes;
  Record(finishes);
  Add({.currentAnimation = "Swing", .loop = false});
  Tick(55);
  EXPECT_THAT(finishes, SizeIs(0));
  Tick(100);
  EXPECT_NEAR(GetBend(), 90, 0.01f);
  ASSERT_THAT(finishes, SizeIs(1));
  EXPECT_EQ(finishes[0].animation, "Swing");
  EXPECT_EQ(finishes[0].entity, figure);
}

TEST_F(Clips, BackwardsOneThatDoesNotLoopStartsAtItsEnd) {
  Add({.currentAnimation = "Swing", .playbackSpeed = -1, .loop = false});
  Tick(20);
  EXPECT_NEAR(GetBend(), 60, 0.01f);
}

TEST_F(Clips, StepLinearAndCubicKeysGiveTheirCurves) {
  using Interpolation = AnimationChannel::Interpolation;
  constexpr auto kPosition = AnimationChannel::Property::Position;
  Model model = MakeArm();
  // The cubic's slopes are those of x = t³, which it must then follow.
  model.clips = {
      {"Step", {{0, kPosition, Interpolation::Step, {0, 0.25f, 2}, {0, 0, 0, 5, 0, 0, 8, 0, 0}}}},
      {"Linear", {{0, kPosition, Interpolation::Linear, {0, 2}, {0, 0, 0, 8, 0, 0}}}},
      {"Cubic",
       {{0,
         kPosition,
         Interpolation::Cubic,
         {0, 2},
         {9, 9, 9, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 9, 9, 9}}}},
      {"Grow", {{0, AnimationChannel::Property::Scale, Interpolation::Linear, {0, 1}, {1, 1, 1, 3, 3, 3}}}}};
  game.GetAssets().AddModel("keys", model);
  for (const auto& [clip, x] : {std::pair{"Step", 5.0f}, {"Linear", 2.0f}, {"Cubic", 0.125f}}) {
    Add({.currentAnimation = clip}, "keys");
    Tick(30);
    EXPECT_TRUE(IsNear(At("Shoulder"), {x, 0, 0}, 1e-4f)) << clip;
  }
  Add({.currentAnimation = "Grow"}, "keys");
  Tick(30);
  EXPECT_TRUE(IsNear(At("Wrist"), {0, 4, 0}, 1e-4f));
}

TEST_F(Clips, BlendingStraightAndBentEvenlyGives45Degrees) {
  AnimationController& controller =
      Add({.currentAnimation = "Straight", .blendFactor = 0.5f, .blendAnimation = "Bent"});
  Tick();
  EXPECT_NEAR(GetBend(), 45, 0.001f);
  EXPECT_TRUE(IsNear(At("Wrist"), {-std::sqrt(0.5f), 1 + std::sqrt(0.5f), 0}, 1e-5f));
  controller.blendFactor = 0.25f;
  Tick();
  EXPECT_NEAR(GetBend(), 22.5f, 0.001f);
}

TEST_F(Clips, BlendedOnesOfDifferentLengthsKeepInStep) {
  Add({.currentAnimation = "Swing", .blendFactor = 0.5f, .blendAnimation = "SlowSwing"});
  Tick(60);  // Half of their mean length.
  EXPECT_NEAR(GetBend(), 45, 0.01f);
}

TEST_F(Clips, AChangeCrossFadesAndCanBeInterruptedWithoutAJump) {
  AnimationController& controller = Add({.currentAnimation = "Straight", .fadeDuration = 0.5f});
  Tick(5);
  controller.currentAnimation = "Bent";
  Tick(15);
  EXPECT_NEAR(GetBend(), 45, 0.01f);
  controller.currentAnimation = "Straight";
  Tick();
  EXPECT_NEAR(GetBend(), 43.5f, 0.01f);
  Tick(30);
  EXPECT_NEAR(GetBend(), 0, 0.01f);
  EXPECT_THAT(controller.playback.fading, SizeIs(0));
}

TEST_F(Clips, ChangingAtEveryTickKeepsFewTracks) {
  AnimationController& controller = Add({.fadeDuration = 10});
  for (int tick = 0; tick < 100; ++tick) {
    controller.currentAnimation = tick % 2 == 0 ? "Bent" : "Straight";
    Tick();
  }
  EXPECT_LE(controller.playback.fading.size(), 4U);
  EXPECT_THAT(GetBend(), testing::AllOf(testing::Ge(0), testing::Le(90.01f)));
}

TEST_F(Clips, ALayerMovesOnlyItsBonesByItsWeightAndFadesOut) {
  AnimationController& controller =
      Add({.currentAnimation = "Bent",
           .layers = {{.currentAnimation = "Lean", .weight = 0.5f, .bone = "Elbow"}}});
  Tick();
  EXPECT_NEAR(Bone("Shoulder").rotation.z, 0, 0.001f);
  EXPECT_NEAR(GetBend(), 55, 0.01f);
  controller.layers[0].currentAnimation.clear();
  Tick(6);
  EXPECT_NEAR(GetBend(), 72.5f, 0.01f);
  Tick(7);
  EXPECT_NEAR(GetBend(), 90, 0.01f);
}

TEST_F(Clips, AnAdditiveLayerAddsItsChangeAtItsOwnSpeed) {
  Add({.currentAnimation = "Lean",
       .layers = {{.currentAnimation = "Swing", .isAdditive = true, .playbackSpeed = 0.5f, .loop = false}}});
  Tick(40);
  EXPECT_NEAR(GetBend(), 30 + 20 + 30, 0.01f);
  Tick(200);
  EXPECT_NEAR(GetBend(), 30 + 20 + 90, 0.01f);
}

TEST_F(Clips, MorphWeightsComeFromClipsUnlessOverridden) {
  AnimationController& controller = Add({.currentAnimation = "Swell"});
  Tick(15);
  EXPECT_NEAR(Get<PoseComponent>().morphWeights.at(0), 0.25f, 1e-5f);
  controller.morphWeights["Fat"] = 0.9f;
  Tick();
  EXPECT_EQ(Get<PoseComponent>().morphWeights.at(0), 0.9f);
}

TEST_F(Clips, EachEventIsSentOnceALapAtAnySpeedEitherWay) {
  std::vector<AnimationEvent> events;
  Record(events);
  for (const float speed : {1.0f, 0.25f, 7.0f, -1.0f, -3.0f}) {
    Add({.currentAnimation = "Swing",
         .playbackSpeed = speed,
         .time = 0.25f,
         .events = {{"Swing", 0, "start"},
                    {"Swing", 0.5f, "middle"},
                    {"Swing", 1, "end"},
                    {"Bent", 0.5f, "other"}}});
    events.clear();
    Tick(static_cast<int>(21 * 60 / std::abs(speed)));
    for (const char* name : {"start", "middle", "end"})
      EXPECT_EQ(std::ranges::count(events, name, &AnimationEvent::name), 21) << name << " at " << speed;
    EXPECT_THAT(events, SizeIs(63));
    world.DestroyEntity(figure);
  }
}

TEST_F(Clips, AnEventPlaysItsSoundAtTheEntity) {
  std::vector<SoundEvent> sounds;
  game.GetFrameSystems().AddSystem("Listen", [&sounds](EventReader<SoundEvent> sent) {
    sounds.insert(sounds.end(), sent.begin(), sent.end());
  });
  Add({.currentAnimation = "Swing", .loop = false, .events = {{"Swing", 1, "", "clang.wav", 0.5f}}}, "arm",
      {{3, 0, 0}});
  for (int frame = 0; frame < 100; ++frame) game.Advance(1.0 / 60);
  ASSERT_THAT(sounds, SizeIs(1));
  EXPECT_EQ(sounds[0].soundFile, "clang.wav");
  EXPECT_EQ(sounds[0].volume, 0.5f);
  EXPECT_EQ(sounds[0].position, glm::vec3(3, 0, 0));
}

TEST_F(Clips, ThoseOfOtherFilesAreMatchedByBoneName) {
  Model other{.nodes = {{"Armature"}, {"Elbow", 0}},
              .clips = {{"Camera", {MakeTurns(0, {0, 9})}}, {"Take 1", {MakeTurns(1, {60, 60})}}}};
  game.GetAssets().AddModel("moves/Wave.glb", other);
  for (const char* name : {"Take 1", "Wave"}) {
    Add({.currentAnimation = name, .clipFiles = {"moves/Wave.glb"}});
    Tick();
    EXPECT_NEAR(GetBend(), 60, 0.01f);
  }
  other.nodes[1].name = "Knee";
  game.GetAssets().AddModel("legs.glb", other);
  Add({.currentAnimation = "Bent", .clipFiles = {"legs.glb"}});
  Tick(3);
  EXPECT_NEAR(GetBend(), 90, 0.01f);
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("legs.glb: it has no clip that moves a bone")));
}

TEST_F(Clips, AChangeWhilePausedShowsAtOnce) {
  AnimationController& controller = Add({.currentAnimation = "Straight", .isPlaying = false});
  Tick();
  controller.currentAnimation = "Swing";
  controller.time = 0.5f;
  Tick();
  EXPECT_NEAR(GetBend(), 45, 0.01f);
}

TEST_F(Clips, AnUnknownOneInABlendLeavesTheOther) {
  Add({.currentAnimation = "Bent", .blendAnimation = "Bnet"});
  Tick(2);
  EXPECT_NEAR(GetBend(), 90, 0.01f);
  EXPECT_THAT(TakeErrors(), SizeIs(1));
}

TEST_F(Clips, ExtremeKeysNeverReachTheState) {
  Model model = MakeArm();
  const auto grow = [](std::size_t node) {
    return AnimationChannel{node, AnimationChannel::Property::Scale, {}, {0}, {1e30f, 1e30f, 1e30f}};
  };
  model.clips[0] = {"Huge", {grow(0), grow(1)}};
  model.clips.back().channels[0].times = {0, 1e-42f};
  game.GetAssets().AddModel("odd", model);
  AnimationController& controller = Add({.currentAnimation = "Stride", .rootMotionBone = "Shoulder"}, "odd");
  Tick(3);
  controller.currentAnimation = "Huge";
  Tick(30);
  EXPECT_TRUE(IsNear(At("Wrist"), {0, 2, 0}, 0.01f));
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("too large")));
}

TEST_F(StateMachine, AReversedStateStartsAtItsEnd) {
  world.SetResource(AnimationStateMachines{
      {{"Back", {"Shut", {{"Shut", {.clip = "Swing", .speed = -1, .loop = false}}}}}}});
  Add({.stateMachine = "Back"});
  Tick(20);
  EXPECT_NEAR(GetBend(), 60, 0.01f);
}

TEST_F(Clips, AParkedEntityHoldsStill) {
  Add({.currentAnimation = "Swing"});
  Tick(20);
  world.AddComponent(figure, ActiveComponent{false});
  Tick(20);
  EXPECT_NEAR(GetBend(), 30, 0.01f);
}

TEST_F(Clips, AnUnknownNameIsReportedOnceAndTheRestPlays) {
  AnimationController& controller = Add({.currentAnimation = "Bent",
                                         .layers = {{.currentAnimation = "Swign"}, {.bone = "Elbwo"}},
                                         .ik = {{.bone = "Toe"}},
                                         .morphWeights = {{"Thin", 1.0f}},
                                         .rootMotionBone = "Hips"});
  Tick(10);
  EXPECT_NEAR(GetBend(), 90, 0.01f);
  EXPECT_THAT(TakeErrors(), testing::UnorderedElementsAre(
                                "entity \"Figure\": there is no clip \"Swign\"; did you mean \"Swing\"?",
                                "entity \"Figure\": there is no bone \"Elbwo\"; did you mean \"Elbow\"?",
                                HasSubstr("no bone \"Toe\""), HasSubstr("no bone \"Hips\""),
                                HasSubstr("no morph target \"Thin\"")));
  EXPECT_THAT(CheckAnimations(world), SizeIs(5));

  controller = {.currentAnimation = "Bent", .stateMachine = "Ghost"};
  Tick(10);
  EXPECT_NEAR(GetBend(), 90, 0.01f);
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("no state machine \"Ghost\"")));
}

TEST_F(Clips, ANumberThatIsNotFiniteLeavesThePoseAsItWas) {
  AnimationController& controller = Add({.currentAnimation = "Swing"});
  Tick(20);
  controller.playbackSpeed = NAN;
  Tick(5);
  EXPECT_THAT(TakeErrors(), ElementsAre("entity \"Figure\": playbackSpeed is not finite"));
  controller.playbackSpeed = 1;
  Tick(20);
  EXPECT_NEAR(GetBend(), 60, 0.01f);
}

TEST_F(Clips, AControllerWithNoModelSaysHowToGiveItOne) {
  world.Spawn(AnimationController{.currentAnimation = "Walk"});
  Tick(3);
  EXPECT_THAT(TakeErrors(),
              ElementsAre(HasSubstr("it has no model to pose; give it one with the key \"model\"")));
}

constexpr const char* kMachine = R"({"version": 1, "stateMachines": {"Arm": {
  "start": "Move",
  "states": {
    "Move": {"parameter": "speed", "blend": [{"clip": "Straight", "at": 0}, {"clip": "Lean", "at": 1}, {"clip": "Bent", "at": 3}]},
    "Strike": {"clip": "Swing", "speed": 2, "loop": false},
    "Hide": {"clip": "Bent"},
    "None": {}},
  "transitions": [
    {"to": "Strike", "when": [{"parameter": "strike", "test": "Trigger"}], "duration": 0},
    {"from": ["Strike"], "to": "Move", "exitTime": 1, "duration": 0.1},
    {"from": ["Move"], "to": "Hide", "when": [{"parameter": "fear", "value": 0.5}, {"parameter": "speed", "test": "Below", "value": 1}]},
    {"to": "None", "when": [{"parameter": "fear", "test": "Equals", "value": -1}], "exitTime": 0.5}],
  "events": [{"clip": "Swing", "time": 0.5, "name": "hit"}]}}})";

TEST_F(StateMachine, BlendsByAParameter) {
  LoadSceneText(world, game.GetSchema(), kMachine);
  AnimationController& controller = Add({.stateMachine = "Arm"});
  for (const auto& [speed, bend] :
       {std::pair{-5.0f, 0.0f}, {0.5f, 25.0f}, {1.0f, 50.0f}, {2.0f, 70.0f}, {9.0f, 90.0f}}) {
    controller.parameters["speed"] = speed;
    Tick();
    EXPECT_NEAR(GetBend(), bend, 0.01f) << speed;
  }
  EXPECT_EQ(controller.currentAnimation, "Move");
}

TEST_F(StateMachine, ATriggerIsUsedUpAndTheStateLeavesWhenItHasPlayed) {
  std::vector<AnimationEvent> events;
  Record(events);
  LoadSceneText(world, game.GetSchema(), kMachine);
  AnimationController& controller = Add({.stateMachine = "Arm"});
  Tick(3);
  controller.parameters["strike"] = 1;
  Tick(10);
  EXPECT_EQ(controller.currentAnimation, "Strike");
  EXPECT_EQ(controller.parameters["strike"], 0);
  EXPECT_NEAR(GetBend(), 30, 0.01f);
  controller.parameters["strike"] = 1;  // It starts again.
  Tick(29);
  EXPECT_EQ(controller.currentAnimation, "Strike");
  Tick(10);
  EXPECT_EQ(controller.currentAnimation, "Move");
  EXPECT_NEAR(GetBend(), 0, 0.01f);
  ASSERT_THAT(events, SizeIs(1));
  EXPECT_EQ(events[0].name, "hit");
  EXPECT_EQ(events[0].clip, "Swing");
}

TEST_F(StateMachine, ATransitionNeedsAllItsConditionsAndItsExitTime) {
  LoadSceneText(world, game.GetSchema(), kMachine);
  AnimationController& controller =
      Add({.stateMachine = "Arm", .parameters = {{"fear", 1.0f}, {"speed", 2.0f}}});
  Tick(5);
  EXPECT_EQ(controller.currentAnimation, "Move");
  controller.parameters["speed"] = 0;
  Tick();
  EXPECT_EQ(controller.currentAnimation, "Hide");
  controller.parameters["fear"] = -1;
  Tick(25);
  EXPECT_EQ(controller.currentAnimation, "Hide");
  Tick(25);
  EXPECT_EQ(controller.currentAnimation, "None");
  EXPECT_NEAR(GetBend(), 0, 0.01f);
}

TEST_F(StateMachine, ALayerHasItsOwn) {
  LoadSceneText(world, game.GetSchema(), kMachine);
  AnimationController& controller = Add({.currentAnimation = "Lean",
                                         .parameters = {{"strike", 1.0f}},
                                         .layers = {{.bone = "Elbow", .stateMachine = "Arm"}}});
  Tick(10);
  EXPECT_EQ(controller.layers[0].currentAnimation, "Strike");
  EXPECT_NEAR(GetBend(), 30 + 30, 0.01f);
}

TEST_F(StateMachine, AFaultInASceneIsReportedWithItsLine) {
  const auto load = [this](const std::string& text) { LoadSceneText(world, game.GetSchema(), text); };
  EXPECT_THAT(
      [&] {
        load(
            "{\"version\": 1, \"stateMachines\": {\n\"A\": {\"start\": \"Idel\", \"states\": {\"Idle\": "
            "{}}}}}");
      },
      testing::ThrowsMessage<Error>(testing::AllOf(HasSubstr(":2:"), HasSubstr("did you mean \"Idle\""))));
  EXPECT_THAT(
      [&] {
        load(
            R"({"version": 1, "entities": [{"components": {"AnimationController": {"stateMachine": "B"}}}]})");
      },
      testing::ThrowsMessage<Error>(HasSubstr("\"B\"")));
}

}  // namespace
}  // namespace tumbler::test
