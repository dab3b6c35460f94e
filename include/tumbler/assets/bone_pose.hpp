#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <tumbler/scene/transform.hpp>

namespace tumbler {

/// A Transform with a quaternion for its rotation, which makes it quick to blend and to compose.
struct BonePose {
  glm::vec3 position{0.0f};
  glm::quat rotation = glm::quat::wxyz(1.0f, 0.0f, 0.0f, 0.0f);
  glm::vec3 scale{1.0f};

  [[nodiscard]] static BonePose From(const Transform& pose) {
    return {pose.position, pose.GetQuaternion(), pose.scale};
  }
  [[nodiscard]] Transform ToTransform() const;
  [[nodiscard]] glm::mat4 GetMatrix() const;

  [[nodiscard]] glm::vec3 TransformPoint(const glm::vec3& point) const {
    return position + rotation * (scale * point);
  }

  friend bool operator==(const BonePose&, const BonePose&) = default;
};

/// `local` placed within `parent`. Scales are multiplied axis by axis, so there is no shear.
[[nodiscard]] BonePose Compose(const BonePose& parent, const BonePose& local);
/// The inverse of Compose. A parent's scale of 0 counts as 1.
[[nodiscard]] BonePose RelativeTo(const BonePose& parent, const BonePose& pose);

/// Turns the shorter way at an even rate, with the same bits on every machine.
[[nodiscard]] glm::quat Slerp(const glm::quat& from, const glm::quat& to, float share);
[[nodiscard]] BonePose Mix(const BonePose& from, const BonePose& to, float share);

}  // namespace tumbler
