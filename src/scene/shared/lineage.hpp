#pragma once

#include <vector>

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

/// The entity and its descendants, each after its parent, and siblings in the order of their Children.
[[nodiscard]] inline std::vector<EntityID> ListFamily(const World& world, EntityID entity) {
  std::vector<EntityID> family = {entity};
  // Counted, since a damaged file could hold a cycle.
  for (std::size_t i = 0; i < family.size() && i < world.GetEntityCount(); ++i) {
    const auto* children = world.TryGetComponent<Children>(family[i]);
    if (children != nullptr)
      family.insert(family.end(), children->entities.begin(), children->entities.end());
  }
  return family;
}

}  // namespace tumbler::detail
