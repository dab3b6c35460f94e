#include <tumbler/scene/transform.hpp>

#include <cmath>

#include "frame.hpp"
#include "precise_math.hpp"
#include "rotation.hpp"

namespace tumbler {

glm::mat4 Transform::GetWorldMatrix() const {
  const glm::mat3 axes = detail::EulerToMatrix(rotation);
  return {glm::vec4(axes[0] * scale.x, 0.0f), glm::vec4(axes[1] * scale.y, 0.0f),
          glm::vec4(axes[2] * scale.z, 0.0f), glm::vec4(position, 1.0f)};
}

glm::quat Transform::GetQuaternion() const { return detail::EulerToQuaternion(rotation); }

void Transform::SetQuaternion(const glm::quat& orientation) {
  rotation = detail::QuaternionToEuler(orientation);
}

glm::vec3 Transform::GetForward() const { return -detail::EulerToMatrix(rotation)[2]; }

glm::vec3 Transform::GetRight() const { return detail::EulerToMatrix(rotation)[0]; }

glm::vec3 Transform::GetUp() const { return detail::EulerToMatrix(rotation)[1]; }

void Transform::SetForward(const glm::vec3& direction) {
  if (direction == glm::vec3(0.0f)) return;
  const glm::dvec3 to(direction);
  const double level = std::sqrt(to.x * to.x + to.z * to.z);
  rotation.x = to.y == 0.0 ? 0.0f : static_cast<float>(detail::PreciseAtan2(to.y, level));
  if (level > 0.0) rotation.y = static_cast<float>(detail::PreciseAtan2(-to.x, -to.z));
  rotation.z = 0.0f;
}

glm::vec3 Transform::TransformPoint(const glm::vec3& point) const {
  return detail::Frame(*this).PositionToWorld(point);
}

Transform Compose(const Transform& parent, const Transform& local) {
  return detail::Frame(parent).ToWorld(local);
}

Transform RelativeTo(const Transform& parent, const Transform& pose) {
  return detail::Frame(parent).ToLocal(pose);
}

}  // namespace tumbler
