#pragma once

#include <tumbler/ecs/world.hpp>

namespace tumbler::detail {

/// Who is in a slot that a ChangeFinder has reported. Null if no living entity is.
[[nodiscard]] inline EntityID FindEntityAt(const World& world, std::size_t slot) {
  const EntityAllocator& entities = StoreOf(world).GetEntities();
  const EntityID entity = slot < entities.GetSlotCount() ? entities.GetEntity(slot) : EntityID{};
  return world.IsAlive(entity) ? entity : EntityID{};
}

}  // namespace tumbler::detail
