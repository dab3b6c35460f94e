#pragma once

#include <cstdint>
#include <optional>

#include <glm/vec3.hpp>

#include <tumbler/physics/collider.hpp>

namespace tumbler {

/// A boom that holds its entity, such as a camera, behind a pivot and facing it. The entity's rotation aims
/// the boom, which shortens at once for an obstacle and eases back.
struct SpringArmComponent {
  /// What the pivot follows; if null, the entity's parent. With neither, the entity is the pivot and stays
  /// put, and only `currentLength` changes.
  EntityID target{};
  glm::vec3 pivotOffset{0.0f};  ///< From the target's position, along the world's axes.
  float targetLength = 5.0f;
  float minLength = 0.5f;
  float probeRadius = 0.2f;
  float smoothSpeed = 10.0f;  ///< The gap shrinks by a factor of e this many times a second; 0 snaps.
  std::uint32_t layerMask = kAllLayers;

  std::optional<float> currentLength{};  ///< Set by physics.
};

}  // namespace tumbler
