#include <tumbler/scene/world_origin.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <tumbler/scene/active.hpp>
#include <tumbler/scene/focus.hpp>
#include <tumbler/scene/transform.hpp>

#include "finite.hpp"
#include "shift.hpp"

namespace tumbler {

void ShiftOrigin(World& world, glm::vec3 offset) {
  if (!detail::IsFinite(offset))
    throw Error("ShiftOrigin: the offset, or the focus's position, is not finite");
  auto* origin = world.TryGetResource<WorldOrigin>();
  if (origin == nullptr) origin = &world.SetResource<WorldOrigin>();
  detail::ShiftWorld(world, offset);
  origin->totalOffset += glm::dvec3(offset);
  world.Send(OriginShifted{offset});
}

void WorldOriginSystem::Update(World& world, float /*deltaTime*/) {
  const auto* origin = world.TryGetResource<WorldOrigin>();
  if (origin == nullptr) return;
  for (const EntityID entity : world.GetEntitiesWith<const FocusComponent, const Transform>()) {
    if (!IsActive(world, entity)) continue;
    const glm::vec3 position = world.GetComponent<Transform>(entity).position;
    // Whole metres come off the positions near the focus exactly.
    const glm::vec3 offset = glm::round(position);
    if (glm::length(position) > origin->threshold && offset != glm::vec3(0.0f)) ShiftOrigin(world, offset);
    return;
  }
}

}  // namespace tumbler
