#include "register.hpp"

#include <tumbler/appearance/accessibility.hpp>
#include <tumbler/appearance/widgets.hpp>
#include <tumbler/input/command.hpp>
#include <tumbler/input/input.hpp>
#include <tumbler/input/input_action_system.hpp>

namespace tumbler::detail {
namespace {

/// In a screen's units. It keeps sums of lengths finite.
constexpr double kLongestWidget = 1e5;

void DescribeWidgetFields(Schema& schema) {
  schema.AddStruct<UIField>("UIField")
      .Shorthand()
      .Field("path", &UIField::path)
      .Describe("A component or resource and the way into it: \"HealthComponent.health\".")
      .Field("entity", &UIField::entity)
      .Describe("Whose component. If null, the widget's source.")
      .Field("scale", &UIField::scale)
      .Field("decimals", &UIField::decimals)
      .Range(0, 9)
      .Field("isTranslated", &UIField::isTranslated);
  schema.AddStruct<UICondition>("UICondition")
      .Describe("With no more than a path, it holds if the value is there and is not false, 0 or empty.")
      .Shorthand()
      .Field("path", &UICondition::path)
      .Field("entity", &UICondition::entity)
      .Field("equals", &UICondition::equals)
      .Field("atLeast", &UICondition::atLeast)
      .Field("atMost", &UICondition::atMost)
      .Field("not", &UICondition::isNegated);
}

void DescribeWidgetPlacement(Schema& schema) {
  using Anchor = UIWidget::Anchor;
  using Layout = UIWidget::Layout;
  using Align = UIWidget::Align;
  schema.AddEnum<Anchor>("UIAnchor", {{"TopLeft", Anchor::TopLeft},
                                      {"Top", Anchor::Top},
                                      {"TopRight", Anchor::TopRight},
                                      {"Left", Anchor::Left},
                                      {"Center", Anchor::Center},
                                      {"Right", Anchor::Right},
                                      {"BottomLeft", Anchor::BottomLeft},
                                      {"Bottom", Anchor::Bottom},
                                      {"BottomRight", Anchor::BottomRight},
                                      {"Stretch", Anchor::Stretch}});
  schema.AddEnum<Layout>("UILayout",
                         {{"Free", Layout::Free}, {"Row", Layout::Row}, {"Column", Layout::Column}});
  schema.AddEnum<Align>(
      "UIAlign",
      {{"Fill", Align::Fill}, {"Start", Align::Start}, {"Center", Align::Center}, {"End", Align::End}});
  schema.AddComponent<UIWidget>("UIWidget")
      .Describe("Where a widget is, and how it places its children.")
      .Field("anchor", &UIWidget::anchor)
      .Field("offset", &UIWidget::offset)
      .Range(-kLongestWidget, kLongestWidget)
      .Describe("To the right and down.")
      .Field("size", &UIWidget::size)
      .Range(0, kLongestWidget)
      .Describe("0 fits the content.")
      .Field("grow", &UIWidget::grow)
      .Range(0, kLongestWidget)
      .Describe("Its share of the spare length of its row or column.")
      .Field("order", &UIWidget::order)
      .Field("layout", &UIWidget::layout)
      .Field("align", &UIWidget::align)
      .Field("padding", &UIWidget::padding)
      .Range(0, kLongestWidget)
      .Field("spacing", &UIWidget::spacing)
      .Range(0, kLongestWidget)
      .Field("scrolls", &UIWidget::scrolls)
      .Field("visible", &UIWidget::visible)
      .Field("visibleIf", &UIWidget::visibleIf)
      .Field("repeat", &UIWidget::repeat)
      .Describe("The path of a list, for each element of which it is shown once.")
      .Field("source", &UIWidget::source)
      .Describe("Whose components the paths in it read.")
      .Field("takesFocus", &UIWidget::takesFocus)
      .Field("ignoresPointer", &UIWidget::ignoresPointer)
      .Field("spokenText", &UIWidget::spokenText);
  schema.AddComponent<UIScreen>("UIScreen")
      .Field("viewport", &UIScreen::viewport)
      .Range(0, 1)
      .Field("height", &UIScreen::height)
      .Range(0, kLongestWidget)
      .Describe("How many units high the picture is. With 0, a unit is a pixel.")
      .Field("player", &UIScreen::player)
      .Range(0, kMaxPlayers - 1);
  schema.AddComponent<UIMenu>("UIMenu")
      .Describe("Hides an outermost widget until it is opened.")
      .Field("openedBy", &UIMenu::openedBy)
      .Field("pauses", &UIMenu::pauses)
      .Field("startsOpen", &UIMenu::startsOpen);
}

void DescribeWidgetLooks(Schema& schema) {
  schema.AddComponent<UIPanel>("UIPanel")
      .Field("color", &UIPanel::color)
      .AtLeast(0)
      .Field("cornerRadius", &UIPanel::cornerRadius)
      .AtLeast(0)
      .Field("borderColor", &UIPanel::borderColor)
      .AtLeast(0)
      .Field("borderWidth", &UIPanel::borderWidth)
      .AtLeast(0);
  schema.AddComponent<UILabel>("UILabel")
      .Field("text", &UILabel::text)
      .Describe("It is translated, and then {0}, {1} and so on are filled from the fields.")
      .Field("fields", &UILabel::fields)
      .Field("isVerbatim", &UILabel::isVerbatim)
      .Field("size", &UILabel::size)
      .Range(1, 1000)
      .Field("color", &UILabel::color)
      .AtLeast(0)
      .Field("shadowColor", &UILabel::shadowColor)
      .AtLeast(0)
      .Field("alignment", &UILabel::alignment)
      .Field("font", &UILabel::font)
      .Asset("font");
  schema.AddComponent<UIBar>("UIBar")
      .Field("value", &UIBar::value)
      .Field("max", &UIBar::max)
      .Field("valueField", &UIBar::valueField)
      .Field("maxField", &UIBar::maxField)
      .Field("color", &UIBar::color)
      .AtLeast(0)
      .Field("trackColor", &UIBar::trackColor)
      .AtLeast(0)
      .Field("cornerRadius", &UIBar::cornerRadius)
      .AtLeast(0);
  schema.AddComponent<UIImage>("UIImage")
      .Field("texture", &UIImage::texture)
      .Asset("texture")
      .Field("color", &UIImage::color)
      .AtLeast(0)
      .Field("region", &UIImage::region)
      .Range(0, kLongestWidget)
      .Describe("Left, top, width and height in texels.")
      .Field("border", &UIImage::border)
      .Range(0, kLongestWidget)
      .Describe("Texels at the left, top, right and bottom that do not stretch.")
      .Field("borderScale", &UIImage::borderScale)
      .Range(0, kLongestWidget)
      .Field("isPixelated", &UIImage::isPixelated);
}

void DescribeButtons(Schema& schema) {
  using Task = UIButton::Task;
  schema.AddEnum<Task>("UITask", {{"None", Task::None},
                                  {"Change", Task::Change},
                                  {"NextLanguage", Task::NextLanguage},
                                  {"Rebind", Task::Rebind},
                                  {"ResetKeys", Task::ResetKeys},
                                  {"Save", Task::Save},
                                  {"Load", Task::Load},
                                  {"Quit", Task::Quit}});
  schema.AddComponent<UIButton>("UIButton")
      .Field("signal", &UIButton::signal)
      .Describe("Sent to rules and scripts in the next tick.")
      .Field("action", &UIButton::action)
      .Describe("An input action to tap. A # stands for the number of a repeated element.")
      .Field("opens", &UIButton::opens)
      .Field("closes", &UIButton::closes)
      .Field("task", &UIButton::task)
      .Field("setting", &UIButton::setting)
      .Describe("For the task Change: a field of a transient resource.")
      .Field("step", &UIButton::step)
      .Above(0)
      .Field("range", &UIButton::range)
      .Describe("The least and most of a number, within the field's own range.")
      .Field("slot", &UIButton::slot)
      .Field("isEnabled", &UIButton::isEnabled)
      .Field("color", &UIButton::color)
      .AtLeast(0)
      .Field("focusColor", &UIButton::focusColor)
      .AtLeast(0)
      .Field("outlineColor", &UIButton::outlineColor)
      .AtLeast(0)
      .Field("cornerRadius", &UIButton::cornerRadius)
      .AtLeast(0)
      .Validate([](const UIButton& button) {
        return (button.task == Task::Change) == button.setting.empty()
                   ? "a setting and the task Change go together"
                   : "";
      });
  AddCommand<UIPress>(schema, "UIPress").Field("button", &UIPress::button).Field("number", &UIPress::number);
}

void DescribeAccessibility(Schema& schema) {
  using Settings = AccessibilitySettings;
  using Filter = Settings::ColorFilter;
  using Hand = Settings::Hand;
  schema.AddEnum<Filter>("ColorVisionFilter", {{"None", Filter::None},
                                               {"Protanopia", Filter::Protanopia},
                                               {"Deuteranopia", Filter::Deuteranopia},
                                               {"Tritanopia", Filter::Tritanopia},
                                               {"Achromatopsia", Filter::Achromatopsia}});
  schema.AddEnum<Hand>("OneHandedMode", {{"Off", Hand::Off}, {"Left", Hand::Left}, {"Right", Hand::Right}});
  schema.AddResource<Settings>("AccessibilitySettings")
      .Transient()
      .Field("colorFilter", &Settings::colorFilter)
      .Field("filterStrength", &Settings::filterStrength)
      .Range(0, 1)
      .Field("simulatesVision", &Settings::simulatesVision)
      .Field("textScale", &Settings::textScale)
      .Range(0.75, 2)
      .Field("highContrast", &Settings::highContrast)
      .Field("subtitles", &Settings::subtitles)
      .Field("subtitleSeconds", &Settings::subtitleSeconds)
      .Range(1, 10)
      .Field("reducedMotion", &Settings::reducedMotion)
      .Field("oneHanded", &Settings::oneHanded)
      .Field("screenReader", &Settings::screenReader);
}

}  // namespace

void RegisterWidgets(Schema& schema, World& /*world*/, SystemManager& /*systems*/) {
  DescribeInputModule(schema);  // Menus name controls.
  DescribeWidgetFields(schema);
  DescribeWidgetPlacement(schema);
  DescribeWidgetLooks(schema);
  DescribeButtons(schema);
  DescribeAccessibility(schema);
}

}  // namespace tumbler::detail
