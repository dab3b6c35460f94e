#pragma once

#include <tumbler/scene/hierarchy.hpp>

namespace tumbler::detail {

/// The entity or its nearest ancestor for which `test` holds, or null.
template <class Test>
EntityID FindInLineage(const World& world, EntityID entity, Test test) {
  // Counted, since plain writes can make a cycle.
  for (std::size_t left = world.GetEntityCount(); left > 0 && entity; --left) {
    if (test(entity)) return entity;
    const auto* parent = world.TryGetComponent<Parent>(entity);
    entity = parent != nullptr ? parent->entity : EntityID{};
  }
  return {};
}

}  // namespace tumbler::detail
