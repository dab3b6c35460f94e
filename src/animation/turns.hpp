#pragma once

#include <cmath>

#include <glm/gtc/quaternion.hpp>

namespace tumbler::detail {

inline constexpr glm::quat kNoTurn = glm::quat::wxyz(1.0f, 0.0f, 0.0f, 0.0f);
/// About Y.
inline constexpr glm::quat kHalfTurn = glm::quat::wxyz(0.0f, 0.0f, 1.0f, 0.0f);

/// `otherwise` if it is too short to have a direction.
[[nodiscard]] inline glm::vec3 DirectionOf(const glm::vec3& vector, const glm::vec3& otherwise) {
  constexpr float kShortestSquared = 1e-16f;
  const float squared = glm::dot(vector, vector);
  return squared > kShortestSquared ? vector / std::sqrt(squared) : otherwise;
}

[[nodiscard]] inline glm::vec3 AnyNormalTo(const glm::vec3& direction) {
  const bool isAlongX = std::abs(direction.x) > 0.7f;
  return glm::normalize(glm::cross(direction, isAlongX ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0)));
}

/// The least turn from one vector's direction to another's; none if either is zero.
[[nodiscard]] inline glm::quat TurnBetween(const glm::vec3& from, const glm::vec3& to) {
  const glm::vec3 a = DirectionOf(from, glm::vec3(0.0f));
  const glm::vec3 b = DirectionOf(to, glm::vec3(0.0f));
  const float cosine = glm::dot(a, b);
  if (cosine < -0.999999f) return {0.0f, AnyNormalTo(a)};
  return glm::normalize(glm::quat(1.0f + cosine, glm::cross(a, b)));
}

}  // namespace tumbler::detail
