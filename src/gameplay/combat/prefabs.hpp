#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tumbler/gameplay/definitions.hpp>

namespace tumbler::detail::gameplay {

/// Throws Error, with the nearest known name, if there is none.
[[nodiscard]] inline const Prefab& RequirePrefab(const World& world, std::string_view name) {
  if (const Prefab* prefab = world.FindPrefab(name)) return *prefab;
  const std::vector<std::string> names = world.GetPrefabNames();
  FailUndefined("prefab", name, {names.begin(), names.end()});
}

/// Null if the root has none.
template <class T>
[[nodiscard]] const T* FindInRoot(const Prefab& prefab) {
  for (const Prefab::Component& component : prefab.GetComponents(0)) {
    if (const T* found = component.value.template TryGet<T>()) return found;
  }
  return nullptr;
}

template <class T>
[[nodiscard]] T CopyFromRoot(const Prefab& prefab, const T& fallback = {}) {
  const T* found = FindInRoot<T>(prefab);
  return found != nullptr ? *found : fallback;
}

}  // namespace tumbler::detail::gameplay
