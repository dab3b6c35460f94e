#pragma once

#include <glm/mat3x3.hpp>

#include <tumbler/scene/transform.hpp>

namespace tumbler::detail {

/// A Transform with its trigonometry done, for placing many things within it.
class Frame {
 public:
  explicit Frame(const Transform& pose = {});

  [[nodiscard]] const Transform& GetPose() const { return m_pose; }
  /// The rotation alone: right, up and backward.
  [[nodiscard]] const glm::mat3& GetAxes() const { return m_axes; }

  [[nodiscard]] glm::vec3 PositionToWorld(const glm::vec3& local) const;
  [[nodiscard]] Transform ToWorld(const Transform& local) const;
  [[nodiscard]] Transform ToLocal(const Transform& pose) const;

 private:
  [[nodiscard]] bool IsUpright() const { return m_pose.rotation.x == 0.0f && m_pose.rotation.z == 0.0f; }
  [[nodiscard]] glm::vec3 Mirror(const glm::vec3& rotation) const;
  [[nodiscard]] glm::vec3 GetStretch(const glm::vec3& localRotation) const;

  Transform m_pose;
  glm::mat3 m_axes;
};

}  // namespace tumbler::detail
