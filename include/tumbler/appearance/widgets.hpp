#pragma once

// A game's interface, as plain data. An entity with any of these components is a widget, and its children are
// inside it. Lengths are in the screen's units, with X to the right and Y down. Colours are linear.

#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <tumbler/appearance/text.hpp>
#include <tumbler/ecs/entity_id.hpp>
#include <tumbler/input/control.hpp>

namespace tumbler {

/// A value that a widget shows, read through the Schema at each frame.
struct UIField {
  /// A component or resource and the way into it: "HealthComponent.health". docs/ui.md has the whole form.
  std::string path{};
  EntityID entity{};  ///< Whose component. If null, the widget's `source`.
  double scale = 1.0;
  int decimals = 0;
  bool isTranslated = false;  ///< The text is the game's own, such as a line of dialogue.
};

/// With no more than a path, it holds if the value is there and is not false, 0 or empty.
struct UICondition {
  std::string path{};
  EntityID entity{};
  std::optional<std::string> equals{};  ///< Text, or the name of an enum's value.
  std::optional<double> atLeast{};
  std::optional<double> atMost{};
  bool isNegated = false;  ///< "not" in files.
};

/// Where a widget is, and how it places its children. A widget without one has the defaults.
struct UIWidget {
  enum class Anchor { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight, Stretch };
  enum class Layout {
    Free,  ///< Each child is at its anchor.
    Row,
    Column,
  };
  /// Across a row or column.
  enum class Align { Fill, Start, Center, End };

  Anchor anchor = Anchor::TopLeft;  ///< The point of its own that lies on the same point of its parent.
  glm::vec2 offset{0.0f};
  glm::vec2 size{0.0f};  ///< 0 fits the content. Content may make it taller, but not wider.
  float grow = 0.0f;     ///< Its share of the spare length of its row or column.
  int order = 0;         ///< Among its siblings, a higher one comes later and is on top.

  Layout layout = Layout::Free;
  Align align = Align::Fill;
  glm::vec2 padding{0.0f};
  float spacing = 0.0f;
  bool scrolls = false;  ///< It is no taller than there is room for, and its children scroll.

  bool visible = true;
  std::vector<UICondition> visibleIf{};
  /// The path of a list. The widget is shown once for each element, into which paths that start with a dot
  /// lead.
  std::string repeat{};
  /// Whose components paths read. If null, that of the widget round it, or else its parent, or else itself.
  EntityID source{};

  bool takesFocus = false;      ///< While it shows, its player's arrow keys and D-pad work the buttons in it.
  bool ignoresPointer = false;  ///< Clicks go through it and all inside it.
  std::string spokenText{};     ///< What a screen reader says in place of the labels in it.
};

/// On an outermost widget: the part of the picture that it is placed in, and for whom.
struct UIScreen {
  glm::vec4 viewport{0.0f, 0.0f, 1.0f, 1.0f};  ///< As a Camera's.
  /// How many units high the whole picture is. With 0, a unit is a pixel at the desktop's scale.
  float height = 720.0f;
  int player = 0;
};

/// Hides an outermost widget until it is opened. While it is, the game gets no input. Which menus are open is
/// no part of the state.
struct UIMenu {
  std::vector<Control> openedBy{};  ///< These close it too.
  bool pauses = true;
  bool startsOpen = false;
};

struct UIPanel {
  glm::vec4 color{0.01f, 0.012f, 0.02f, 0.8f};
  float cornerRadius = 0.0f;
  glm::vec4 borderColor{1.0f};
  float borderWidth = 0.0f;
};

struct UILabel {
  std::string text{};  ///< It is translated, and then {0}, {1} and so on are filled from `fields`.
  std::vector<UIField> fields{};
  bool isVerbatim = false;  ///< The text is drawn as it is, as a player's must be.
  float size = 20.0f;       ///< The font's em.
  glm::vec4 color{1.0f};
  glm::vec4 shadowColor{0.0f};
  TextAlignment alignment = TextAlignment::Left;
  std::string font{};  ///< A TrueType or OpenType file; empty for the default.
};

/// Fills from the left, by the share that `value` is of `max`. A field with a path stands for its number.
struct UIBar {
  float value = 0.0f;
  float max = 1.0f;
  UIField valueField{};
  UIField maxField{};
  glm::vec4 color{0.1f, 0.55f, 0.12f, 1.0f};
  glm::vec4 trackColor{0.0f, 0.0f, 0.0f, 0.6f};
  float cornerRadius = 0.0f;
};

/// With no size, a widget has a unit for each texel. With one side given, it keeps the image's shape.
struct UIImage {
  std::string texture{};
  glm::vec4 color{1.0f};
  glm::vec4 region{0.0f};  ///< Left, top, width and height in texels. With no width or height, all of it.
  /// Texels at the left, top, right and bottom that do not stretch, which makes it a frame of nine slices.
  glm::vec4 border{0.0f};
  float borderScale = 1.0f;  ///< Units for each of those texels.
  bool isPixelated = false;
};

/// A press does all that is set here.
struct UIButton {
  /// What is done at this machine alone.
  enum class Task {
    None,
    Change,        ///< Steps `setting` on.
    NextLanguage,  ///< Goes through the languages that the game has.
    Rebind,        ///< In a widget that repeats over "UI.keys": the next key pressed replaces this one.
    ResetKeys,
    Save,
    Load,
    Quit,
  };

  /// Sent as a Signal in the next tick, about the player's entity. Its value is the element's number, from 1.
  std::string signal{};
  std::string action{};  ///< An input action to tap. A # stands for the element's number.
  EntityID opens{};      ///< A UIMenu.
  bool closes = false;   ///< The menu that is open.
  Task task = Task::None;
  std::string setting{};  ///< A switch, enum or number of a transient resource: "AudioVolumes.music".
  double step = 0.25;     ///< For a number.
  std::optional<glm::vec2> range{};  ///< The least and most, if the field allows more than a menu should.
  std::string slot = "quicksave";

  bool isEnabled = true;
  glm::vec4 color{0.035f, 0.04f, 0.06f, 0.9f};
  glm::vec4 focusColor{0.09f, 0.11f, 0.18f, 1.0f};
  glm::vec4 outlineColor{1.0f, 0.55f, 0.1f, 1.0f};  ///< Round it while it has the focus.
  float cornerRadius = 6.0f;
};

/// The command by which the press of a button that has a `signal` reaches the simulation.
struct UIPress {
  EntityID button{};
  int number = 1;  ///< Of the element that the button is repeated for.
};

}  // namespace tumbler
