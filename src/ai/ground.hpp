#pragma once

// Walking is worked out on the ground plane, with the world's Z as the second coordinate.

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <tumbler/scene/math.hpp>

namespace tumbler::detail::ai {

[[nodiscard]] inline glm::vec2 Flat(const glm::vec3& vector) { return {vector.x, vector.z}; }
[[nodiscard]] inline glm::vec3 Raised(const glm::vec2& vector, float y = 0.0f) {
  return {vector.x, y, vector.y};
}
[[nodiscard]] inline glm::vec3 Above(const glm::vec3& point, float height) {
  return {point.x, point.y + height, point.z};
}
[[nodiscard]] inline float FlatDistance(const glm::vec3& a, const glm::vec3& b) {
  return glm::length(Flat(a - b));
}

/// A quarter turn to the right, seen from above.
[[nodiscard]] inline glm::vec2 RightOf(const glm::vec2& vector) { return {-vector.y, vector.x}; }

/// Of unit length, or zero if the vector is too short to have a direction.
[[nodiscard]] inline glm::vec2 Heading(const glm::vec2& vector) {
  const float length = glm::length(vector);
  return length > 1e-6f ? vector / length : glm::vec2(0.0f);
}

[[nodiscard]] inline glm::vec2 Limited(const glm::vec2& vector, float longest) {
  const float length = glm::length(vector);
  return length > longest ? vector * (longest / length) : vector;
}

[[nodiscard]] inline glm::vec3 Yawed(const glm::vec3& vector, float degrees) {
  const auto [sine, cosine] = SinCos(degrees);
  return {cosine * vector.x + sine * vector.z, vector.y, cosine * vector.z - sine * vector.x};
}

/// The yaw at which an entity's forward is `direction`.
[[nodiscard]] inline float YawOf(const glm::vec2& direction) { return Atan2(-direction.x, -direction.y); }

}  // namespace tumbler::detail::ai
