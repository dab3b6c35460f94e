#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

// Conversions for the Euler angles of Transform::rotation. glm's own call the C library.

namespace tumbler::detail {

[[nodiscard]] glm::mat3 EulerToMatrix(const glm::vec3& degrees);
[[nodiscard]] glm::quat EulerToQuaternion(const glm::vec3& degrees);
[[nodiscard]] glm::vec3 QuaternionToEuler(const glm::quat& orientation);

}  // namespace tumbler::detail
