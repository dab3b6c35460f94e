#pragma once

// How the player wants text: what widgets and subtitles share.

#include <string>

#include <tumbler/appearance/accessibility.hpp>
#include <tumbler/ecs/world.hpp>
#include <tumbler/ui/localization_system.hpp>

namespace tumbler::detail {

/// The defaults if the world has none. The text scale is fit to draw with, whatever was written to it.
[[nodiscard]] inline AccessibilitySettings GetAccessibility(const World& world) {
  const auto* found = world.TryGetResource<AccessibilitySettings>();
  AccessibilitySettings settings = found != nullptr ? *found : AccessibilitySettings{};
  if (!(settings.textScale >= 0.1f && settings.textScale <= 10.0f)) settings.textScale = 1.0f;
  return settings;
}

/// Text that no table has stays as it is, braces and all.
[[nodiscard]] inline std::string TranslateWord(const LocalizationSystem& localization,
                                               const std::string& text) {
  return localization.Has(text) ? localization.Translate(text) : text;
}

}  // namespace tumbler::detail
