#pragma once

// For fields, which plain writes can set to anything. Each check throws Error.

#include <string_view>

#include <tumbler/ecs/error.hpp>

#include "../describe.hpp"
#include "scene/shared/checks.hpp"

namespace tumbler::detail::gameplay {

/// The most metres, or metres a second, that physics can be asked about.
inline constexpr float kFarthestShot = 1e6f;

inline void RequireNotNegative(float value, std::string_view name) {
  RequireRange(value, 0.0f, kLargest, name);
}

inline void RequireTimer(double seconds, std::string_view name) {
  if (!(seconds >= 0.0 && seconds <= kLongest)) Fail({name, " must be a time of 0 or more"});
}

template <class Enum>
void RequireEnumUpTo(Enum value, Enum last, std::string_view name) {
  RequireRange(static_cast<int>(value), 0, static_cast<int>(last), name);
}

}  // namespace tumbler::detail::gameplay
