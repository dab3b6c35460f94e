#include <cmath>

#include "fixture.hpp"
#include "support/temp_folder.hpp"

namespace tumbler::test {
namespace {

using Actions = InputTest;

TEST_F(Actions, WPlusDIsADiagonalOfLengthOne) {
  Local().Press(Control::W);
  EXPECT_EQ(Tick().Axis2D("Move"), glm::vec2(0, 1));
  Local().Press(Control::D);
  EXPECT_NEAR(Tick().Axis2D("Move").x, 0.707, 0.001);
  EXPECT_NEAR(Player().Axis2D("Move").y, 0.707, 0.001);
  Local().Press(Control::Q);
  EXPECT_EQ(Tick().Axis("Lean"), -1);
  Local().Press(Control::E);
  EXPECT_EQ(Tick().Axis("Lean"), 0);
}

TEST_F(Actions, ButtonIsPressedThenHeldThenReleased) {
  const auto tick = [&] {
    Tick();
    return std::tuple(Player().Pressed("Jump"), Player().Held("Jump"), Player().Released("Jump"));
  };
  Local().Press(Control::Space);
  EXPECT_EQ(tick(), std::tuple(true, true, false));
  Local().Press(Control::PadSouth);
  EXPECT_EQ(tick(), std::tuple(false, true, false));
  Local().ReleaseAll();
  EXPECT_EQ(tick(), std::tuple(false, false, true));
  EXPECT_EQ(tick(), std::tuple(false, false, false));
  EXPECT_FALSE(Player(-1).Held("Jump") || Player(40).Held("Jump") || Player().Held("Unheard of"));
}

TEST(Action, EachTapAndMovementIsSeenOnceAtZeroOneOrFiveTicksAFrame) {
  for (const double ticksPerFrame : {0.2, 1.0, 5.0}) {
    Controls game;
    int presses = 0;
    int releases = 0;
    float turned = 0;
    game.level.GetSystems().AddSystem("Count", [&](Res<const Input> input) {
      presses += input->Player(0).Pressed("Jump") ? 1 : 0;
      releases += input->Player(0).Released("Jump") ? 1 : 0;
      turned += input->Player(0).Axis2D("Look").x;
    });
    for (int frame = 0; frame < 150; ++frame) {
      for (int taps = 0; frame % 30 == 0 && taps < 2; ++taps) game.Tap(Control::Space);
      if (frame < 100) game.Local().SetControl(Control::MouseX, 6);
      game.level.Advance(ticksPerFrame * game.level.GetStep());
    }
    EXPECT_EQ(presses, 10) << ticksPerFrame;
    EXPECT_EQ(releases, 10) << ticksPerFrame;
    EXPECT_EQ(turned, 300) << ticksPerFrame;
  }
}

TEST_F(Actions, TapsDoNotPileUpWhileNoTickRuns) {
  for (int i = 0; i < 500; ++i) Tap(Control::Space);
  for (int i = 0; i < 4; ++i) Tick();
  EXPECT_FALSE(Tick().Held("Jump"));
}

TEST_F(Actions, ModifierMustBeDownEvenIfOnlyBetweenTicks) {
  Tap(Control::F5);
  EXPECT_FALSE(Tick().Held("Save"));
  Tick();
  Local().Press(Control::RightCtrl);
  Tap(Control::F5);
  Local().Release(Control::RightCtrl);
  EXPECT_TRUE(Tick().Pressed("Save"));
}

TEST_F(Actions, SticksHaveADeadZoneTriggersAThresholdAndMiceAScale) {
  Local().SetControl(Control::PadLeftX, 0.19f);
  Local().SetControl(Control::PadRightTrigger, 0.3f);
  EXPECT_FALSE(Tick().Held("Move") || Player().Held("Fire"));
  Local().SetControl(Control::PadLeftX, -0.6f);
  Local().SetControl(Control::PadRightTrigger, 0.9f);
  Local().SetControl(Control::MouseY, 30);
  EXPECT_FLOAT_EQ(Tick().Axis2D("Move").x, -0.5f);
  EXPECT_EQ(Player().Axis("Fire"), 1);
  EXPECT_EQ(Player().Axis2D("Look"), glm::vec2(0, -15));
}

TEST_F(Actions, OpenMenuSilencesJumpAndTheKeyThatClosesItDoesNotJump) {
  Local().PushContext(0, "Menu");
  Tick();
  Local().Press(Control::Space);
  Local().Press(Control::W);
  EXPECT_TRUE(Tick().Pressed("Confirm"));
  EXPECT_FALSE(Player().Held("Jump") || Player().Held("Move"));

  EXPECT_TRUE(Local().PopContext(0, "Menu"));
  EXPECT_FALSE(Local().PopContext(0, "Menu"));
  EXPECT_FALSE(Tick().Held("Jump"));
  EXPECT_TRUE(Player().Held("Move"));
  Local().Release(Control::Space);
  Local().Press(Control::Space);
  Tick();
  EXPECT_TRUE(Tick().Pressed("Jump"));
}

TEST_F(Actions, ContextHidesItsOwnControlsOrNothing) {
  Local().PushContext(0, "Car");
  Local().PushContext(0, "Echo");
  Tick();
  Local().Press(Control::Space);
  Local().Press(Control::MouseLeft);
  EXPECT_TRUE(Tick().Held("Shout") && Player().Held("Brake") && Player().Held("Fire"));
  EXPECT_FALSE(Player().Held("Jump"));
  Local().PushContext(0, "Mneu");
  EXPECT_THAT([&] { Tick(); }, ThrowsError("\"Mneu\""));
}

TEST_F(Actions, EachPlayerHasTheirOwnDevices) {
  const auto jumpers = [&] {
    Tick();
    Local().ReleaseAll();
    return std::tuple(Player(0).Held("Jump"), Player(1).Held("Jump"), Player(2).Held("Jump"));
  };
  Local().Press(Control::Space);
  EXPECT_EQ(jumpers(), std::tuple(true, false, false));
  Local().Press(Control::PadSouth, 1);
  EXPECT_EQ(jumpers(), std::tuple(false, true, false));
  Local().Press(Control::Enter);
  EXPECT_EQ(jumpers(), std::tuple(false, false, true));
}

TEST_F(Actions, RebindingIsOnePlayersAndOutlastsALoad) {
  SimulationState state(level, schema);
  const std::string save = state.SaveToBytes();
  const std::uint64_t hash = state.GetHash();
  Local().Rebind({.player = 0, .action = "Jump", .bindings = {{.control = Control::J}}});
  EXPECT_EQ(state.GetHash(), hash);
  state.LoadFromBytes(save);
  Local().Press(Control::Space);
  Local().Press(Control::PadSouth, 1);
  EXPECT_FALSE(Tick().Held("Jump"));
  EXPECT_TRUE(Player(1).Held("Jump"));
  Local().Press(Control::J);
  EXPECT_TRUE(Tick().Held("Jump"));
  EXPECT_EQ(Local().GetRebindings().size(), 1U);
  Local().ResetBindings();
  Local().Release(Control::Space);
  EXPECT_FALSE(Tick().Held("Jump"));
}

TEST_F(Actions, ButtonHeldThroughALoadIsNotPressedAgain) {
  SimulationState state(level, schema);
  const std::string save = state.SaveToBytes();
  Local().Press(Control::Space);
  EXPECT_TRUE(Tick().Pressed("Jump"));
  state.LoadFromBytes(save);
  EXPECT_TRUE(Tick().Held("Jump"));
  EXPECT_FALSE(Player().Pressed("Jump"));
}

TEST(Action, BotWorksActionsInABareWorldWithNoBindings) {
  World world;
  SystemManager systems;
  systems.AddSystem<InputActionSystem>();
  auto& local = world.SetResource<LocalInput>();
  local.SetAction(3, "Steer", -0.25f);
  local.SetPointer(3, PointerRay{{1, 2, 3}});
  systems.UpdateAll(world, 0.1f);
  EXPECT_EQ(world.GetResource<Input>().Player(3).Axis("Steer"), -0.25f);
  EXPECT_EQ(world.GetResource<Input>().Player(3).pointer.value().origin, glm::vec3(1, 2, 3));
}

TEST_F(Actions, BadCallsAreRefused) {
  EXPECT_THAT([&] { Local().SetControl(Control::MouseX, std::nanf("")); }, ThrowsError("not finite"));
  EXPECT_THAT([&] { Local().Press(Control::PadSouth, 16); }, ThrowsError("no gamepad 16"));
  EXPECT_THAT([&] { Local().Press(Control::None); }, ThrowsError("no control"));
  EXPECT_THAT([&] { Local().SetAction(-1, "Jump", 1); }, ThrowsError("no player -1"));
  EXPECT_THAT([&] { Local().Rebind({.action = "Jump", .bindings = {Binding{}}}); },
              ThrowsError("needs a control"));
}

TEST_F(Actions, BadBindingsAreReportedByLine) {
  const auto loading = [&](const std::string& map) {
    return [this, map] { LoadSceneText(world, schema, "{\"input\":\n{" + map + "}}", "keys.json"); };
  };
  EXPECT_THAT(loading(R"("actions": [{"name": "A", "bindings": [{"control": "Spcae"}]}])"),
              ThrowsError("keys.json:2:", "did you mean \"Space\""));
  EXPECT_THAT(loading(R"("actions": [{"name": "A"}, {"name": "A"}])"),
              ThrowsError("keys.json:1: input:", "second action"));
  EXPECT_THAT(loading(R"("actions": [{"name": "A", "bindings": [{"up": "W"}]}])"), ThrowsError("Axis2D"));
  EXPECT_THAT(loading(R"("actions": [{"name": "A", "bindings": [{"control": "W", "deadZone": 1}]}])"),
              ThrowsError("deadZone"));
  EXPECT_THAT(loading(R"("players": [{"contexts": ["Boat"]}])"), ThrowsError("\"Boat\""));
  EXPECT_EQ(world.GetResource<InputMap>().actions.size(), 6U);
}

TEST_F(Actions, BindingsSurviveADump) {
  World loaded;
  const std::string dump = DumpSceneText(world, schema);
  LoadSceneText(loaded, schema, dump);
  EXPECT_EQ(loaded.GetResource<InputMap>().contexts.at(0).blocks, InputContext::Blocks::Everything);
  EXPECT_EQ(DumpSceneText(loaded, schema), dump);
}

TEST_F(InputTest, IncludingSceneOverridesTheMapFieldByField) {
  const TempFolder folder;
  folder.Write("controls.json", kBindings);
  LoadScene(world, schema,
            folder.Write("duel.json", R"({"include": "controls.json", "input": {"players": [{}, {}]}})"));
  EXPECT_EQ(world.GetResource<InputMap>().players.size(), 2U);
  EXPECT_EQ(world.GetResource<InputMap>().actions.size(), 6U);
}

}  // namespace
}  // namespace tumbler::test
