#pragma once

#include <cmath>

#include <glm/vec3.hpp>

namespace tumbler::detail {

[[nodiscard]] inline bool IsFinite(const glm::vec3& v) {
  return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

}  // namespace tumbler::detail
