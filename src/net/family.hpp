#pragma once

#include <vector>

#include <tumbler/scene/hierarchy.hpp>

namespace tumbler::detail::net {

/// An entity and its descendants, parents first.
[[nodiscard]] inline std::vector<EntityID> ListFamily(const World& world, EntityID root) {
  std::vector<EntityID> family{root};
  for (std::size_t i = 0; i < family.size() && i < world.GetEntityCount(); ++i) {
    if (const auto* children = world.TryGetComponent<Children>(family[i]))
      family.insert(family.end(), children->entities.begin(), children->entities.end());
  }
  return family;
}

}  // namespace tumbler::detail::net
