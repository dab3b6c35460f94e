#pragma once

// Jolt has no asserts, so every number is tested before it gets there. Each check throws Error.

#include <cmath>
#include <string_view>

#include <glm/vec3.hpp>

namespace tumbler::detail {

/// Far enough below the largest float for Jolt to square and multiply what it is given.
inline constexpr float kLargest = 1e9f;
inline constexpr float kShortestStep = 1e-7f;
inline constexpr float kSmallestMass = 1e-6f;
inline constexpr float kSmallestSize = 1e-4f;
inline constexpr float kLargestSize = 1e6f;

[[noreturn]] void FailRange(float value, float min, float max, std::string_view name);

inline void RequireRange(float value, float min, float max, std::string_view name) {
  if (!(value >= min && value <= max)) FailRange(value, min, max, name);
}

inline void RequireRange(int value, int min, int max, std::string_view name) {
  RequireRange(static_cast<float>(value), static_cast<float>(min), static_cast<float>(max), name);
}

inline void RequireFinite(float value, std::string_view name) {
  RequireRange(value, -kLargest, kLargest, name);
}

inline void RequireFinite(const glm::vec3& value, std::string_view name) {
  for (int axis = 0; axis < 3; ++axis) RequireFinite(value[axis], name);
}

}  // namespace tumbler::detail
