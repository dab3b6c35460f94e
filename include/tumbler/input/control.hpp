#pragma once

#include <cstddef>

// One list makes both the enum and its names in files.
// clang-format off
#define TUMBLER_CONTROLS(NAME)                                                                              \
  NAME(None)                                                                                                \
  NAME(A) NAME(B) NAME(C) NAME(D) NAME(E) NAME(F) NAME(G) NAME(H) NAME(I) NAME(J) NAME(K) NAME(L) NAME(M)   \
  NAME(N) NAME(O) NAME(P) NAME(Q) NAME(R) NAME(S) NAME(T) NAME(U) NAME(V) NAME(W) NAME(X) NAME(Y) NAME(Z)   \
  NAME(Digit0) NAME(Digit1) NAME(Digit2) NAME(Digit3) NAME(Digit4)                                          \
  NAME(Digit5) NAME(Digit6) NAME(Digit7) NAME(Digit8) NAME(Digit9)                                          \
  NAME(F1) NAME(F2) NAME(F3) NAME(F4) NAME(F5) NAME(F6)                                                     \
  NAME(F7) NAME(F8) NAME(F9) NAME(F10) NAME(F11) NAME(F12)                                                  \
  NAME(Up) NAME(Down) NAME(Left) NAME(Right)                                                                \
  NAME(Space) NAME(Enter) NAME(Escape) NAME(Tab) NAME(Backspace) NAME(CapsLock)                             \
  NAME(Insert) NAME(Delete) NAME(Home) NAME(End) NAME(PageUp) NAME(PageDown)                                \
  NAME(LeftShift) NAME(RightShift) NAME(LeftCtrl) NAME(RightCtrl)                                           \
  NAME(LeftAlt) NAME(RightAlt) NAME(LeftSuper) NAME(RightSuper)                                             \
  NAME(Grave) NAME(Minus) NAME(Equals) NAME(LeftBracket) NAME(RightBracket) NAME(Backslash)                 \
  NAME(Semicolon) NAME(Apostrophe) NAME(Comma) NAME(Period) NAME(Slash)                                     \
  NAME(Keypad0) NAME(Keypad1) NAME(Keypad2) NAME(Keypad3) NAME(Keypad4)                                     \
  NAME(Keypad5) NAME(Keypad6) NAME(Keypad7) NAME(Keypad8) NAME(Keypad9)                                     \
  NAME(KeypadPlus) NAME(KeypadMinus) NAME(KeypadMultiply) NAME(KeypadDivide)                                \
  NAME(KeypadPeriod) NAME(KeypadEnter)                                                                      \
  NAME(MouseLeft) NAME(MouseRight) NAME(MouseMiddle) NAME(MouseBack) NAME(MouseForward)                     \
  NAME(MouseX) NAME(MouseY) NAME(MouseWheel)                                                                \
  NAME(PadSouth) NAME(PadEast) NAME(PadWest) NAME(PadNorth)                                                 \
  NAME(PadUp) NAME(PadDown) NAME(PadLeft) NAME(PadRight) NAME(PadStart) NAME(PadBack)                       \
  NAME(PadLeftShoulder) NAME(PadRightShoulder) NAME(PadLeftStick) NAME(PadRightStick)                       \
  NAME(PadLeftTrigger) NAME(PadRightTrigger)                                                                \
  NAME(PadLeftX) NAME(PadLeftY) NAME(PadRightX) NAME(PadRightY)
// clang-format on

namespace tumbler {

/// One number that a device reports. Keys go by their place on a US keyboard. A key or button is 0 or 1, a
/// trigger runs from 0 to 1, and a stick's axis from -1 to 1, with right and up positive. MouseX, MouseY and
/// MouseWheel are movements.
enum class Control {
#define TUMBLER_ENUMERATOR(name) name,
  TUMBLER_CONTROLS(TUMBLER_ENUMERATOR)
#undef TUMBLER_ENUMERATOR
};

inline constexpr std::size_t kControlCount = static_cast<std::size_t>(Control::PadRightY) + 1;

constexpr bool IsOnGamepad(Control control) { return control >= Control::PadSouth; }
constexpr bool IsMovement(Control control) {
  return control >= Control::MouseX && control <= Control::MouseWheel;
}
constexpr bool IsStickAxis(Control control) { return control >= Control::PadLeftX; }

}  // namespace tumbler
