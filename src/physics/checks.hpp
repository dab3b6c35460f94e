#pragma once

// Jolt has no asserts, so every number is tested before it gets there.

#include <cmath>

#include "scene/shared/checks.hpp"

namespace tumbler::detail {

inline constexpr float kShortestStep = 1e-7f;
inline constexpr float kSmallestMass = 1e-6f;
inline constexpr float kSmallestSize = 1e-4f;
inline constexpr float kLargestSize = 1e6f;

}  // namespace tumbler::detail
