#pragma once

#include <glm/geometric.hpp>

#include <tumbler/ecs/world.hpp>
#include <tumbler/scene/transform.hpp>

namespace tumbler::detail {

/// An entity's Transform, or the origin if it has none.
[[nodiscard]] inline Transform GetPoseOrOrigin(const World& world, EntityID entity) {
  const auto* pose = world.TryGetComponent<Transform>(entity);
  return pose != nullptr ? *pose : Transform{};
}

/// Zero stays zero.
[[nodiscard]] inline glm::vec3 UnitOrZero(const glm::vec3& vector) {
  const float length = glm::length(vector);
  return length > 1e-15f ? vector / length : glm::vec3(0.0f);
}

}  // namespace tumbler::detail
