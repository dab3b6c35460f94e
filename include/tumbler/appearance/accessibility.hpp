#pragma once

namespace tumbler {

/// A player's settings, as a resource. They are no part of the simulated state.
struct AccessibilitySettings {
  bool reducedMotion = false;  ///< Stops cameras from shaking.
};

}  // namespace tumbler
