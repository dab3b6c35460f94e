#pragma once

#include <type_traits>

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// Where an entity is, always in world space: scaled, then rotated, then moved.
/// Right-handed, with Y up and forward along -Z.
struct Transform {
  glm::vec3 position{0.0f};
  glm::vec3 rotation{0.0f};  ///< Degrees: roll about Z, then pitch about X, then yaw about Y.
  glm::vec3 scale{1.0f};

  /// Takes the entity's own coordinates to the world's.
  [[nodiscard]] glm::mat4 GetWorldMatrix() const;
  /// The same matrix, since a Transform is never relative to a parent.
  [[nodiscard]] glm::mat4 GetLocalMatrix() const { return GetWorldMatrix(); }

  [[nodiscard]] glm::quat GetQuaternion() const;
  /// Stores the rotation with pitch within 90 degrees of level. The quaternion need not have unit length.
  void SetQuaternion(const glm::quat& orientation);

  [[nodiscard]] glm::vec3 GetForward() const;
  [[nodiscard]] glm::vec3 GetRight() const;
  [[nodiscard]] glm::vec3 GetUp() const;
  /// Turns to face along `direction`, with no roll. Keeps the yaw if the direction is vertical, and the
  /// whole rotation if it is zero.
  void SetForward(const glm::vec3& direction);

  /// A point in the entity's own coordinates, in the world's.
  [[nodiscard]] glm::vec3 TransformPoint(const glm::vec3& point) const;

  friend bool operator==(const Transform&, const Transform&) = default;
};

template <>
struct StoredInPage<Transform> : std::true_type {};

/// The world pose of something placed at `local` within `parent`. Shear is dropped.
[[nodiscard]] Transform Compose(const Transform& parent, const Transform& local);

/// The inverse of Compose: the `local` that puts something at `pose`. Along an axis that the parent scales
/// to nothing there is no such value, and the parent's scale counts as 1.
[[nodiscard]] Transform RelativeTo(const Transform& parent, const Transform& pose);

}  // namespace tumbler
