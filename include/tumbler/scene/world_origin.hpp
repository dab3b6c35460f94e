#pragma once

#include <glm/vec3.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// A resource that keeps coordinates small, and so precise, near the focus. Without it the origin stays put.
struct WorldOrigin {
  float threshold = 5000.0f;    ///< Metres from the origin beyond which the focus causes a shift.
  glm::dvec3 totalOffset{0.0};  ///< Add it to a position to get the position with no shifts.
};

/// The origin moved to what had been `offset`. Whatever holds a world position must subtract that from it;
/// the scene module's own components already have.
struct OriginShifted {
  glm::vec3 offset{0.0f};
};

/// Where a point that was written with no shifts, as in a scene file, is now.
[[nodiscard]] inline glm::vec3 FromUnshifted(const World& world, const glm::vec3& point) {
  const auto* origin = world.TryGetResource<WorldOrigin>();
  return origin != nullptr ? glm::vec3(glm::dvec3(point) - origin->totalOffset) : point;
}

/// Moves the origin to `offset` now, adds that to the WorldOrigin resource, making one if need be, and sends
/// OriginShifted. Throws Error if the offset is not finite.
void ShiftOrigin(World& world, glm::vec3 offset);

/// Moves the origin to the first active FocusComponent, to the nearest metre, when that is too far from it.
class WorldOriginSystem final : public ISystem {
 public:
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "WorldOriginSystem"; }
};

}  // namespace tumbler
