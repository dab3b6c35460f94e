#pragma once

#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include <tumbler/input/control.hpp>

namespace tumbler {

/// One way to work an action. X is `control` - `negative` + `right` - `left`, and Y is `up` - `down`.
struct Binding {
  /// Either key of the pair will do.
  enum class Modifier { Shift, Ctrl, Alt, Super };

  Control control = Control::None;
  Control negative = Control::None;
  Control up = Control::None;
  Control down = Control::None;
  Control left = Control::None;
  Control right = Control::None;
  std::vector<Modifier> modifiers{};  ///< All must be held.
  float deadZone = 0.15f;             ///< How far a stick or trigger moves before it counts, from 0 to 0.99.
  glm::vec2 scale{1.0f};              ///< Applied last; negative inverts.
};

struct InputAction {
  enum class Type { Button, Axis1D, Axis2D };

  std::string name{};
  Type type = Type::Button;
  std::vector<Binding> bindings{};  ///< The one that is pushed furthest gives the value.
};

/// Actions that apply only while the context is on a player's stack.
struct InputContext {
  /// What it hides from the contexts below it, and from the map's own actions.
  enum class Blocks { Nothing, ItsControls, Everything };

  std::string name{};
  Blocks blocks = Blocks::ItsControls;
  std::vector<InputAction> actions{};
};

struct PlayerDevices {
  bool keyboard = true;                 ///< And the mouse.
  int gamepad = 0;                      ///< Counting from 0, or -1 for none.
  std::vector<std::string> contexts{};  ///< Always at the bottom of this player's stack, lowest first.
};

/// The resource that a scene's "input" key sets. A player's own changes go in LocalInput.
struct InputMap {
  std::vector<InputAction> actions{};
  std::vector<InputContext> contexts{};
  std::vector<PlayerDevices> players{PlayerDevices{}};
};

}  // namespace tumbler
