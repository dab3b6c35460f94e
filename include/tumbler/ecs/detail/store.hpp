#pragma once

// The entities and components of a world, with no knowledge of C++ types. Every change can be made here, with
// all its checks; BasicWorld adds typed short cuts for the common cases.
//
// User code runs in the middle of a change: constructors, destructors and observers, and each may change the
// world in turn. Two stacks, kept on the call stack, make that safe. A Pin marks a cell in which a
// constructor or destructor is running, so that nothing reuses or frees it. A Farewell records which
// observers have already heard of a removal, so that none hears twice.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "tumbler/ecs/detail/birth_log.hpp"
#include "tumbler/ecs/detail/observer_list.hpp"
#include "tumbler/ecs/detail/set_table.hpp"
#include "tumbler/ecs/detail/type_map.hpp"
#include "tumbler/ecs/function_ref.hpp"

namespace tumbler::detail {

/// Counts structural changes. A type of its own, so that the compiler knows no component write can alter it
/// and may lift the check out of a loop.
enum class Revision : std::uint64_t {};

class Store {
 public:
  /// What Spawn remembers about one list of argument types.
  struct Plan {
    SetID set;
    Array<Pool*> pools;
  };

  class Pin {
   public:
    TUMBLER_INLINE Pin(Store& store, EntityID entity, const Pool* pool)
        : m_store(store), m_outer(store.m_pins), m_entity(entity), m_pool(pool) {
      store.Link(store.m_pins, this);
    }
    Pin(const Pin&) = delete;
    Pin& operator=(const Pin&) = delete;
    TUMBLER_INLINE ~Pin() { m_store.m_pins = m_outer; }

    /// Whether someone asked meanwhile for the entity to be destroyed, which is now the pin's owner's job.
    bool IsDoomed() const { return m_isDoomed; }

   private:
    friend Store;
    Store& m_store;
    Pin* m_outer;
    EntityID m_entity;
    const Pool* m_pool;
    bool m_isDoomed = false;
  };

  explicit Store(Memory* memory)
      : m_entities(memory),
        m_poolsByType(memory),
        m_pools(memory),
        m_plansByType(memory),
        m_births(memory),
        m_plans(memory),
        m_sets(memory),
        m_observers(memory) {}
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store() = default;

  Memory* GetMemory() const { return m_pools.GetMemory(); }
  EntityAllocator& GetEntities() { return m_entities; }
  const EntityAllocator& GetEntities() const { return m_entities; }
  const Array<Box<Pool>>& GetPools() const { return m_pools; }
  const SetTable& GetSets() const { return m_sets; }
  const BirthLog& GetBirths() const { return m_births; }
  Revision GetRevision() const { return m_revision; }
  bool IsPinned() const { return m_pins != nullptr; }
  /// Whether the caller is inside a loop, an observer, or a component's constructor or destructor.
  bool IsBusy() const { return m_births.IsLoopOpen() || m_observers.IsCalling() || IsPinned(); }
  TUMBLER_INLINE void Touch() {
    m_revision = static_cast<Revision>(static_cast<std::uint64_t>(m_revision) + 1);
  }

  TUMBLER_INLINE Pool* FindPool(const TypeInfo& type) const { return m_poolsByType.Find(type); }

  Pool& GetPool(const TypeInfo& type) {
    Pool* pool = FindPool(type);
    return pool != nullptr ? *pool : AddPool(type);
  }

  void* Find(EntityID entity, const Pool* pool) const {
    return pool != nullptr && m_entities.IsCurrent(entity) && pool->Has(entity.GetSlot())
               ? pool->At(entity.GetSlot())
               : nullptr;
  }

  SetID GetSet(std::span<const Part> parts) {
    m_entities.AddSets(m_sets.GetCount() + 1);
    return m_sets.FindOrAdd(parts);
  }

  TUMBLER_INLINE const Plan* FindPlan(const TypeInfo& key) const { return m_plansByType.Find(key); }

  TUMBLER_COLD const Plan& AddPlan(const TypeInfo& key, std::span<const Part> parts) {
    Box<Plan> plan(GetMemory(), Plan{GetSet(parts), Array<Pool*>(GetMemory())});
    for (const Part& part : parts) plan->pools.Push(part.pool);
    m_plansByType.MakeRoom();
    m_plansByType.Insert(key, m_plans.Push(std::move(plan)).Get());
    return *m_plans.Back();
  }

  TUMBLER_INLINE void Mark(Pool& pool, Page& page, std::size_t word, Mask bits, std::size_t count) {
    if (pool.Mark(page, word, bits, count)) [[unlikely]] {
      m_entities.NotePool(word, pool.GetIndex());
    }
  }

  /// Makes a whole entity or, on a throw, nothing. Observers are not told: follow it with Announce.
  TUMBLER_NOINLINE EntityID Assemble(SetID set, std::span<const Part> parts) {
    Touch();
    const EntityID entity = m_entities.CreateIn(m_entities.OpenWord(set));
    OnExit undo([&] { Disassemble(entity); });
    if (m_births.IsLoopOpen()) m_births.Record(entity.GetSlot());
    bool isDoomed = false;
    for (const Part& part : parts) {
      isDoomed |= Emplace(entity, *part.pool, [&](void* at) { part.construct(at, part.source); });
    }
    undo.Dismiss();
    if (isDoomed) Destroy(entity);
    return entity;
  }

  /// Takes back Assemble.
  TUMBLER_COLD void Disassemble(EntityID entity) {
    if (!m_entities.IsAlive(entity)) return;
    EraseAll(entity);
    m_entities.Uncreate(entity);
    Touch();
  }

  /// Tells OnAdd observers of the components that an entity was created with.
  void Announce(EntityID entity) {
    if (m_observers.IsEmpty() || !m_entities.IsAlive(entity)) return;
    const SetID set = m_entities.GetWord(entity.GetSlot() / kWordSlots).set;
    Notify(entity, Moment::Add, [&](const Pool& pool) { return m_sets.Contains(set, pool); });
  }

  TUMBLER_NOINLINE void Announce(EntityID entity, const Pool& pool, Moment moment) {
    Notify(entity, moment, [&](const Pool& observed) { return &observed == &pool; });
  }

  TUMBLER_NOINLINE void* Add(std::string_view operation, EntityID entity, Pool& pool,
                             FunctionRef<void(void*)> construct) {
    if (!m_entities.IsAlive(entity)) FailMissing(operation, entity, pool.GetType());
    if (pool.Has(entity.GetSlot()) && m_isAnnouncingAll) return pool.At(entity.GetSlot());
    if (pool.Has(entity.GetSlot()))
      FailOn(operation, entity, pool.GetType(), " already has one; SetComponent replaces it");
    for (const Pin* pin = m_pins; pin != nullptr; pin = pin->m_outer) {
      if (pin->m_entity == entity && pin->m_pool == &pool) {
        FailOn(operation, entity, pool.GetType(),
               " has one whose constructor or destructor is still running");
      }
    }
    const bool isDoomed = Emplace(entity, pool, construct);
    void* component = pool.At(entity.GetSlot());
    if (pool.IsObserved(Moment::Add)) Announce(entity, pool, Moment::Add);
    if (isDoomed) Destroy(entity);
    return component;
  }

  /// Tells each OnAdd observer of every component of its type, as after a load. What an observer would add
  /// may well have been loaded too, so meanwhile a second Add is no error. Returns whether any was called.
  bool AnnounceAll() {
    const auto hold = m_observers.Hold();
    m_isAnnouncingAll = true;
    const OnExit end([this] { m_isAnnouncingAll = false; });
    bool isAnyCalled = false;
    for (std::size_t i = 0, count = m_observers.GetCount(); i < count; ++i) {
      if (m_observers[i].moment != Moment::Add) continue;
      Array<EntityID> entities(GetMemory());
      m_observers[i].pool->ForEachSlot([&](std::size_t slot) { entities.Push(m_entities.GetEntity(slot)); });
      for (const EntityID entity : entities) {
        if (!m_observers[i].isActive || Find(entity, m_observers[i].pool) == nullptr) continue;
        isAnyCalled = true;
        (*m_observers[i].callback)(*this, entity);
      }
    }
    return isAnyCalled;
  }

  /// As Remove, telling no observer.
  void RemoveQuietly(EntityID entity, Pool& pool) {
    if (Erase(entity, pool)) Destroy(entity);
  }

  /// The entity must have the component.
  TUMBLER_NOINLINE void Remove(EntityID entity, Pool& pool) {
    Farewell farewell(*this, entity, &pool);
    if (pool.IsObserved(Moment::Remove)) SayFarewell(farewell);
    if (Find(entity, &pool) != nullptr) RemoveQuietly(entity, pool);
  }

  TUMBLER_INLINE bool Destroy(EntityID entity) {
    if (!m_entities.IsAlive(entity)) return false;
    const std::size_t slot = entity.GetSlot();
    const Mask pools = m_entities.GetWord(slot / kWordSlots).pools;
    if ((pools & m_poolsWithWork) != 0 || IsPinned()) return DestroyWithCare(entity);
    ForEachPool(pools, [slot](Pool& pool) {
      if (Page* page = pool.FindHolder(slot)) pool.Unmark(*page, slot);
    });
    m_entities.Destroy(entity);
    Touch();
    return true;
  }

  /// Destroys the entities that are alive now, but not those that observers create meanwhile.
  TUMBLER_NOINLINE void DestroyAll() {
    const BirthLog::Stamp start = m_births.GetLatest();
    m_births.OpenLoop();
    const OnExit close([this] { m_births.CloseLoop(); });
    for (std::size_t word = 0; word < m_entities.GetPageCount() * kPageWords; ++word) {
      for (Mask bits = m_entities.GetWord(word).alive; bits != 0; bits &= bits - 1) {
        const std::size_t slot = word * kWordSlots + LowestBit(bits);
        if (!m_births.IsBornAfter(slot, start)) Destroy(m_entities.GetEntity(slot));
      }
    }
  }

  /// Runs every component's destructor while the world is still whole, telling no observer.
  TUMBLER_NOINLINE void Shutdown() {
    m_observers = ObserverList(GetMemory());
    for (bool found = true; std::exchange(found, false);) {
      for (const Box<Pool>& pool : m_pools)
        found |= pool->GetCount() != 0 && pool->GetType().destroy != nullptr;
      if (found) DestroyAll();
    }
  }

  void Compact() {
    if (IsPinned()) return;
    Touch();
    for (const Box<Pool>& pool : m_pools) pool->Compact();
    m_entities.Compact();
    m_births.Compact();
  }

  ObserverID Observe(Moment moment, Pool& pool, ObserverList::Callback callback) {
    const ObserverID id = m_observers.Add(moment, pool, std::move(callback));
    NoteWorkOnRemove(pool);
    return id;
  }
  bool Unobserve(ObserverID id) { return m_observers.Remove(id); }

  /// Fills a new store from another.
  void CopyFrom(const Store& other) {
    m_sets.CopyFrom(other.m_sets);
    m_entities.CopyFrom(other.m_entities);
    for (const Box<Pool>& pool : other.m_pools) GetPool(pool->GetType());
    for (const Box<Pool>& pool : other.m_pools) m_pools[pool->GetIndex()]->CopyFrom(*pool);
    m_observers.CopyFrom(other.m_observers, m_pools);
    m_poolsWithWork = other.m_poolsWithWork;
  }

  void Swap(Store& other) noexcept {
    std::swap(m_entities, other.m_entities);
    std::swap(m_poolsByType, other.m_poolsByType);
    std::swap(m_pools, other.m_pools);
    std::swap(m_plansByType, other.m_plansByType);
    std::swap(m_poolsWithWork, other.m_poolsWithWork);
    m_births.Swap(other.m_births);
    std::swap(m_plans, other.m_plans);
    std::swap(m_sets, other.m_sets);
    std::swap(m_observers, other.m_observers);
    Touch();
    other.Touch();
  }

  [[noreturn]] TUMBLER_COLD void FailMissing(std::string_view operation, EntityID entity,
                                             const TypeInfo& type) const {
    FailOn(operation, entity, type, m_entities.IsAlive(entity) ? " has no such component" : " is not alive");
  }

 private:
  /// A removal in progress: of one component or, with no pool, of the entity.
  struct Farewell {
    Farewell(Store& owner, EntityID leaving, const Pool* only)
        : store(owner), outer(owner.m_farewells), entity(leaving), pool(only) {
      store.Link(store.m_farewells, this);
    }
    Farewell(const Farewell&) = delete;
    Farewell& operator=(const Farewell&) = delete;
    ~Farewell() { store.m_farewells = outer; }

    Store& store;
    Farewell* outer;
    EntityID entity;
    const Pool* pool;
    ObserverID lastTold{};
  };

#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdangling-pointer"  // Each frame's destructor unlinks it.
#endif
  template <class Frame>
  TUMBLER_INLINE void Link(Frame*& top, Frame* frame) {
    top = frame;
  }
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic pop
#endif

  [[noreturn]] TUMBLER_COLD static void FailOn(std::string_view operation, EntityID entity,
                                               const TypeInfo& type, std::string_view problem) {
    Fail({operation, "<", type.name, ">: entity ", entity.ToString(), problem});
  }

  TUMBLER_COLD Pool& AddPool(const TypeInfo& type) {
    m_poolsByType.MakeRoom();
    Pool& pool = *m_pools.Push(Box<Pool>(GetMemory(), type, m_pools.size(), GetMemory()));
    m_poolsByType.Insert(type, &pool);
    NoteWorkOnRemove(pool);
    return pool;
  }

  void NoteWorkOnRemove(const Pool& pool) {
    if (pool.HasWorkOnRemove()) m_poolsWithWork |= Bit(pool.GetIndex());
  }

  template <class Fn>
  TUMBLER_INLINE void ForEachPool(Mask pools, Fn fn) {
    for (; pools != 0; pools &= pools - 1) {
      for (std::size_t index = LowestBit(pools); index < m_pools.size(); index += 64) fn(*m_pools[index]);
    }
  }

  /// Returns whether the entity is doomed.
  template <class Fn>
  bool Emplace(EntityID entity, Pool& pool, const Fn& construct) {
    const std::size_t slot = entity.GetSlot();
    void* at = pool.Reserve(slot);
    OnExit undo([&] { pool.Release(slot); });
    Pin pin(*this, entity, &pool);
    construct(at);
    undo.Dismiss();
    Mark(pool, *pool.FindPage(slot / kPageSlots), slot / kWordSlots, Bit(slot), 1);
    Touch();
    return pin.IsDoomed();
  }

  /// Returns whether the entity is doomed.
  bool Erase(EntityID entity, Pool& pool) {
    const std::size_t slot = entity.GetSlot();
    pool.Unmark(*pool.FindPage(slot / kPageSlots), slot);
    Touch();
    Pin pin(*this, entity, &pool);
    if (pool.GetType().destroy != nullptr) pool.GetType().destroy(pool.At(slot));
    pool.Release(slot);
    return pin.IsDoomed();
  }

  TUMBLER_NOINLINE void EraseAll(EntityID entity) {
    Pin pin(*this, entity, nullptr);
    pin.m_isDoomed = true;
    // Once more whenever a destructor changed the world: it may have added to this very entity.
    for (bool again = true; std::exchange(again, false);) {
      ForEachPool(m_entities.GetWord(entity.GetSlot() / kWordSlots).pools, [&](Pool& pool) {
        if (!pool.Has(entity.GetSlot())) return;
        const std::uint64_t before = static_cast<std::uint64_t>(m_revision);
        Erase(entity, pool);
        again |= static_cast<std::uint64_t>(m_revision) != before + 1;
      });
    }
  }

  TUMBLER_NOINLINE bool DestroyWithCare(EntityID entity) {
    Pin* outermost = nullptr;
    for (Pin* pin = m_pins; pin != nullptr; pin = pin->m_outer) {
      if (pin->m_entity == entity) outermost = pin;
    }
    if (outermost != nullptr) return !std::exchange(outermost->m_isDoomed, true);

    Farewell farewell(*this, entity, nullptr);
    SayFarewell(farewell);
    if (!m_entities.IsAlive(entity)) return true;
    EraseAll(entity);
    m_entities.Destroy(entity);
    Touch();
    return true;
  }

  /// Calls the observers of a moment whose pool is wanted and still has the entity.
  template <class Wanted>
  void Notify(EntityID entity, Moment moment, const Wanted& wanted) {
    const auto hold = m_observers.Hold();
    for (std::size_t i = 0, count = m_observers.GetCount(); i < count; ++i) {
      const ObserverList::Observer& observer = m_observers[i];
      if (observer.moment == moment && observer.isActive && wanted(*observer.pool) &&
          Find(entity, observer.pool) != nullptr) {
        (*observer.callback)(*this, entity);
      }
    }
  }

  void SayFarewell(Farewell& farewell) {
    const auto hold = m_observers.Hold();
    for (std::size_t i = 0, count = m_observers.GetCount(); i < count; ++i) {
      const ObserverList::Observer& observer = m_observers[i];
      farewell.lastTold = observer.id;
      if (observer.moment == Moment::Remove && observer.isActive && Covers(farewell, observer) &&
          Find(farewell.entity, observer.pool) != nullptr && !HasHeard(observer, farewell)) {
        (*observer.callback)(*this, farewell.entity);
      }
    }
  }

  static bool Covers(const Farewell& farewell, const ObserverList::Observer& observer) {
    return farewell.pool == nullptr || farewell.pool == observer.pool;
  }

  static bool HasHeard(const ObserverList::Observer& observer, const Farewell& farewell) {
    for (const Farewell* outer = farewell.outer; outer != nullptr; outer = outer->outer) {
      if (outer->entity == farewell.entity && Covers(*outer, observer) && observer.id <= outer->lastTold)
        return true;
    }
    return false;
  }

  EntityAllocator m_entities;
  TypeMap<Pool> m_poolsByType;
  Array<Box<Pool>> m_pools;
  TypeMap<Plan> m_plansByType;
  Revision m_revision{};
  Mask m_poolsWithWork = 0;  ///< Laid out as EntityAllocator::Word::pools.
  Pin* m_pins = nullptr;
  Farewell* m_farewells = nullptr;
  BirthLog m_births;
  Array<Box<Plan>> m_plans;
  SetTable m_sets;
  ObserverList m_observers;
  bool m_isAnnouncingAll = false;
};

}  // namespace tumbler::detail
