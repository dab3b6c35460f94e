#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "tumbler/ecs/basic_world.hpp"
#include "tumbler/ecs/detail/prefab_library.hpp"
#include "tumbler/ecs/detail/resource_table.hpp"

namespace tumbler {

/// Entities, components and events of any types (see BasicWorld), with resources and prefabs.
///
/// A world belongs to one thread at a time; several threads may read a const World together.
class World final : public BasicWorld<World, detail::OpenDirectory> {
 public:
  World() : World(std::pmr::get_default_resource()) {}
  /// Entities, components, resources and events are kept on `memory`, which must outlive the world.
  explicit World(std::pmr::memory_resource* memory) : BasicWorld(memory), m_resources(memory) {}

  /// Components stay where they are; views of the old world do not follow. The source is left empty.
  World(World&& other) noexcept : World(other.GetMemoryResource()) { Swap(other); }
  World& operator=(World&& other) noexcept {
    if (this == &other) return *this;
    World taken(std::move(other));
    Shutdown();
    Swap(taken);
    return *this;
  }
  ~World() { Shutdown(); }

  /// A copy with the same ids, loop order and next ids, and the same resources, events, observers and
  /// prefabs. Throws Error, naming the type, if it holds something that cannot be copied.
  [[nodiscard]] World Clone() const {
    World copy(GetMemoryResource());
    copy.CopyFrom(*this);
    copy.m_resources.CopyFrom(m_resources);
    copy.m_prefabs = m_prefabs;
    return copy;
  }

  // Resources: one value a type.

  /// Adds the resource or assigns to it, so references to it stay good.
  template <class T, class... Args>
  T& SetResource(Args&&... args) {
    if constexpr (std::is_move_assignable_v<T> && sizeof(T) <= kLargestOnStack) {
      if (T* resource = TryGetResource<T>()) return *resource = detail::Make<T>(std::forward<Args>(args)...);
    }
    return *static_cast<T*>(
        m_resources.Set(AnyValue::MakeIn<T>(GetMemoryResource(), std::forward<Args>(args)...)));
  }

  template <class T>
    requires(!std::is_same_v<std::remove_cvref_t<T>, AnyValue>)
  std::remove_cvref_t<T>& SetResource(T&& resource) {
    return SetResource<std::remove_cvref_t<T>, T>(std::forward<T>(resource));
  }

  template <class T>
  T& GetResource() {
    return const_cast<T&>(std::as_const(*this).GetResource<T>());
  }
  template <class T>
  const T& GetResource() const {
    const T* resource = TryGetResource<T>();
    if (resource == nullptr)
      detail::Fail({"GetResource<", TypeOf<T>().name, ">: the world has none; call SetResource first"});
    return *resource;
  }

  template <class T>
  [[nodiscard]] T* TryGetResource() {
    return static_cast<T*>(m_resources.Find(TypeOf<T>()));
  }
  template <class T>
  [[nodiscard]] const T* TryGetResource() const {
    return static_cast<const T*>(m_resources.Find(TypeOf<T>()));
  }

  template <class T>
  bool RemoveResource() {
    return m_resources.Remove(TypeOf<T>());
  }

  // What the world's Level says of time.

  /// The number of the tick in progress, counting from 1; zero between ticks, and without a Level.
  [[nodiscard]] std::uint64_t GetRunningTick() const { return EventsOf(*this).GetClock().running; }
  /// As Level::IsResimulating.
  [[nodiscard]] bool IsResimulating() const { return EventsOf(*this).GetClock().isResimulating; }

  // Prefabs.

  /// Replaces any prefab of the same name.
  void AddPrefab(std::string name, Prefab prefab) { m_prefabs.Add(std::move(name), std::move(prefab)); }
  bool RemovePrefab(std::string_view name) { return m_prefabs.Remove(name); }
  [[nodiscard]] const Prefab* FindPrefab(std::string_view name) const { return m_prefabs.Find(name).get(); }
  /// In byte order.
  [[nodiscard]] std::vector<std::string> GetPrefabNames() const { return m_prefabs.GetNames(); }

  /// Spawns a copy of a prefab and returns its root, whose components `overrides` replace or add to.
  template <class... Ts>
  EntityID Instantiate(std::string_view name, Ts&&... overrides) {
    static_assert(detail::kAllDistinct<std::remove_cvref_t<Ts>...>,
                  "tumbler: an entity cannot have two components of one type");
    const detail::Part parts[] = {
        detail::PartFrom<Ts>(&StoreOf(*this).GetPool(TypeOf<std::remove_cvref_t<Ts>>()), overrides)..., {}};
    return InstantiateWith(name, {parts, sizeof...(Ts)});
  }

  /// Moves all of a prefab's entities into the world, or none if anything throws, and returns them in order.
  std::vector<EntityID> SpawnAll(Prefab&& prefab) {
    const Prefab taken = std::move(prefab);
    std::vector<EntityID> ids(taken.GetEntityCount());
    detail::SpawnPrefab(StoreOf(*this), taken, detail::MoveValue, {}, ids);
    return ids;
  }

  // For code that learns its types at run time. Lists of types come in no fixed order.

  using BasicWorld::TryGetComponent;
  [[nodiscard]] void* TryGetComponent(EntityID entity, const TypeInfo& type) {
    return StoreOf(*this).Find(entity, StoreOf(*this).FindPool(type));
  }
  [[nodiscard]] const void* TryGetComponent(EntityID entity, const TypeInfo& type) const {
    return StoreOf(*this).Find(entity, StoreOf(*this).FindPool(type));
  }

  /// The types that at least one entity has.
  [[nodiscard]] std::vector<const TypeInfo*> GetComponentTypes() const {
    std::vector<const TypeInfo*> types;
    for (const auto& pool : StoreOf(*this).GetPools()) {
      if (pool->GetCount() != 0) types.push_back(&pool->GetType());
    }
    return types;
  }

  void SetResource(AnyValue value) { m_resources.Set(std::move(value)); }
  bool RemoveResource(const TypeInfo& type) { return m_resources.Remove(type); }
  [[nodiscard]] void* TryGetResource(const TypeInfo& type) { return m_resources.Find(type); }
  [[nodiscard]] const void* TryGetResource(const TypeInfo& type) const { return m_resources.Find(type); }

  [[nodiscard]] std::vector<const TypeInfo*> GetResourceTypes() const {
    std::vector<const TypeInfo*> types;
    for (const auto& value : m_resources.GetValues()) {
      if (value->HasValue()) types.push_back(&value->GetType());
    }
    return types;
  }

  /// For Tumbler's own modules.
  friend const detail::ResourceTable& ResourcesOf(const World& world) { return world.m_resources; }
  friend detail::PrefabLibrary& PrefabsOf(World& world) { return world.m_prefabs; }
  friend const detail::PrefabLibrary& PrefabsOf(const World& world) { return world.m_prefabs; }

 private:
  static constexpr std::size_t kLargestOnStack = 4096;

  TUMBLER_NOINLINE EntityID InstantiateWith(std::string_view name, std::span<const detail::Part> overrides) {
    const std::shared_ptr<const Prefab> prefab = m_prefabs.Find(name);
    if (prefab == nullptr) detail::Fail({"Instantiate: there is no prefab \"", name, "\""});
    detail::Scratch<EntityID> ids(prefab->GetEntityCount(), GetMemoryResource());
    detail::SpawnPrefab(StoreOf(*this), *prefab, detail::CopyValue, overrides,
                        {ids.data(), prefab->GetEntityCount()});
    return ids.data()[0];
  }

  /// Components go before resources, which their destructors may use.
  void Shutdown() {
    StoreOf(*this).Shutdown();
    m_resources.Clear();
  }

  void Swap(World& other) noexcept {
    BasicWorld::Swap(other);
    std::swap(m_resources, other.m_resources);
    std::swap(m_prefabs, other.m_prefabs);
  }

  detail::ResourceTable m_resources;
  detail::PrefabLibrary m_prefabs;
};

}  // namespace tumbler
