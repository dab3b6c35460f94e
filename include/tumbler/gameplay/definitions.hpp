#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tumbler/ecs.hpp>
#include <tumbler/ecs/detail/get_or_add.hpp>
#include <tumbler/reflect/schema.hpp>
#include <tumbler/reflect/shared_map.hpp>

namespace tumbler {

/// The items, quests or the like that a world knows by name: a resource, so they are saved and rewound.
/// `T::kKind` is the word for one of them, and the asset kind of fields that name one.
template <class T>
struct Definitions {
  SharedMap<T> byName{};
};

namespace detail {

/// Throws Error with the nearest known name.
[[noreturn]] void FailUndefined(std::string_view kind, std::string_view name,
                                const std::vector<std::string_view>& known);

}  // namespace detail

/// Replaces any definition of that name. Unlike a scene it checks nothing: what is wrong is found on use.
template <class T>
void Define(World& world, const std::string& name, T definition) {
  detail::GetOrAddResource<Definitions<T>>(world).byName[name] = std::move(definition);
}

/// A copy, which is cheap, and is unchanged by whatever is defined later.
template <class T>
[[nodiscard]] SharedMap<T> GetDefinitions(const World& world) {
  const auto* definitions = world.TryGetResource<Definitions<T>>();
  return definitions != nullptr ? definitions->byName : SharedMap<T>();
}

/// Null if there is none.
template <class T>
[[nodiscard]] std::shared_ptr<const T> FindDefinition(const World& world, std::string_view name) {
  const auto* definitions = world.TryGetResource<Definitions<T>>();
  return definitions != nullptr ? definitions->byName.Find(name) : nullptr;
}

/// Throws Error if there is none.
template <class T>
[[nodiscard]] std::shared_ptr<const T> GetDefinition(const World& world, std::string_view name) {
  if (auto found = FindDefinition<T>(world, name)) return found;
  const SharedMap<T> all = GetDefinitions<T>(world);
  std::vector<std::string_view> known;
  known.reserve(all.Get().size());
  for (const auto& entry : all) known.emplace_back(entry.first);
  detail::FailUndefined(T::kKind, name, known);
}

/// Registers T as `typeName`, the top-level key under which scenes define them, and the asset kind T::kKind.
/// Describe T's fields on the result.
template <class T>
TypeBuilder<T> AddDefinitions(Schema& schema, const std::string& typeName, const std::string& sceneKey) {
  using Map = SharedMap<T>;
  schema.AddResource<Definitions<T>>(typeName + "Definitions")
      .Describe(std::string("Written by dumps. Scenes add to it under the top-level key ").append(sceneKey))
      .Field("byName", &Definitions<T>::byName);
  schema.AddSceneKey<Map>(sceneKey, [](World& world, Map& defined) {
    for (auto& [name, definition] : defined.Edit()) Define(world, name, std::move(definition));
  });
  schema.AddAssetKind(T::kKind, {.sceneKey = sceneKey, .resource = &TypeOf<Definitions<T>>()});
  return schema.AddStruct<T>(typeName);
}

}  // namespace tumbler
