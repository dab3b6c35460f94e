#pragma once

#include "tumbler/ecs/world.hpp"

namespace tumbler::detail {

template <class T>
T& GetOrAddResource(World& world) {
  T* resource = world.TryGetResource<T>();
  return resource != nullptr ? *resource : world.SetResource<T>();
}

/// Throws Error if the entity is dead, or an observer takes the component away at once.
template <class T>
T& GetOrAdd(World& world, EntityID entity) {
  if (!world.HasComponent<T>(entity)) world.AddComponent<T>(entity);
  return world.GetComponent<T>(entity);
}

}  // namespace tumbler::detail
