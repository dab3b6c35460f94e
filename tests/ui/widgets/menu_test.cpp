// What players do with widgets, and the arena's HUD and menu.

#include <tumbler/gameplay/dialogue.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/quest.hpp>
#include <tumbler/gameplay/variables.hpp>
#include <tumbler/state/rollback_check.hpp>

#include "fixture.hpp"
#include "support/temp_folder.hpp"

namespace tumbler::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;

class Buttons : public WidgetTest {
 public:
  Buttons() {
    Show(R"({
      "input": {"actions": [{"name": "Fire", "bindings": [{"control": "MouseLeft"}, {"control": "Enter"}, {"control": "PadSouth"}]},
                            {"name": "Walk", "bindings": [{"control": "W"}]}]},
      "rules": {"Buy": {"trigger": {"Signal": "buy"}, "actions": [{"Add": "bought"}, {"Hurt": 1}, {"SetText": "Sold", "on": "Other"}]}},
      "entities": [
        {"name": "Hero", "components": {"PlayerComponent": {}, "HealthComponent": {}, "Transform": {}}},
        {"name": "Corner", "components": {"UIWidget": {"anchor": "BottomRight", "size": [100, 50]},
                                          "UIButton": {"signal": "buy", "cornerRadius": 0}, "UILabel": {}}}]})");
  }
  double Bought() { return GetVariable(world, "bought"); }
};

TEST_F(Buttons, AfterAResizeACornerButtonIsDrawnAndClickableInThatCorner) {
  canvas.size = {500, 360};
  Frame();
  EXPECT_EQ(list.GetVertices()[0].position, glm::vec3(450, 335, 0));
  EXPECT_EQ(list.GetVertices()[2].position, glm::vec3(500, 360, 0));
  ClickAt({1270, 710});
  EXPECT_EQ(Bought(), 0);
  ClickAt({495, 355});
  EXPECT_EQ(Bought(), 1);
  EXPECT_EQ(Get<HealthComponent>(Named("Hero")).health, 99);
  EXPECT_THAT(Texts(), ElementsAre("Sold"));
}

TEST_F(Buttons, TheTopmostWidgetTakesTheClickAndTheGameGetsOnlyWhatMissesThemAll) {
  Show(
      R"({"entities": [{"name": "Cover", "components": {"UIWidget": {"anchor": "BottomRight", "size": [50, 50], "order": 1}, "UIPanel": {}}}]})");
  ClickAt({1270, 710});
  EXPECT_TRUE(Bought() == 0 && !Player().Held("Fire") && ui.IsPointerTaken());
  ClickAt({1200, 710});
  EXPECT_TRUE(Bought() == 1 && !Player().Held("Fire"));
  Get<UIWidget>(Named("Cover")).ignoresPointer = true;
  ClickAt({1270, 710});
  EXPECT_EQ(Bought(), 2);
  ClickAt({600, 300});
  EXPECT_TRUE(Bought() == 2 && Player().Pressed("Fire") && !ui.IsPointerTaken());
}

TEST_F(Buttons, OneThatIsDisabledOrDraggedOffDoesNothingAndAForgedPressIsIgnored) {
  Report({Control::MouseLeft, 1, 0, glm::vec2(1270, 710)});
  Report({Control::MouseLeft, 0, 0, glm::vec2(5, 5)});
  Frame();
  Get<UIButton>(Named("Corner")).isEnabled = false;
  ClickAt({1270, 710});
  for (const EntityID entity : {Named("Corner"), Named("Hero"), EntityID{}})
    game.GetLocalInput().SendCommand(0, UIPress{entity});
  Frame();
  EXPECT_EQ(Bought(), 0);
}

TEST_F(Buttons, AReplayIncludesClicksAndSoDoesARollback) {
  game.GetReplays().StartRecording();
  for (int click = 0; click < 3; ++click) ClickAt({1270, 710});
  Frame(3);
  const Replay replay = game.GetReplays().StopRecording();
  Game other;
  other.GetReplays().Play(replay);
  EXPECT_FALSE(other.GetReplays().Verify());
  EXPECT_EQ(GetVariable(other.GetWorld(), "bought"), 3);
  EXPECT_EQ(other.GetStateHash(), game.GetStateHash());

  const RollbackCheck check(game.GetState());
  ClickAt({1270, 710});
  Frame(10);
  EXPECT_EQ(Bought(), 4);
}

TEST_F(Buttons, AScriptHearsWhichElementWasPressed) {
  const TempFolder folder;
  folder.Write("a.as",
               R"(class A { void OnAnySignal(Signal@ signal) { SetVariable(signal.name, signal.value); } })");
  game.LoadScene(folder.Write(
      "a.json",
      R"({"entities": [{"components": {"Script": {"scriptFile": "a.as"}, "UIWidget": {"layout": "Row"}},
    "children": [{"components": {"UIWidget": {"repeat": "InputMap.actions"}, "UIButton": {"signal": "pick"}, "UILabel": {"fields": [".name"]}}}]}]})"));
  Frame();
  Click("Walk");
  Frame();
  EXPECT_EQ(GetVariable(world, "pick"), 2);
}

TEST_F(Buttons, AWidgetThatTakesTheFocusHasItsOwnPlayersArrowsAndNoOtherKeys) {
  world.GetResource<InputMap>().players = {{.gamepad = -1}, {.keyboard = false}};
  Show(
      R"({"prefabs": {"Key": {"components": {"UIWidget": {"size": [50, 50]}, "UIButton": {"action": "Pick"}}}},
    "entities": [{"name": "Grid", "components": {"UIScreen": {"player": 1}, "UIWidget": {"size": [100, 100], "takesFocus": true}}, "children": [
      {"name": "NW", "prefab": "Key"}, {"name": "NE", "prefab": "Key", "components": {"UIWidget": {"anchor": "TopRight"}}},
      {"name": "SW", "prefab": "Key", "components": {"UIWidget": {"anchor": "BottomLeft"}}},
      {"name": "SE", "prefab": "Key", "components": {"UIWidget": {"anchor": "BottomRight"}}}]}]})");
  const std::pair<Control, const char*> moves[] = {{Control::Down, "NW"},
                                                   {Control::PadDown, "SW"},
                                                   {Control::PadRight, "SE"},
                                                   {Control::PadDown, "NE"},
                                                   {Control::PadLeft, "NW"}};
  for (const auto& [control, name] : moves) {
    Tap(control);
    EXPECT_EQ(Focused().entity, Named(name)) << name;
  }
  Tap(Control::PadSouth);
  EXPECT_TRUE(Player(1).Pressed("Pick") && !Player(1).Held("Fire"));
  EXPECT_FALSE(ui.WantsPointer());
  Tap(Control::Enter);
  EXPECT_TRUE(Player(0).Pressed("Fire") && !Player(1).Held("Pick"));
}

TEST_F(Buttons, AMenuThatDoesNotPauseSilencesTheGameAndTheKeyThatClosesItDoesNothingElse) {
  Show(
      R"({"entities": [{"components": {"UIMenu": {"openedBy": ["M"], "pauses": false}, "UIButton": {"closes": true}}}]})");
  Report({Control::W});
  Frame();
  ASSERT_TRUE(Player().Held("Walk"));
  Tap(Control::M);
  EXPECT_FALSE(Player().Held("Walk") || game.IsPaused());
  ClickAt({1270, 710});
  EXPECT_TRUE(Bought() == 0 && !Player().Held("Fire"));
  Report({Control::Enter});
  Frame(2);
  EXPECT_FALSE(ui.GetOpenMenu() || Player().Held("Fire"));
  Report({Control::Enter, 0});
  Tap(Control::Enter);
  EXPECT_TRUE(Player().Pressed("Fire"));
}

TEST_F(Buttons, ATitleMenuPausesBeforeATickAndLetsGoIfItIsDestroyed) {
  const std::uint64_t ticks = game.GetTickCount();
  Show(R"({"entities": [{"name": "Title", "components": {"UIMenu": {"startsOpen": true}}}]})");
  EXPECT_EQ(game.GetTickCount(), ticks);
  world.DestroyEntity(Named("Title"));
  Frame(2);
  EXPECT_GT(game.GetTickCount(), ticks);
}

TEST_F(Buttons, AMenuThatIsHiddenCloses) {
  Show(
      R"({"entities": [{"components": {"UIMenu": {"openedBy": ["M"]}, "UIWidget": {"visibleIf": ["Variables.values.ready"]}}}]})");
  Tap(Control::M);
  EXPECT_FALSE(ui.GetOpenMenu() || game.IsPaused());
  SetVariable(world, "ready", 1);
  Tap(Control::M);
  EXPECT_TRUE(ui.GetOpenMenu() && game.IsPaused());
}

class ArenaMenus : public WidgetTest {
 public:
  ArenaMenus() {
    game.LoadScene(TUMBLER_SOURCE_DIR "/examples/arena/arena.json");
    Frame(2);
    hero = Named("Hero");
  }
  void Open(std::string_view page) {
    Tap(Control::Escape);
    Click(page);
  }
  /// What is beside a name in a menu.
  std::string ValueOf(std::string_view name) {
    const std::vector<std::string> texts = Texts();
    return texts.at(static_cast<std::size_t>(std::ranges::find(texts, name) - texts.begin()) + 1);
  }

  EntityID hero;
};

TEST_F(ArenaMenus, TheHudFollowsTheQuestAndTheDialogueBoxCompletesIt) {
  EXPECT_THAT(CheckWidgets(world, game.GetSchema()), IsEmpty());
  EXPECT_THAT(Texts(),
              ElementsAre("100", "12 bolts", "3 lives", "Clear the yard", "Guards 0/3", "Sunstones 0/3"));
  for (const EntityID guard : FindByTag(world, "Guard")) ApplyDamage(world, guard, 1000, hero);
  Frame(2);
  EXPECT_THAT(Texts(),
              ElementsAre("100", "12 bolts", "3 lives", "Clear the yard", "Guards 3/3", "Sunstones 0/3"));
  InventorySystem::Add(world, hero, "sunstone", 3);
  At(hero) = {15, 0, 16};
  Frame(3);
  EXPECT_THAT(Texts(),
              IsSupersetOf({"Sunstones 3/3", "Return to the quartermaster", "E", "Talk to Quartermaster"}));
  Tap(Control::E);
  EXPECT_EQ(Focused().text, "1.  The yard is clear. Here are your stones.");
  EXPECT_TRUE(ui.WantsPointer());
  Click("2.  Later.");
  EXPECT_FALSE(world.HasComponent<ConversationComponent>(hero));
  Tap(Control::PadWest);
  Tap(Control::PadSouth);
  EXPECT_FALSE(Player().Held("Jump"));
  Frame(2);
  Tap(Control::PadBack);
  EXPECT_THAT(Texts(), IsSupersetOf({"Gold 100", "The yard is yours", "Play again"}));
  Click("Continue");
  Frame(3);
  EXPECT_FALSE(ui.WantsPointer());
}

TEST_F(ArenaMenus, LosingOffersAnotherTry) {
  SetVariable(world, "lives", 1);
  ApplyDamage(world, hero, 1000);
  Frame(3);
  EXPECT_THAT(Texts(), IsSupersetOf({"0 lives", "The guards keep the yard"}));
  Tap(Control::Enter);
  Frame(3);
  EXPECT_THAT(Texts(),
              ElementsAre("100", "12 bolts", "3 lives", "Clear the yard", "Guards 0/3", "Sunstones 0/3"));
}

TEST_F(ArenaMenus, NothingDoneInTheMenusChangesTheHash) {
  const std::uint64_t hash = game.GetStateHash();
  Open("Accessibility");
  for (const char* option : {"High contrast", "Colour filter", "Filter strength", "Subtitles",
                             "Subtitle time", "Reduced motion", "One-handed", "Screen reader", "Text size"})
    Click(option);
  EXPECT_TRUE(settings.highContrast && !settings.subtitles && settings.reducedMotion &&
              settings.screenReader);
  EXPECT_EQ(settings.colorFilter, AccessibilitySettings::ColorFilter::Protanopia);
  EXPECT_EQ(settings.oneHanded, AccessibilitySettings::Hand::Left);
  EXPECT_EQ(settings.filterStrength, 0);
  EXPECT_EQ(settings.subtitleSeconds, 4);
  EXPECT_EQ(ValueOf("Text size"), "125%");
  for (int press = 0; press < 4; ++press) Tap(Control::Left);
  EXPECT_EQ(settings.textScale, 0.75f);
  Tap(Control::Escape);
  EXPECT_EQ(Focused().text, "Accessibility");
  Click("Language: English");
  EXPECT_EQ(game.GetStateHash(), hash);
  Tap(Control::Escape);
  EXPECT_NE(game.GetStateHash(), hash);
}

TEST_F(ArenaMenus, AGamepadWorksTheMenuAndChoosesFrench) {
  Tap(Control::PadStart);
  EXPECT_EQ(Focused().text, "Resume");
  Tap(Control::PadUp);
  EXPECT_EQ(Focused().text, "Quit");
  for (const float value : {0.6f, 1.0f, 0.4f, 0.9f, 0.0f, 1.0f, 0.0f}) Report({Control::PadLeftY, value});
  EXPECT_EQ(Focused().text, "Language: English");
  Tap(Control::PadLeft);
  EXPECT_THAT(Texts(), IsSupersetOf({"Reprendre", "12 carreaux", "Gardes 0/3"}));
  Tap(Control::PadLeft);
  EXPECT_THAT(Texts(), IsSupersetOf({"Continuar", "12 virotes"}));
  Tap(Control::PadStart);
  EXPECT_FALSE(game.IsPaused());
}

TEST_F(ArenaMenus, RebindingSwapsAKeyThatIsInUseAndCanBeGivenUpOrReset) {
  Open("Controls");
  Click("Jump");
  EXPECT_THAT(Texts(), Contains("Press a key"));
  Tap(Control::Escape);
  EXPECT_EQ(ValueOf("Jump"), "Space");
  Click("Jump");
  Tap(Control::W);
  EXPECT_EQ(ValueOf("Jump"), "W");
  EXPECT_EQ(ValueOf("Walk forward"), "Space");
  Click("Back");
  Click("Resume");
  Tap(Control::W);
  EXPECT_TRUE(Player().Pressed("Jump") && !Player().Held("Move"));
  Tap(Control::Space);
  EXPECT_EQ(Player().Axis2D("Move"), glm::vec2(0, 1));
  Tap(Control::PadSouth);
  EXPECT_TRUE(Player().Pressed("Jump"));
  Open("Controls");
  Click("Reset");
  EXPECT_EQ(ValueOf("Jump"), "Space");
}

TEST_F(ArenaMenus, AGamepadsOwnButtonsAreListedAndAnActionWithNoneCanBeGivenOne) {
  for (const Control control :
       {Control::PadStart, Control::PadDown, Control::PadDown, Control::PadDown, Control::PadSouth})
    Tap(control);
  EXPECT_EQ(ValueOf("Jump"), "Pad South");
  EXPECT_THAT(Texts(), Not(Contains("Walk forward")));
  for (int row = 0; row < 6; ++row) Tap(Control::PadDown);
  for (const Control control : {Control::PadSouth, Control::PadWest, Control::PadStart, Control::PadWest})
    Tap(control);
  EXPECT_TRUE(Player().Pressed("Choice1") && !Player().Held("Interact"));
}

TEST_F(ArenaMenus, ALongListScrollsByTheWheelAndToTheFocus) {
  settings.textScale = 2;
  ui.OpenMenu(world, Named("Controls menu"));
  const float top = Focused().rect.min.y;
  Report({Control::MouseWheel, -1, 0, glm::vec2(640, 360)});
  Frame();
  EXPECT_EQ(Focused().rect.min.y, top - 60);
  Tap(Control::Up);
  EXPECT_THAT(Focused().text, testing::AnyOf("Back", "Reset"));
  for (int row = 0; row < 40; ++row) {
    Tap(Control::Down);
    ASSERT_TRUE(Focused().rect.min.y >= top && Focused().rect.max.y <= 720) << row;
  }
  EXPECT_TRUE(
      std::ranges::any_of(list.GetRuns(), [](const DrawList::Run& run) { return run.clip.has_value(); }));
}

TEST_F(ArenaMenus, TheHandlerSavesAndLoadsAndItsFailureIsShown) {
  std::optional<Snapshot> saved;
  ui.SetTaskHandler([&](const UIButton& button) {
    if (button.task == UIButton::Task::Save) saved = game.TakeSnapshot();
    if (button.task == UIButton::Task::Load) saved ? game.Restore(*saved) : throw Error("No {0} yet");
  });
  Open("Load");
  EXPECT_THAT(Texts(), Contains("No {0} yet"));
  Click("Save");
  EXPECT_THAT(Texts(), Contains("Saved"));
  ApplyDamage(world, hero, 30);
  Click("Load");
  EXPECT_FALSE(ui.GetOpenMenu());
  EXPECT_EQ(Shown("Health").text, "100");
}

TEST_F(ArenaMenus, SettingsApplyWhereTheyCanAndTheRestAreNamed) {
  EXPECT_THAT(ui.ApplySettings(world, {"fr",
                                       {{"AccessibilitySettings.textScale", "9"},
                                        {"AccessibilitySettings.oneHanded", "right"},
                                        {"Gone.field", "1"}},
                                       {{0, "", "Jump", {{Control::J}}}}}),
              ElementsAre(HasSubstr("textScale\" cannot be \"9\""), HasSubstr("Gone")));
  EXPECT_EQ(settings.oneHanded, AccessibilitySettings::Hand::Right);
  Frame();
  EXPECT_THAT(Texts(), Contains("Libérer la cour"));
  const PlayerSettings kept = ui.GetSettings(world);
  EXPECT_TRUE(kept.language == "fr" && kept.values.size() == 1 && kept.keys.size() == 1);
}

TEST_F(ArenaMenus, AScreenReaderHearsMenusTheFocusAndSubtitlesOnlyWhileItIsOn) {
  std::vector<std::string> heard;
  ui.SetAnnouncer([&](const std::string& text) { accessibility.Announce(text); });
  accessibility.SetScreenReader([&](const std::string& text) { heard.push_back(text); });
  Tap(Control::Escape);
  settings.screenReader = true;
  Tap(Control::Tab);
  Frame(3);
  Get<UIWidget>(Focused().entity).spokenText = "Save the game";
  Frame();
  ui.OpenMenu(world, Named("Accessibility menu"));
  Frame();
  Tap(Control::Right);
  accessibility.AddSubtitle("Guard", "Halt");
  Frame();
  EXPECT_THAT(heard, ElementsAre("Save", "Save the game", "Accessibility", "Text size, 100%",
                                 "Text size, 125%", "Guard: Halt"));
  ui.CloseMenu(world);
  EXPECT_EQ(ui.GetOpenMenu(), Named("Pause menu"));
}

}  // namespace
}  // namespace tumbler::test
