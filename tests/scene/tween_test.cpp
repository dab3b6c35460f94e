#include "scene_fixture.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct TweenTest : SceneTest {
  TweenTest() {
    systems.AddSystem<TweenSystem>();
    Record(ended);
  }

  TweenComponent& Play(std::vector<Tween> steps, LoopMode mode = LoopMode::Once) {
    world.SetComponent<TweenComponent>(
        box, TweenComponent{.steps = std::move(steps), .loopMode = mode, .onEndEvent = "Done"});
    return world.GetComponent<TweenComponent>(box);
  }

  /// Runs in eighths of a second, which add up exactly.
  void Wait(float seconds) { Step(static_cast<int>(seconds * 8), 0.125f); }

  EntityID box = world.Spawn(Transform{});
  Tween slide{.field = "position.x", .from = {0}, .to = {10}, .duration = 2};
  std::vector<TweenEnded> ended;
};

TEST_F(TweenTest, QuadraticEaseInReadsAQuarterAtHalfTime) {
  slide.ease = Ease::QuadIn;
  Play({slide});
  Step(60);
  EXPECT_NEAR(Position(box).x, 2.5f, 1e-5f);
  EXPECT_STREQ(TweenSystem().GetName(), "TweenSystem");
}

TEST_F(TweenTest, EndsExactlyOnItsTargetAndReportsOnce) {
  Play({slide});
  Step(119);
  EXPECT_THAT(ended, IsEmpty());
  Step();
  EXPECT_EQ(Position(box).x, 10.0f);
  Position(box).x = 3;
  Step(60);
  EXPECT_EQ(Position(box).x, 3.0f);
  EXPECT_THAT(ended, ElementsAre(TweenEnded{box, "Done", false}));
}

TEST_F(TweenTest, DelayWaitsAndRateHurries) {
  slide.delay = 2;
  Play({slide}).rate = 2;
  Position(box).x = -1;
  Wait(0.75f);
  EXPECT_EQ(Position(box).x, -1.0f);
  Wait(0.75f);
  EXPECT_EQ(Position(box).x, 5.0f);
}

TEST_F(TweenTest, ChainedStepStartsFromWhereTheLastEnded) {
  Play({slide, {.field = "position", .to = {0, 8, 0}, .duration = 2}});
  Step(1, 3.0f);
  EXPECT_EQ(Position(box), glm::vec3(5, 4, 0));
}

TEST_F(TweenTest, StepsTogetherOverlapAndTheNextWaitsForTheLongest) {
  const TweenComponent& tween =
      Play({slide, {.field = "position.y", .to = {4}, .together = true}, {.field = "position.z", .to = {6}}});
  EXPECT_EQ(tween.GetDuration(), 3.0);
  Wait(0.5f);
  EXPECT_EQ(Position(box), glm::vec3(2.5f, 2, 0));
  Wait(2);
  EXPECT_EQ(Position(box), glm::vec3(10, 4, 3));
}

TEST_F(TweenTest, LoopStartsAgainFromTheSameValue) {
  slide.from.clear();
  Play({slide}, LoopMode::Loop);
  Wait(4.5f);
  EXPECT_EQ(Position(box).x, 2.5f);
  EXPECT_THAT(ended, IsEmpty());
}

TEST_F(TweenTest, PingPongPlaysAChainBackwards) {
  Play({slide, {.field = "position.x", .to = {20}}}, LoopMode::PingPong);
  Wait(3.5f);
  EXPECT_EQ(Position(box).x, 15.0f);
  Step(1, 1.5f);
  EXPECT_EQ(Position(box).x, 5.0f);
  Wait(1.5f);
  EXPECT_EQ(Position(box).x, 2.5f);
}

TEST_F(TweenTest, PausedOrParkedHoldsAndThenResumes) {
  TweenComponent& tween = Play({slide});
  Wait(0.5f);
  tween.paused = true;
  Wait(5);
  tween.paused = false;
  auto& active = world.AddComponent<ActiveComponent>(box, false);
  Wait(5);
  EXPECT_EQ(Position(box).x, 2.5f);
  active.isActive = true;
  Wait(0.5f);
  EXPECT_EQ(Position(box).x, 5.0f);
}

TEST_F(TweenTest, CancelStopsWhereItIsAndSaysSo) {
  Play({slide});
  Wait(1);
  EXPECT_TRUE(CancelTween(world, box));
  EXPECT_FALSE(CancelTween(world, box));
  Wait(5);
  EXPECT_EQ(Position(box).x, 5.0f);
  EXPECT_THAT(ended, ElementsAre(TweenEnded{box, "Done", true}));
}

TEST_F(TweenTest, ZeroDurationJumpsToTheEndInEveryMode) {
  slide.duration = 0;
  for (const LoopMode mode : {LoopMode::Once, LoopMode::Loop, LoopMode::PingPong}) {
    Position(box).x = 0;
    Play({slide}, mode);
    Step(2);
    EXPECT_EQ(Position(box).x, 10.0f);
  }
  Play({});
  Step();
  EXPECT_EQ(ended.size(), 2U);
}

TEST_F(TweenTest, RunsToItsEndThoughItsTargetDies) {
  slide.target = world.Spawn(Transform{});
  Play({slide});
  Wait(1);
  EXPECT_EQ(Position(slide.target).x, 5.0f);
  world.DestroyEntity(slide.target);
  Wait(1);
  EXPECT_EQ(Position(box).x, 0.0f);
  EXPECT_EQ(ended.size(), 1U);
}

TEST_F(TweenTest, OvershootStaysWithinTheFieldsRange) {
  const auto& trigger = world.AddComponent<TriggerVolumeComponent>(box);
  Play({{.component = "TriggerVolumeComponent", .field = "radius", .to = {0}, .ease = Ease::ElasticOut}});
  Step(1, 0.15f);
  EXPECT_EQ(trigger.radius, 0.0f);
}

TEST_F(TweenTest, StepThatDoesNotFitItsFieldIsNamed) {
  const auto play = [&](const Tween& step) {
    return [this, step] {
      Play({step});
      Step();
    };
  };
  EXPECT_THAT(play({.component = "Lamp"}), ThrowsError("no component \"Lamp\""));
  EXPECT_THAT(play({.field = "postion"}), ThrowsError("no field \"postion\"", "position"));
  EXPECT_THAT(play({.field = "position.w"}), ThrowsError("no field \"position.w\""));
  EXPECT_THAT(play({.field = "position", .to = {1}}), ThrowsError("\"to\" has 1", "takes 3"));
  EXPECT_THAT(play({.component = "TagComponent", .field = "tag"}), ThrowsError("not a float"));
}

using TweenSceneTest = SceneTest;

struct Lamp {
  glm::vec4 color{0.0f};
  double power = 0;
};

TEST_F(TweenSceneTest, SceneTweensAUsersOwnComponent) {
  schema.AddComponent<Lamp>("Lamp").Field("color", &Lamp::color).Field("power", &Lamp::power);
  Load(
      R"({"version": 1, "entities": [{"name": "Lamp", "components": {"Lamp": {}, "TweenComponent": {"steps": [
    {"component": "Lamp", "field": "power", "to": [10], "duration": 2, "ease": "QuadIn"},
    {"component": "Lamp", "field": "color.g", "to": [1], "duration": 4, "together": true}]}}}]})");
  Step(2, 0.5f);
  EXPECT_EQ(world.GetComponent<Lamp>(Find("Lamp")).power, 2.5);
  EXPECT_EQ(world.GetComponent<Lamp>(Find("Lamp")).color, glm::vec4(0, 0.25f, 0, 0));
}

TEST_F(TweenSceneTest, MisspeltFieldIsRefusedWithItsLine) {
  constexpr std::string_view kScene =
      R"({"version": 1, "entities": [{"components": {"TweenComponent": {"steps": [
    {"field": "scael", "to": [1, 1, 1]}]}}}]})";
  EXPECT_THAT([&] { Load(kScene); }, ThrowsError("scene.json:2:", "no field \"scael\""));
}

}  // namespace
}  // namespace tumbler::test
