#pragma once

// What the frame systems of particles, trails and drawing share.

#include <utility>

#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/appearance/water.hpp>
#include <tumbler/scene/world_origin.hpp>

namespace tumbler::detail {

/// A frame's seconds as the game counts them.
inline float GetGameSeconds(const Level* level, float deltaTime) {
  if (!(deltaTime > 0.0f)) return 0.0f;
  if (level == nullptr) return deltaTime;
  return level->IsPaused() ? 0.0f : static_cast<float>(deltaTime * level->GetTimeScale());
}

/// How far the origin has moved since `seen`, which it brings up to date. Unlike the event, this also shows a
/// shift that a rewind or a load has undone.
inline glm::vec3 TakeOriginShift(const World& world, glm::dvec3& seen) {
  const auto* origin = world.TryGetResource<WorldOrigin>();
  const glm::dvec3 offset = origin != nullptr ? origin->totalOffset : glm::dvec3(0.0);
  return offset - std::exchange(seen, offset);
}

/// The active water that a point is in, if any.
[[nodiscard]] const WaterPlaneComponent* FindWaterOver(const World& world, const glm::vec3& position);

inline std::uint32_t GetVisibilityMask(const World& world, EntityID entity) {
  const auto* mask = world.TryGetComponent<VisibilityMaskComponent>(entity);
  return mask != nullptr ? mask->mask : VisibilityMaskComponent().mask;
}

}  // namespace tumbler::detail
