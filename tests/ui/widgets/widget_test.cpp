// What widgets show, and where.

#include <glm/geometric.hpp>

#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/variables.hpp>

#include "fixture.hpp"
#include "support/images.hpp"
#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Layouts = WidgetTest;
using Bindings = WidgetTest;
using BadWidgets = WidgetTest;
using Accessibility = WidgetTest;

constexpr const char* kHero = R"({"name": "Hero", "components": {
  "HealthComponent": {"health": 42.26, "maxHealth": 169}, "PlayerComponent": {"view": "Hero"}, "Transform": {"position": [1, -0.2, 3]},
  "TagComponent": {"tag": "Start {0} %s {count} {{"}, "CharacterControllerComponent": {"moveSpeed": 2},
  "LightComponent": {"type": "Spot"}, "ActiveComponent": {"isActive": false},
  "InventoryTag": {"stacks": [{"item": "ore", "count": 10}, {"item": "gem", "count": 1}, {"item": "ore", "count": 4}]}}})";

/// The hero, and a widget called "It" with these components, which reads from the hero.
std::string AboutHero(const std::string& components) {
  return R"({"items": {"ore": {}, "gem": {}}, "resources": {"Variables": {"values": {"high score": 7}}}, "entities": [)" +
         std::string(kHero) + R"(, {"name": "It", "parent": "Hero", "components": {)" + components + "}}]}";
}

TEST_F(Layouts, NineAnchorsAndStretchPlaceAWidgetInItsParentsPadding) {
  Load(
      R"({"entities": [{"components": {"UIWidget": {"size": [120, 80], "offset": [100, 200], "padding": [10, 10]}},
    "children": [{"name": "It", "components": {"UIWidget": {"size": [20, 10]}}}]}]})");
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      Get<UIWidget>(Named("It")).anchor = static_cast<UIWidget::Anchor>(3 * row + column);
      Frame();
      EXPECT_THAT(Edges("It"),
                  ElementsAre(110 + 40 * column, 210 + 25 * row, 130 + 40 * column, 220 + 25 * row));
    }
  }
  Get<UIWidget>(Named("It")).anchor = UIWidget::Anchor::Stretch;
  Frame();
  EXPECT_THAT(Edges("It"), ElementsAre(110, 210, 210, 270));
}

TEST_F(Layouts, RowsAndColumnsNestInFileOrderAndShareSpareRoom) {
  Show(
      R"({"entities": [{"name": "Column", "components": {"UIWidget": {"layout": "Column", "size": [200, 0], "spacing": 5}},
    "children": [
      {"name": "Last", "components": {"UIWidget": {"size": [0, 7], "order": 1}}},
      {"name": "Row", "components": {"UIWidget": {"layout": "Row", "spacing": 10, "align": "End"}}, "children": [
        {"name": "A", "components": {"UIWidget": {"size": [30, 40]}, "UIPanel": {}}},
        {"name": "B", "components": {"UIWidget": {"size": [0, 10], "grow": 1}}},
        {"components": {"UIWidget": {"size": [99, 99], "visible": false}}},
        {"name": "C", "components": {"UIWidget": {"size": [0, 20], "grow": 2}, "UIPanel": {}}}]}]}]})");
  EXPECT_THAT(Edges("A"), ElementsAre(0, 0, 30, 40));
  EXPECT_THAT(Edges("B"), ElementsAre(40, 30, 90, 40));
  EXPECT_THAT(Edges("C"), ElementsAre(100, 20, 200, 40));
  EXPECT_THAT(Edges("Last"), ElementsAre(0, 45, 200, 52));
  EXPECT_THAT(Edges("Column"), ElementsAre(0, 0, 200, 52));

  localization.AddTable("he", R"({"a": "b"})");
  localization.SetLanguage("he");
  Frame();
  EXPECT_THAT(Edges("A"), ElementsAre(170, 0, 200, 40));
}

TEST_F(Layouts, LongTextWrapsAndShortTextBesideItDoesNot) {
  Show(
      R"({"entities": [{"name": "Row", "components": {"UIWidget": {"layout": "Row", "size": [200, 0], "align": "Start"}}, "children": [
    {"name": "Long", "components": {"UILabel": {"text": "one two three four five six"}}},
    {"name": "Short", "components": {"UILabel": {"text": "a b"}}}]}]})");
  EXPECT_EQ(Edges("Short")[2], 200);
  EXPECT_EQ(Edges("Short")[3], std::ceil(fonts.Measure("a b", {.size = 20}).y));
  EXPECT_NEAR(Edges("Long")[3], 2 * Edges("Short")[3], 2);
  EXPECT_EQ(Edges("Row")[3], Edges("Long")[3]);
}

TEST_F(Layouts, AScreenHasItsOwnViewportAndUnits) {
  canvas.scale = 2;
  Show(R"({"entities": [
    {"name": "Half", "components": {"UIScreen": {"viewport": [0.5, 0, 0.5, 0.5], "height": 240}, "UIWidget": {"anchor": "BottomLeft", "size": [10, 10]}}},
    {"name": "Pixels", "components": {"UIScreen": {"height": 0}, "UIWidget": {"size": [10, 10]}}}]})");
  EXPECT_THAT(Edges("Half"), ElementsAre(640, 330, 670, 360));
  EXPECT_THAT(Edges("Pixels"), ElementsAre(0, 0, 20, 20));
}

TEST_F(Layouts, AnImageKeepsItsShapeAndAFrameItsBorders) {
  const TempFolder folder;
  folder.Write("a.png", EncodePng(Fill({255, 0, 0, 255}, 16)));
  game.LoadScene(folder.Write("a.json", R"({"entities": [
    {"name": "Part", "components": {"UIWidget": {"size": [40, 0]}, "UIImage": {"texture": "a.png", "region": [8, 0, 8, 4]}}},
    {"components": {"UIWidget": {"size": [100, 50]}, "UIImage": {"texture": "a.png", "border": [4, 4, 4, 4], "borderScale": 2}}}]})"));
  Frame();
  EXPECT_THAT(Edges("Part"), ElementsAre(0, 0, 40, 20));
  ASSERT_EQ(list.GetVertices().size(), 6U * (1 + 9));
  EXPECT_EQ(list.GetRuns().size(), 1U);
  EXPECT_EQ(list.GetVertices()[0].uv, glm::vec3(0.5f, 0, DrawList::kImagePage));
  const DrawList::Vertex& innerCorner = list.GetVertices()[6 + 2];
  EXPECT_EQ(innerCorner.position, glm::vec3(8, 8, 0));
  EXPECT_EQ(glm::vec2(innerCorner.uv), glm::vec2(0.25f));
}

TEST_F(Bindings, PathsReachEveryKindOfField) {
  Load(AboutHero(R"("UILabel": {})"));
  const std::pair<UIField, const char*> cases[] = {
      {{"HealthComponent.health"}, "42"},
      {{.path = "HealthComponent.health", .scale = 2, .decimals = 1}, "84.5"},
      {{"HealthComponent.isDead"}, "Off"},
      {{"PlayerComponent.view"}, "Hero"},
      {{"PlayerComponent.view.Transform.position.z"}, "3"},
      {{"Transform.position[1]"}, "0"},
      {{"LightComponent.type"}, "Spot"},
      {{"InventoryTag.stacks"}, "3"},
      {{"InventoryTag.stacks[1].item"}, "gem"},
      {{"InventoryTag.stacks[7].item"}, ""},
      {{"InventoryTag.stacks[item=ore].count"}, "14"},
      {{" InventoryTag.stacks[ item = 'gem' ].count "}, "1"},
      {{"InventoryTag.stacks[item=bar].count"}, "0"},
      {{"Variables.values[high score]"}, "7"},
      {{"Variables.values.unset"}, "0"},
      {{"AudioVolumes.music"}, "1"},
      {{.path = "NameComponent.name", .entity = Named("It")}, "It"}};
  for (const auto& [field, text] : cases) {
    Get<UILabel>(Named("It")).fields = {field};
    Frame();
    EXPECT_EQ(Shown("It").text, text) << field.path;
  }
}

TEST_F(Bindings, AScriptsMembersShow) {
  const TempFolder folder;
  folder.Write("a.as", R"(class A { int score = 11; string mood = "calm"; void Update() { ++score; } })");
  game.LoadScene(folder.Write("a.json", R"({"entities": [{"components": {"Script": {"scriptFile": "a.as"},
    "UIWidget": {"visibleIf": [{"path": "Script.members.mood", "equals": "calm"}]},
    "UILabel": {"text": "{1} {0}", "fields": ["Script.members.score", "Script.members.mood"]}}}]})"));
  Frame(2);
  EXPECT_THAT(Texts(), ElementsAre("calm 13"));
}

TEST_F(Bindings, ABarAndItsVisibilityFollowTheirFields) {
  Show(
      AboutHero(R"("UIBar": {"valueField": "HealthComponent.health", "maxField": "HealthComponent.maxHealth"},
    "UIWidget": {"size": [400, 10], "visibleIf": [{"path": "HealthComponent.health", "atMost": 500},
      {"path": "LightComponent.type", "equals": "spot"}, {"path": "HealthComponent.isDead", "not": true}]})"));
  const auto getFilled = [&] {
    return list.GetVertices().empty() ? -1.0f : list.GetVertices().back().position.x;
  };
  EXPECT_NEAR(getFilled(), 100, 0.1f);
  Get<HealthComponent>(Named("Hero")).health = 300;
  game.GetSystems().GetSystem("LifecycleSystem")->SetEnabled(false);
  Frame();
  EXPECT_EQ(getFilled(), 400);
  Get<HealthComponent>(Named("Hero")).health = 501;
  Frame();
  EXPECT_EQ(getFilled(), -1);
}

TEST_F(Bindings, ARepeatedWidgetShowsEachElementAndMakesNoEntity) {
  Show(AboutHero(
      R"("UIWidget": {"repeat": "InventoryTag.stacks", "visibleIf": [{"path": ".count", "atLeast": 2}]},
    "UILabel": {"text": "{0}: {1} {2}", "fields": ["#", ".count", ".item"]})"));
  EXPECT_THAT(Texts(), ElementsAre("1: 10 ore", "3: 4 ore"));
  EXPECT_EQ(world.GetEntityCount(), 2U);
}

TEST_F(Bindings, ChoosingFrenchChangesALabelAndAnUntranslatedOneStaysEnglish) {
  localization.AddTable("fr", R"({"{count} coins": {"one": "{count} pièce", "other": "{count} pièces"}})");
  Show(
      R"({"entities": [{"components": {"UILabel": {"text": "{count} coins", "fields": ["Variables.values.coins"]}}},
                        {"components": {"UILabel": {"text": "Start"}}}]})");
  EXPECT_THAT(Texts(), ElementsAre("0 coins", "Start"));
  localization.SetLanguage("fr");
  Frame();
  EXPECT_THAT(Texts(), ElementsAre("0 pièce", "Start"));
  SetVariable(world, "coins", 2);
  Frame();
  EXPECT_THAT(Texts(), ElementsAre("2 pièces", "Start"));
}

TEST_F(Bindings, PlayersTextIsNeitherAFormatNorAKey) {
  localization.AddTable("en", R"({"Hero": "translated"})");
  Show(
      AboutHero(R"("UILabel": {"text": "{0}/{1}/{2}/{3}", "fields": ["TagComponent.tag", "NameComponent.name",
    {"path": "TagComponent.tag", "isTranslated": true}, {"path": "NameComponent.name", "isTranslated": true}]})"));
  EXPECT_THAT(Texts(), ElementsAre("Start {0} %s {count} {{/Hero/Start {0} %s {count} {{/translated"));
  Get<UILabel>(Named("It")).isVerbatim = true;
  Frame();
  EXPECT_THAT(Texts(), ElementsAre("{0}/{1}/{2}/{3}"));
}

TEST_F(BadWidgets, EachIsReportedOnceWithItsEntityAndCauseAndIsLeftOut) {
  const std::pair<const char*, const char*> cases[] = {
      {R"("UILabel": {"fields": ["HealthComponent.helth"]})",
       R"(HealthComponent has no field "helth"; did you mean "health"?)"},
      {R"("UILabel": {"fields": ["HealthComponnt.health"]})", R"(did you mean "HealthComponent"?)"},
      {R"("UILabel": {"fields": ["PromptComponent.txt"]})", R"(PromptComponent has no field "txt")"},
      {R"("UILabel": {"fields": ["HealthComponent"]})", "has several parts"},
      {R"("UILabel": {"fields": ["HealthComponent.health.x"]})", "has no parts"},
      {R"("UILabel": {"fields": ["HealthComponent..health"]})", "a name is missing"},
      {R"("UILabel": {"fields": ["InventoryTag.stacks[0"]})", "a [ has no ]"},
      {R"("UILabel": {"fields": ["InventoryTag.stacks.count"]})", "write [0] or [field=value]"},
      {R"("UILabel": {"fields": ["Transform.position.w"]})", "past the 3"},
      {R"("UILabel": {"fields": [".item"]})", "only in a widget that has \"repeat\""},
      {R"("UIBar": {"valueField": "TagComponent.tag"})", "is not a number"},
      {R"("UIWidget": {"repeat": "HealthComponent.health"})", "is not a list"},
      {R"("UIWidget": {"visibleIf": [{"path": "LightComponent.type", "equals": "Spott"}]})",
       R"(did you mean "Spot"?)"},
      {R"("UIWidget": {"visibleIf": [{"path": "HealthComponent.health", "equals": "1"}]})",
       "a number has atLeast and atMost"},
      {R"("UIButton": {"opens": "Hero"})", R"(it opens entity "Hero", which has no UIMenu)"},
      {R"("UIButton": {"task": "Rebind"})", "UI.keys"},
      {R"("UIButton": {"task": "Change", "setting": "TimeOfDay.hour"})", "is part of the game's state"},
      {R"("UIButton": {"task": "Change", "setting": "AudioVolumes"})", "must be a switch, enum or number"},
      {R"("UIButton": {"task": "Change", "setting": "AudioVolumes.ui", "range": [1, 0]})", "needs a range"}};
  for (const auto& [components, cause] : cases) {
    Show(AboutHero(components));
    Frame();
    const auto isRight = AllOf(HasSubstr("entity \"It\": "), HasSubstr(cause));
    EXPECT_THAT(TakeErrors(), ElementsAre(isRight));
    EXPECT_THAT(ui.GetShown(), IsEmpty()) << components;
    world.SetComponent(Named("It"), UIMenu{});
    EXPECT_THAT(CheckWidgets(world, game.GetSchema()),
                ElementsAre(testing::Field(&EntityError::message, isRight)));
    world.DestroyEntity(Named("Hero"));
  }
}

TEST_F(BadWidgets, ASceneIsRefusedAtItsLine) {
  EXPECT_THAT([&] { Load(AboutHero(R"("UIWidget": {"anchor": "Centre"})")); },
              ThrowsError(":5:", "\"It\"", "\"Center\""));
  EXPECT_THAT([&] { Load(AboutHero(R"("UIButton": {"task": "Change"})")); },
              ThrowsError(":5:", "\"It\"", "setting"));
}

TEST_F(BadWidgets, EndlessNestingAndRepeatingAndLengthsThatAreNotNumbersAreCutOff) {
  Load(AboutHero(R"("UIWidget": {})"));
  std::vector<EntityID> chain{Named("It")};
  for (int depth = 0; depth < 100; ++depth) {
    chain.push_back(world.Spawn(UIWidget{}));
    Attach(world, chain.back(), chain[chain.size() - 2]);
  }
  Frame();
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr("nest at most 64 deep")));
  world.DestroyEntity(chain[40]);
  for (std::size_t depth = 0; depth < 40; ++depth) Get<UIWidget>(chain[depth]).repeat = "InventoryTag.stacks";
  Frame();
  EXPECT_THAT(TakeErrors(), testing::Contains(HasSubstr("at most 20000 widgets")));
  Get<UIWidget>(chain[0]).offset.x = NAN;
  Frame();
  EXPECT_THAT(TakeErrors(), ElementsAre("entity \"It\": its lengths must be finite"));
}

TEST_F(Accessibility, ScaleTwoDoublesTheHeightOfText) {
  const auto measureInk = [&] {
    const auto [top, bottom] = std::ranges::minmax(
        list.GetVertices(), {}, [](const DrawList::Vertex& vertex) { return vertex.position.y; });
    return bottom.position.y - top.position.y;
  };
  Show(R"({"entities": [{"name": "It", "components": {"UILabel": {"text": "Hg"}}}]})");
  const float ink = measureInk();
  const float box = Edges("It")[3];
  settings.textScale = 2;
  Frame();
  EXPECT_NEAR(measureInk(), 2 * ink, 0.01f);
  EXPECT_NEAR(Edges("It")[3], 2 * box, 1);
}

TEST_F(Accessibility, HighContrastIsWhiteOnSolidBlack) {
  settings.highContrast = true;
  Show(
      R"({"entities": [{"components": {"UIPanel": {"color": [0.4, 0.4, 0.5, 0.3]}, "UILabel": {"text": "A", "color": [0.5, 0.4, 0.4, 1]}}}]})");
  EXPECT_EQ(list.GetVertices().front().color, glm::vec4(0, 0, 0, 1));
  EXPECT_EQ(list.GetVertices().back().color, glm::vec4(1));
}

TEST_F(Accessibility, EachFilterPartsColorsThatSuchAnEyeConfusesAndKeepsGreys) {
  using Filter = AccessibilitySettings::ColorFilter;
  const std::pair<Filter, glm::vec3> confusions[] = {{Filter::Protanopia, {0.4f, -0.058f, -0.001f}},
                                                     {Filter::Deuteranopia, {0.4f, -0.168f, 0.012f}},
                                                     {Filter::Tritanopia, {0.04f, -0.09f, 0.4f}}};
  for (const auto& [filter, difference] : confusions) {
    const glm::mat3 eye = MakeColorFilter({.colorFilter = filter, .simulatesVision = true});
    const glm::mat3 aid = MakeColorFilter({.colorFilter = filter});
    EXPECT_LT(glm::length(eye * difference), 0.25f * glm::length(difference));
    EXPECT_GT(glm::length(eye * aid * difference), 0.5f * glm::length(difference));
    EXPECT_LT(glm::distance(aid * glm::vec3(0.5f), glm::vec3(0.5f)), 1e-4f);
  }
  const glm::vec3 half =
      MakeColorFilter({.colorFilter = Filter::Achromatopsia, .filterStrength = 0.5f}) * glm::vec3(1, 0, 0);
  EXPECT_LT(glm::distance(half, glm::vec3(0.6063f, 0.1063f, 0.1063f)), 1e-4f);
  EXPECT_EQ(MakeColorFilter({}), glm::mat3(1));
}

TEST_F(Accessibility, SubtitlesStayThreeSecondsOrAsLongAsTheSpeechAndCanBeTurnedOff) {
  localization.AddTable("en", R"({"halt": "Halt!"})");
  accessibility.AddSubtitle("Guard", "halt", 1);
  accessibility.AddSubtitle("", "{0}", 5);
  Frame(179);
  EXPECT_THAT(accessibility.GetSubtitles(), ElementsAre("Guard: Halt!", "{0}"));
  EXPECT_GT(list.GetVertices().back().position.y, 0.8f * canvas.size.y);
  Frame(4);
  EXPECT_THAT(accessibility.GetSubtitles(), ElementsAre("{0}"));
  settings.subtitleSeconds = 10;
  Frame(300);
  EXPECT_THAT(accessibility.GetSubtitles(), ElementsAre("{0}"));
  settings.subtitles = false;
  Frame();
  EXPECT_THAT(list.GetVertices(), IsEmpty());
}

TEST_F(Accessibility, OneHandReachesTheOthersControls) {
  Load(
      R"({"input": {"actions": [{"name": "Walk", "bindings": [{"control": "W"}]}, {"name": "Peer", "bindings": [{"control": "Up"}]},
    {"name": "Steer", "type": "Axis1D", "bindings": [{"control": "PadLeftX"}]},
    {"name": "Turn", "type": "Axis1D", "bindings": [{"control": "PadRightX"}]}]}})");
  Tap(Control::I);
  EXPECT_FALSE(Player().Held("Walk"));
  settings.oneHanded = AccessibilitySettings::Hand::Right;
  Tap(Control::I);
  EXPECT_TRUE(Player().Held("Walk"));

  settings.oneHanded = AccessibilitySettings::Hand::Left;
  for (const DeviceEvent& event : {DeviceEvent{Control::CapsLock}, {Control::W}, {Control::CapsLock, 0}})
    Report(event);
  Frame();
  EXPECT_TRUE(Player().Held("Peer") && !Player().Held("Walk"));
  for (const DeviceEvent& event : {DeviceEvent{Control::W, 0},
                                   {Control::PadLeftX, 0.9f},
                                   {Control::PadLeftShoulder},
                                   {Control::PadLeftX}})
    Report(event);
  Frame();
  EXPECT_FALSE(Player().Held("Peer"));
  EXPECT_EQ(Player().Axis("Steer"), 0);
  EXPECT_EQ(Player().Axis("Turn"), 1);
}

}  // namespace
}  // namespace tumbler::test
