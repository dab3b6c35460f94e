#pragma once

// For the fields of components, which plain writes can set to anything. Each check throws Error.

#include <string_view>

#include <glm/vec3.hpp>

namespace tumbler::detail {

/// Far enough below the largest float to be squared and multiplied.
inline constexpr float kLargest = 1e9f;

[[noreturn]] void FailRange(float value, float min, float max, std::string_view name);

inline void RequireRange(float value, float min, float max, std::string_view name) {
  if (!(value >= min && value <= max)) FailRange(value, min, max, name);
}

inline void RequireRange(int value, int min, int max, std::string_view name) {
  RequireRange(static_cast<float>(value), static_cast<float>(min), static_cast<float>(max), name);
}

inline void RequireRange(const glm::vec3& value, float min, float max, std::string_view name) {
  for (int axis = 0; axis < 3; ++axis) RequireRange(value[axis], min, max, name);
}

inline void RequireFinite(float value, std::string_view name) {
  RequireRange(value, -kLargest, kLargest, name);
}

inline void RequireFinite(const glm::vec3& value, std::string_view name) {
  RequireRange(value, -kLargest, kLargest, name);
}

}  // namespace tumbler::detail
