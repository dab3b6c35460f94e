#pragma once

#include <optional>

#include <glm/vec2.hpp>

#include <tumbler/input/control.hpp>

namespace tumbler {

/// One report of a device, on its way to LocalInput::SetControl. A menu may take it first.
struct DeviceEvent {
  Control control = Control::None;
  float value = 1.0f;
  int gamepad = 0;
  /// In pixels from the top left, while the mouse is over the window and not captured by it.
  std::optional<glm::vec2> pointer{};
};

}  // namespace tumbler
