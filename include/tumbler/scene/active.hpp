#pragma once

#include <tumbler/ecs.hpp>

namespace tumbler {

/// While `isActive` is false the entity is parked: it keeps its data, and systems pass it over.
/// This applies to the entity alone, not to its children.
struct ActiveComponent {
  bool isActive = true;
};

/// For a system's optional `const ActiveComponent*` parameter. An entity without one is active.
[[nodiscard]] constexpr bool IsActive(const ActiveComponent* active) {
  return active == nullptr || active->isActive;
}

/// False if the entity is parked or dead.
[[nodiscard]] inline bool IsActive(const World& world, EntityID entity) {
  return world.IsAlive(entity) && IsActive(world.TryGetComponent<ActiveComponent>(entity));
}

}  // namespace tumbler
