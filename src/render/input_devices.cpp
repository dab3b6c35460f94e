#include "input_devices.hpp"

#include <algorithm>
#include <span>

namespace tumbler::detail {
namespace {

using enum Control;

/// SDL's codes from `first` to `last` are the controls from `control` on.
struct CodeRun {
  int first;
  int last;
  Control control;
};

constexpr CodeRun One(int code, Control control) { return {code, code, control}; }

// clang-format off
constexpr CodeRun kKeys[] = {
    {SDL_SCANCODE_A, SDL_SCANCODE_Z, A},      {SDL_SCANCODE_1, SDL_SCANCODE_9, Digit1},
    {SDL_SCANCODE_F1, SDL_SCANCODE_F12, F1},  {SDL_SCANCODE_KP_1, SDL_SCANCODE_KP_9, Keypad1},
    One(SDL_SCANCODE_0, Digit0),              One(SDL_SCANCODE_KP_0, Keypad0),
    One(SDL_SCANCODE_UP, Up),                 One(SDL_SCANCODE_DOWN, Down),
    One(SDL_SCANCODE_LEFT, Left),             One(SDL_SCANCODE_RIGHT, Right),
    One(SDL_SCANCODE_SPACE, Space),           One(SDL_SCANCODE_RETURN, Enter),
    One(SDL_SCANCODE_ESCAPE, Escape),         One(SDL_SCANCODE_TAB, Tab),
    One(SDL_SCANCODE_BACKSPACE, Backspace),   One(SDL_SCANCODE_CAPSLOCK, CapsLock),
    One(SDL_SCANCODE_INSERT, Insert),         One(SDL_SCANCODE_DELETE, Delete),
    One(SDL_SCANCODE_HOME, Home),             One(SDL_SCANCODE_END, End),
    One(SDL_SCANCODE_PAGEUP, PageUp),         One(SDL_SCANCODE_PAGEDOWN, PageDown),
    One(SDL_SCANCODE_LSHIFT, LeftShift),      One(SDL_SCANCODE_RSHIFT, RightShift),
    One(SDL_SCANCODE_LCTRL, LeftCtrl),        One(SDL_SCANCODE_RCTRL, RightCtrl),
    One(SDL_SCANCODE_LALT, LeftAlt),          One(SDL_SCANCODE_RALT, RightAlt),
    One(SDL_SCANCODE_LGUI, LeftSuper),        One(SDL_SCANCODE_RGUI, RightSuper),
    One(SDL_SCANCODE_GRAVE, Grave),           One(SDL_SCANCODE_MINUS, Minus),
    One(SDL_SCANCODE_EQUALS, Equals),         One(SDL_SCANCODE_BACKSLASH, Backslash),
    One(SDL_SCANCODE_LEFTBRACKET, LeftBracket), One(SDL_SCANCODE_RIGHTBRACKET, RightBracket),
    One(SDL_SCANCODE_SEMICOLON, Semicolon),   One(SDL_SCANCODE_APOSTROPHE, Apostrophe),
    One(SDL_SCANCODE_COMMA, Comma),           One(SDL_SCANCODE_PERIOD, Period),
    One(SDL_SCANCODE_SLASH, Slash),           One(SDL_SCANCODE_KP_PLUS, KeypadPlus),
    One(SDL_SCANCODE_KP_MINUS, KeypadMinus),  One(SDL_SCANCODE_KP_MULTIPLY, KeypadMultiply),
    One(SDL_SCANCODE_KP_DIVIDE, KeypadDivide), One(SDL_SCANCODE_KP_PERIOD, KeypadPeriod),
    One(SDL_SCANCODE_KP_ENTER, KeypadEnter)};

constexpr CodeRun kMouseButtons[] = {
    One(SDL_BUTTON_LEFT, MouseLeft), One(SDL_BUTTON_RIGHT, MouseRight), One(SDL_BUTTON_MIDDLE, MouseMiddle),
    {SDL_BUTTON_X1, SDL_BUTTON_X2, MouseBack}};

constexpr CodeRun kPadButtons[] = {
    {SDL_GAMEPAD_BUTTON_SOUTH, SDL_GAMEPAD_BUTTON_NORTH, PadSouth},
    {SDL_GAMEPAD_BUTTON_DPAD_UP, SDL_GAMEPAD_BUTTON_DPAD_RIGHT, PadUp},
    {SDL_GAMEPAD_BUTTON_LEFT_SHOULDER, SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER, PadLeftShoulder},
    {SDL_GAMEPAD_BUTTON_LEFT_STICK, SDL_GAMEPAD_BUTTON_RIGHT_STICK, PadLeftStick},
    One(SDL_GAMEPAD_BUTTON_START, PadStart), One(SDL_GAMEPAD_BUTTON_BACK, PadBack)};

constexpr CodeRun kPadAxes[] = {
    {SDL_GAMEPAD_AXIS_LEFTX, SDL_GAMEPAD_AXIS_RIGHTY, PadLeftX},
    {SDL_GAMEPAD_AXIS_LEFT_TRIGGER, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, PadLeftTrigger}};
// clang-format on

Control LookUp(std::span<const CodeRun> runs, int code) {
  for (const CodeRun& run : runs) {
    if (code >= run.first && code <= run.last)
      return static_cast<Control>(static_cast<int>(run.control) + code - run.first);
  }
  return None;
}

}  // namespace

Control ToControl(SDL_Scancode key) { return LookUp(kKeys, key); }

Control FromMouseButton(std::uint8_t button) { return LookUp(kMouseButtons, button); }

// A system with no way to read gamepads still has a keyboard.
Gamepads::Gamepads() : m_hasStarted(SDL_InitSubSystem(SDL_INIT_GAMEPAD)) {}

Gamepads::~Gamepads() {
  for (SDL_Gamepad* gamepad : m_open) {
    if (gamepad != nullptr) SDL_CloseGamepad(gamepad);
  }
  if (m_hasStarted) SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
}

std::size_t Gamepads::Find(SDL_JoystickID id) const {
  const auto getId = [](SDL_Gamepad* gamepad) { return gamepad != nullptr ? SDL_GetGamepadID(gamepad) : 0; };
  return static_cast<std::size_t>(std::ranges::find(m_open, id, getId) - m_open.begin());
}

void Gamepads::Handle(const SDL_Event& event, FunctionRef<void(const DeviceEvent&)> report) {
  const auto set = [&](SDL_JoystickID id, Control control, float value) {
    if (control != None && Find(id) < m_open.size()) report({control, value, static_cast<int>(Find(id))});
  };
  if (event.type == SDL_EVENT_GAMEPAD_BUTTON_DOWN || event.type == SDL_EVENT_GAMEPAD_BUTTON_UP) {
    set(event.gbutton.which, LookUp(kPadButtons, event.gbutton.button), event.gbutton.down ? 1.0f : 0.0f);
  } else if (event.type == SDL_EVENT_GAMEPAD_AXIS_MOTION) {
    const Control axis = LookUp(kPadAxes, event.gaxis.axis);
    const float value = std::max(static_cast<float>(event.gaxis.value) / SDL_JOYSTICK_AXIS_MAX, -1.0f);
    set(event.gaxis.which, axis, axis == PadLeftY || axis == PadRightY ? 0.0f - value : value);
  } else if (event.type == SDL_EVENT_GAMEPAD_ADDED) {
    if (Find(event.gdevice.which) == m_open.size() && Find(0) < m_open.size())
      m_open[Find(0)] = SDL_OpenGamepad(event.gdevice.which);
  } else if (event.type == SDL_EVENT_GAMEPAD_REMOVED && Find(event.gdevice.which) < m_open.size()) {
    for (auto control = static_cast<std::size_t>(PadSouth); control < kControlCount; ++control)
      set(event.gdevice.which, static_cast<Control>(control), 0.0f);
    SDL_CloseGamepad(std::exchange(m_open[Find(event.gdevice.which)], nullptr));
  }
}

}  // namespace tumbler::detail
