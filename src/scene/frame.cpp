#include "frame.hpp"

#include "rotation.hpp"

namespace tumbler::detail {
namespace {

/// -1 or 1 for each axis, never 0.
glm::vec3 Signs(const glm::vec3& v) {
  return {v.x < 0.0f ? -1.0f : 1.0f, v.y < 0.0f ? -1.0f : 1.0f, v.z < 0.0f ? -1.0f : 1.0f};
}

/// Undoes a scale, except along axes where it is too near zero to be undone.
glm::vec3 Unscale(glm::vec3 v, const glm::vec3& scale) {
  constexpr float kSmallestScale = 1e-12f;
  for (int axis = 0; axis < 3; ++axis) {
    if (glm::abs(scale[axis]) >= kSmallestScale) v[axis] /= scale[axis];
  }
  return v;
}

}  // namespace

Frame::Frame(const Transform& pose) : m_pose(pose), m_axes(EulerToMatrix(pose.rotation)) {}

glm::vec3 Frame::PositionToWorld(const glm::vec3& local) const {
  return m_pose.position + m_axes * (m_pose.scale * local);
}

Transform Frame::ToWorld(const Transform& local) const {
  Transform pose{PositionToWorld(local.position), Mirror(local.rotation),
                 GetStretch(local.rotation) * local.scale};
  // The first two cases are the common ones, and keep the angles as they were written.
  if (IsUpright()) {
    pose.rotation.y += m_pose.rotation.y;
  } else if (pose.rotation == glm::vec3(0.0f)) {
    pose.rotation = m_pose.rotation;
  } else {
    pose.SetQuaternion(m_pose.GetQuaternion() * pose.GetQuaternion());
  }
  return pose;
}

Transform Frame::ToLocal(const Transform& pose) const {
  Transform local{Unscale(glm::transpose(m_axes) * (pose.position - m_pose.position), m_pose.scale)};
  if (IsUpright()) {
    local.rotation = pose.rotation - glm::vec3(0.0f, m_pose.rotation.y, 0.0f);
  } else if (pose.rotation != m_pose.rotation) {
    local.SetQuaternion(glm::conjugate(m_pose.GetQuaternion()) * pose.GetQuaternion());
  }
  local.rotation = Mirror(local.rotation);
  local.scale = Unscale(pose.scale, GetStretch(local.rotation));
  return local;
}

/// A negative scale is a mirror, in which turns about the other two axes go the other way.
glm::vec3 Frame::Mirror(const glm::vec3& rotation) const {
  const glm::vec3 signs = Signs(m_pose.scale);
  return rotation * glm::vec3(signs.y * signs.z, signs.x * signs.z, signs.x * signs.y);
}

/// How much this frame scales each axis of something turned by `localRotation` within it.
glm::vec3 Frame::GetStretch(const glm::vec3& localRotation) const {
  const glm::vec3& scale = m_pose.scale;
  if ((scale.x == scale.y && scale.y == scale.z) || localRotation == glm::vec3(0.0f)) return scale;
  const glm::mat3 axes = EulerToMatrix(localRotation);
  return Signs(scale) *
         glm::vec3(glm::length(scale * axes[0]), glm::length(scale * axes[1]), glm::length(scale * axes[2]));
}

}  // namespace tumbler::detail
