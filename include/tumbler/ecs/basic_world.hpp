#pragma once

#include <cstddef>
#include <memory_resource>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "tumbler/ecs/change.hpp"
#include "tumbler/ecs/detail/event_table.hpp"
#include "tumbler/ecs/detail/spawner.hpp"
#include "tumbler/ecs/event_reader.hpp"
#include "tumbler/ecs/name_component.hpp"
#include "tumbler/ecs/view.hpp"

namespace tumbler {

/// The entity, component, view, observer and event calls that the worlds share.
///
/// Misuse throws Error and changes nothing, and so does a constructor that throws or an allocation that
/// fails. A reference to a component is good until that component is removed.
template <class Derived, class Directory>
class BasicWorld : private detail::Store {
 public:
  EntityID CreateEntity() { return Spawn(); }

  /// An empty name adds no NameComponent.
  EntityID CreateEntity(std::string name) {
    return name.empty() ? Spawn() : Spawn(NameComponent{std::move(name)});
  }

  /// Creates an entity beside the others that were created with the same types, where loops are fastest.
  template <class... Ts>
  TUMBLER_INLINE EntityID Spawn(Ts&&... components) {
    return SpawnerOf<std::remove_cvref_t<Ts>...>::Spawn(*this, std::forward<Ts>(components)...);
  }

  /// The same ids and order as `count` calls of Spawn. Observers run when all have been made.
  template <class... Ts>
  std::vector<EntityID> SpawnMany(std::size_t count, const Ts&... components) {
    return SpawnerOf<Ts...>::SpawnMany(*this, count, components...);
  }

  /// False if the entity was already dead.
  TUMBLER_INLINE bool DestroyEntity(EntityID entity) { return Store::Destroy(entity); }

  [[nodiscard]] bool IsAlive(EntityID entity) const { return Store::GetEntities().IsAlive(entity); }
  [[nodiscard]] std::size_t GetEntityCount() const { return Store::GetEntities().GetCount(); }

  /// Builds a T in place from constructor or aggregate arguments.
  template <class T, class... Args>
  TUMBLER_INLINE T& AddComponent(EntityID entity, Args&&... args) {
    return Add<std::remove_const_t<T>>(entity, std::forward<Args>(args)...);
  }

  template <class T>
  TUMBLER_INLINE std::remove_cvref_t<T>& AddComponent(EntityID entity, T&& component) {
    return Add<std::remove_cvref_t<T>>(entity, std::forward<T>(component));
  }

  /// Adds a T, or assigns to the one there, which counts as a Patch. A type that cannot be assigned is
  /// removed and added again.
  template <class T, class... Args>
  T& SetComponent(EntityID entity, Args&&... args) {
    return Set<T>(entity, std::forward<Args>(args)...);
  }

  template <class T>
  std::remove_cvref_t<T>& SetComponent(EntityID entity, T&& component) {
    return Set<std::remove_cvref_t<T>>(entity, std::forward<T>(component));
  }

  /// False if the component was absent or the entity dead.
  template <class T>
  TUMBLER_INLINE bool RemoveComponent(EntityID entity) {
    detail::Pool* pool = Directory::template Find<T>(*this);
    detail::Page* page = FindHolder(pool, entity);
    if (page == nullptr) return false;
    if (!std::is_trivially_destructible_v<T> || detail::kStorageOf<std::remove_const_t<T>> == Storage::Slab ||
        pool->IsObserved(detail::Moment::Remove)) {
      Store::Remove(entity, *pool);
    } else {
      pool->Unmark(*page, entity.GetSlot());
      Store::Touch();
    }
    return true;
  }

  template <class T>
  TUMBLER_INLINE T& GetComponent(EntityID entity) {
    return Get<T>("GetComponent", entity);
  }
  template <class T>
  TUMBLER_INLINE const T& GetComponent(EntityID entity) const {
    return Get<const T>("GetComponent", entity);
  }

  /// Null if the component is absent or the entity dead.
  template <class T>
  [[nodiscard]] TUMBLER_INLINE T* TryGetComponent(EntityID entity) {
    return TryGet<T>(entity);
  }
  template <class T>
  [[nodiscard]] TUMBLER_INLINE const T* TryGetComponent(EntityID entity) const {
    return TryGet<const T>(entity);
  }

  template <class T>
  [[nodiscard]] TUMBLER_INLINE bool HasComponent(EntityID entity) const {
    return FindHolder(Directory::template Find<T>(*this), entity) != nullptr;
  }

  /// Calls fn(T&), then tells OnPatch observers and reactive systems. A plain write does the same but
  /// quietly.
  template <class T, class Fn>
  T& Patch(EntityID entity, Fn&& fn) {
    T& component = Get<T>("Patch", entity);
    static_assert(std::is_invocable_v<Fn, T&>, "tumbler: Patch<T> needs a function that takes T&");
    if constexpr (std::is_invocable_v<Fn, T&>) std::forward<Fn>(fn)(component);
    AnnouncePatch<T>(entity);
    return component;
  }

  /// Each term is `T`, `const T` or `Optional<T>`. With none, every entity matches.
  template <class... Terms>
  [[nodiscard]] View<Directory, detail::TypeList<Terms...>> GetEntitiesWith() {
    return View<Directory, detail::TypeList<Terms...>>(*this);
  }
  template <class... Terms>
  [[nodiscard]] View<Directory, detail::TypeList<typename detail::Term<Terms>::ReadOnly...>> GetEntitiesWith()
      const {
    return View<Directory, detail::TypeList<typename detail::Term<Terms>::ReadOnly...>>(*this);
  }

  /// Calls fn(world, entity) after a T is added; for a new entity, once it has all its components.
  /// Observers run in the order they were registered, and may change the world.
  template <class T, class Fn>
  ObserverID OnAdd(Fn fn) {
    return Observe<T>(detail::Moment::Add, std::move(fn));
  }

  /// Calls fn(world, entity) after Patch, or SetComponent on a T that was there.
  template <class T, class Fn>
  ObserverID OnPatch(Fn fn) {
    return Observe<T>(detail::Moment::Patch, std::move(fn));
  }

  /// Calls fn(world, entity) just before a T is removed or its entity destroyed, so it can still be read.
  template <class T, class Fn>
  ObserverID OnRemove(Fn fn) {
    return Observe<T>(detail::Moment::Remove, std::move(fn));
  }

  bool RemoveObserver(ObserverID observer) { return Store::Unobserve(observer); }

  /// Queues an event, which each reader of its type sees exactly once.
  template <class E>
  void Send(E&& event) {
    using Event = std::remove_cvref_t<E>;
    m_events.Get(TypeOf<Event>()).Push(m_events.GetClock().running, [&](void* at) {
      detail::Construct<Event>(at, std::forward<E>(event));
    });
  }

  /// The events that `reader` has not seen, which count as seen from now on.
  template <class E>
  EventReader<E> ReadEvents(const ReaderID& reader) {
    detail::EventQueue& queue = m_events.Get(TypeOf<E>());
    return {queue, queue.Take(reader, m_events.GetClock())};
  }

  /// Keeps events for `reader` from now on, however long it takes to read for the first time.
  template <class E>
  void Subscribe(const ReaderID& reader) {
    m_events.Get(TypeOf<E>()).GetCursor(reader);
  }

  /// Drops the events that every reader has seen and that were sent before the previous call.
  /// SystemManager::UpdateAll does this; call it once a tick only if nothing updates the world that way.
  void ExpireEvents() {
    for (const auto& queue : m_events.GetQueues()) queue->Age();
  }

  /// Frees the pages and event buffers that hold nothing. No component moves and no later id changes.
  void Compact() {
    Store::Compact();
    for (const auto& queue : m_events.GetQueues()) queue->Compact();
  }

  /// Destroys every entity, telling observers, and frees the pages. Old handles stay dead.
  void Clear() {
    Store::DestroyAll();
    Compact();
  }

  [[nodiscard]] std::pmr::memory_resource* GetMemoryResource() const { return Store::GetMemory(); }

  /// For Tumbler's own modules.
  friend detail::Store& StoreOf(BasicWorld& world) { return world; }
  friend const detail::Store& StoreOf(const BasicWorld& world) { return world; }
  friend detail::EventTable& EventsOf(BasicWorld& world) { return world.m_events; }
  friend const detail::EventTable& EventsOf(const BasicWorld& world) { return world.m_events; }
  friend detail::EventQueue& ChangesOf(BasicWorld& world, const TypeInfo& component) {
    detail::EventQueue* queue = world.m_events.FindChanges(component);
    return queue != nullptr ? *queue : world.TrackChanges(component);
  }

 protected:
  explicit BasicWorld(std::pmr::memory_resource* memory) : Store(memory), m_events(memory) {}
  BasicWorld(const BasicWorld& other) : BasicWorld(other.GetMemoryResource()) { CopyFrom(other); }
  BasicWorld(BasicWorld&& other) noexcept : BasicWorld(other.GetMemoryResource()) { Swap(other); }
  BasicWorld& operator=(const BasicWorld& other) {
    if (this != &other) *this = BasicWorld(other);
    return *this;
  }
  BasicWorld& operator=(BasicWorld&& other) noexcept {
    BasicWorld taken(std::move(other));
    Store::Shutdown();
    Swap(taken);
    return *this;
  }
  ~BasicWorld() { Store::Shutdown(); }

  /// Fills a new world from another.
  void CopyFrom(const BasicWorld& other) {
    Store::CopyFrom(other);
    m_events.CopyFrom(other.m_events);
  }

  void Swap(BasicWorld& other) noexcept {
    Store::Swap(other);
    std::swap(m_events, other.m_events);
  }

 private:
  template <class... Ts>
  struct SpawnerOf : detail::Spawner<Directory, std::index_sequence_for<Ts...>, Ts...> {
    static_assert(detail::kAllDistinct<Ts...>, "tumbler: an entity cannot have two components of one type");
  };

  TUMBLER_INLINE detail::Page* FindHolder(const detail::Pool* pool, EntityID entity) const {
    return pool != nullptr && Store::GetEntities().IsCurrent(entity) ? pool->FindHolder(entity.GetSlot())
                                                                     : nullptr;
  }

  template <class T>
  TUMBLER_INLINE T* TryGet(EntityID entity) const {
    detail::Page* page = FindHolder(Directory::template Find<T>(*this), entity);
    return page != nullptr ? page->At<T>(entity.GetSlot() % detail::kPageSlots) : nullptr;
  }

  template <class T>
  TUMBLER_INLINE T& Get(const char* operation, EntityID entity) const {
    detail::Page* page = FindHolder(Directory::template Find<T>(*this), entity);
    if (page == nullptr) Store::FailMissing(operation, entity, TypeOf<T>());
    return *page->At<T>(entity.GetSlot() % detail::kPageSlots);
  }

  template <class T, class... Args>
  TUMBLER_INLINE T& Add(EntityID entity, Args&&... args) {
    if constexpr (detail::kStorageOf<T> != Storage::Slab) {
      const std::size_t slot = entity.GetSlot();
      detail::Pool* pool = Directory::template Find<T>(*this);
      detail::Page* page = pool != nullptr ? pool->FindPage(slot / detail::kPageSlots) : nullptr;
      if (page != nullptr && IsAlive(entity) && !page->Has(slot) && !pool->IsObserved(detail::Moment::Add) &&
          !Store::IsPinned()) [[likely]] {
        T* component = page->At<T>(slot % detail::kPageSlots);
        const bool isDoomed = ConstructPinned(entity, pool, component, std::forward<Args>(args)...);
        Store::Mark(*pool, *page, slot / detail::kWordSlots, detail::Bit(slot), 1);
        Store::Touch();
        if (isDoomed) Store::Destroy(entity);
        return *component;
      }
    }
    return AddWithCare<T>("AddComponent", entity, std::forward<Args>(args)...);
  }

  /// The pin costs nothing when the constructor is inline and leaves the world alone.
  template <class T, class... Args>
  TUMBLER_INLINE bool ConstructPinned(EntityID entity, const detail::Pool* pool, T* at, Args&&... args) {
    Store::Pin pin(*this, entity, pool);
    detail::Construct<T>(static_cast<void*>(at), std::forward<Args>(args)...);
    return pin.IsDoomed();
  }

  template <class T, class... Args>
  TUMBLER_NOINLINE T& AddWithCare(const char* operation, EntityID entity, Args&&... args) {
    const auto construct = [&](void* at) { detail::Construct<T>(at, std::forward<Args>(args)...); };
    return *static_cast<T*>(Store::Add(operation, entity, Directory::template Get<T>(*this), construct));
  }

  template <class T, class... Args>
  T& Set(EntityID entity, Args&&... args) {
    if (!IsAlive(entity)) Store::FailMissing("SetComponent", entity, TypeOf<T>());
    if (!HasComponent<T>(entity)) return Add<T>(entity, std::forward<Args>(args)...);
    if constexpr (std::is_move_assignable_v<T>) {
      T value = detail::Make<T>(std::forward<Args>(args)...);
      T& component = Get<T>("SetComponent", entity);
      component = std::move(value);
      AnnouncePatch<T>(entity);
      return component;
    } else if constexpr (std::is_move_constructible_v<T>) {
      T value = detail::Make<T>(std::forward<Args>(args)...);
      RemoveComponent<T>(entity);
      return AddWithCare<T>("SetComponent", entity, std::move(value));
    } else {
      RemoveComponent<T>(entity);
      return AddWithCare<T>("SetComponent", entity, std::forward<Args>(args)...);
    }
  }

  template <class T>
  void AnnouncePatch(EntityID entity) {
    const detail::Pool& pool = *Directory::template Find<T>(*this);
    if (pool.IsObserved(detail::Moment::Patch)) Store::Announce(entity, pool, detail::Moment::Patch);
  }

  template <class T, class Fn>
  ObserverID Observe(detail::Moment moment, Fn fn) {
    constexpr bool kIsObserver =
        std::is_invocable_v<Fn&, Derived&, EntityID> && std::is_copy_constructible_v<Fn>;
    static_assert(kIsObserver, "tumbler: an observer is a copyable function that takes (World&, EntityID)");
    if constexpr (kIsObserver) {
      return Store::Observe(moment, Directory::template Get<T>(*this),
                            [fn = std::move(fn)](detail::Store& store, EntityID entity) mutable {
                              fn(static_cast<Derived&>(static_cast<BasicWorld&>(store)), entity);
                            });
    } else {
      return {};
    }
  }

  /// Changes travel as events, so that they wait for each reader and are cloned and rewound with the world.
  TUMBLER_COLD detail::EventQueue& TrackChanges(const TypeInfo& component) {
    using detail::Moment;
    ObserverID added[3] = {};
    detail::OnExit undo([&] {
      for (const ObserverID observer : added) Store::Unobserve(observer);
    });
    const auto report = [&](Moment moment, Change::Kind kind) {
      return Store::Observe(moment, Store::GetPool(component),
                            [type = &component, kind](detail::Store& store, EntityID entity) {
                              static_cast<BasicWorld&>(store).m_events.FindChanges(*type)->Push(
                                  0, [&](void* at) { ::new (at) Change{entity, kind}; });
                            });
    };
    added[0] = report(Moment::Add, Change::Kind::Added);
    added[1] = report(Moment::Patch, Change::Kind::Patched);
    added[2] = report(Moment::Remove, Change::Kind::Removed);
    detail::EventQueue& queue = m_events.Add(TypeOf<Change>(), &component);
    undo.Dismiss();
    return queue;
  }

  detail::EventTable m_events;
};

}  // namespace tumbler
