#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tumbler/ecs/detail/store.hpp"
#include "tumbler/ecs/prefab.hpp"

namespace tumbler::detail {

/// A world's prefabs, sorted by name. A prefab never changes once here, so clones of a world share them.
class PrefabLibrary {
 public:
  void Add(std::string name, Prefab prefab) {
    if (prefab.GetEntityCount() == 0) Fail({"AddPrefab: \"", name, "\" has no entity"});
    auto shared = std::make_shared<const Prefab>(std::move(prefab));
    const std::size_t at = FindPlace(name);
    if (IsAt(at, name)) {
      m_entries[at].prefab = std::move(shared);
    } else {
      m_entries.insert(m_entries.begin() + static_cast<std::ptrdiff_t>(at),
                       {std::move(name), std::move(shared)});
    }
  }

  bool Remove(std::string_view name) {
    const std::size_t at = FindPlace(name);
    if (!IsAt(at, name)) return false;
    m_entries.erase(m_entries.begin() + static_cast<std::ptrdiff_t>(at));
    return true;
  }

  std::shared_ptr<const Prefab> Find(std::string_view name) const {
    const std::size_t at = FindPlace(name);
    return IsAt(at, name) ? m_entries[at].prefab : nullptr;
  }

  std::vector<std::string> GetNames() const {
    std::vector<std::string> names;
    names.reserve(m_entries.size());
    for (const Entry& entry : m_entries) names.push_back(entry.name);
    return names;
  }

 private:
  struct Entry {
    std::string name;
    std::shared_ptr<const Prefab> prefab;
  };

  bool IsAt(std::size_t at, std::string_view name) const {
    return at < m_entries.size() && m_entries[at].name == name;
  }

  std::size_t FindPlace(std::string_view name) const {
    std::size_t low = 0;
    for (std::size_t high = m_entries.size(); low < high;) {
      const std::size_t middle = low + (high - low) / 2;
      if (m_entries[middle].name < name) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  std::vector<Entry> m_entries;
};

inline void CopyValue(void* at, const void* value) { static_cast<const AnyValue*>(value)->CopyTo(at); }
inline void MoveValue(void* at, const void* value) {
  static_cast<AnyValue*>(const_cast<void*>(value))->MoveTo(at);
}

/// Makes all of a prefab's entities or, on a throw, none. `transfer` is CopyValue or MoveValue, and
/// `overrides` replace or add to the root's components.
inline void SpawnPrefab(Store& store, const Prefab& prefab, void (*transfer)(void*, const void*),
                        std::span<const Part> overrides, std::span<EntityID> ids) {
  const auto isOverridden = [&](std::size_t entity, const Prefab::Component& component) {
    for (const Part& part : entity == 0 ? overrides : std::span<const Part>()) {
      if (part.pool->GetType() == component.value.GetType()) return true;
    }
    return false;
  };

  OnExit undo([&] {
    for (std::size_t i = ids.size(); i-- > 0;) store.Disassemble(ids[i]);
  });
  for (std::size_t i = 0; i < ids.size(); ++i) {
    Scratch<Part> scratch(prefab.GetComponents(i).size() + overrides.size(), store.GetMemory());
    Part* parts = scratch.data();
    std::size_t count = 0;
    for (const Prefab::Component& component : prefab.GetComponents(i)) {
      if (!isOverridden(i, component))
        parts[count++] = {&store.GetPool(component.value.GetType()), transfer, &component.value};
    }
    for (std::size_t k = 0; i == 0 && k < overrides.size(); ++k) parts[count++] = overrides[k];
    ids[i] = store.Assemble(store.GetSet({parts, count}), {parts, count});
  }
  for (std::size_t i = 0; i < ids.size(); ++i) {
    for (const Prefab::Component& component : prefab.GetComponents(i)) {
      if (!component.link || isOverridden(i, component)) continue;
      if (void* data = store.Find(ids[i], store.FindPool(component.value.GetType())))
        component.link(data, ids);
    }
  }
  undo.Dismiss();
  for (const EntityID entity : ids) store.Announce(entity);
}

}  // namespace tumbler::detail
