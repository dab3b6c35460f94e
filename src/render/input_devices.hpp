#pragma once

#include <SDL3/SDL.h>

#include <array>
#include <memory>

#include <tumbler/ecs/function_ref.hpp>
#include <tumbler/input/device_event.hpp>
#include <tumbler/input/local_input.hpp>

namespace tumbler::detail {

// These give Control::None for what has no name.
[[nodiscard]] Control ToControl(SDL_Scancode key);
[[nodiscard]] Control FromMouseButton(std::uint8_t button);

/// Opens gamepads as they are plugged in, and passes on what they do.
class Gamepads {
 public:
  Gamepads();
  Gamepads(const Gamepads&) = delete;
  Gamepads& operator=(const Gamepads&) = delete;
  ~Gamepads();

  void Handle(const SDL_Event& event, FunctionRef<void(const DeviceEvent&)> report);

 private:
  /// kMaxGamepads if it has no number. An id of 0 finds a free one.
  [[nodiscard]] std::size_t Find(SDL_JoystickID id) const;

  bool m_hasStarted;
  std::array<SDL_Gamepad*, LocalInput::kMaxGamepads> m_open{};
};

}  // namespace tumbler::detail
