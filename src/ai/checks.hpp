#pragma once

#include <cmath>
#include <string_view>

#include <tumbler/ai/ai_system.hpp>

#include "scene/shared/checks.hpp"
#include "scene/shared/error_log.hpp"

namespace tumbler::detail::ai {

/// Coordinates past this have lost their centimetres.
inline constexpr float kFarthest = 1e6f;
inline constexpr float kFastest = 1000.0f;
/// For durations and other amounts with no natural limit.
inline constexpr float kMost = kLargest;

// Each check throws Error.

inline void CheckPoint(const glm::vec3& point, std::string_view name) {
  RequireRange(point, -kFarthest, kFarthest, name);
}

template <class Enum>
void CheckEnum(Enum value, Enum last, std::string_view name) {
  if (static_cast<unsigned>(value) > static_cast<unsigned>(last)) Fail({name, " is unknown"});
}

/// Whether CheckPoint would pass.
[[nodiscard]] inline bool IsUsable(const glm::vec3& point) {
  return std::abs(point.x) <= kFarthest && std::abs(point.y) <= kFarthest && std::abs(point.z) <= kFarthest;
}

}  // namespace tumbler::detail::ai
