#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "tumbler/ecs/detail/directory.hpp"

namespace tumbler::detail {

/// A Part that builds its component from a function argument, moving or copying as `Arg&&` says.
template <class Arg>
Part PartFrom(Pool* pool, std::remove_reference_t<Arg>& argument) {
  const auto construct = [](void* at, const void* source) {
    using Source = std::remove_reference_t<Arg>;
    Construct<std::remove_cvref_t<Arg>>(at,
                                        std::forward<Arg>(*static_cast<Source*>(const_cast<void*>(source))));
  };
  return {pool, construct, std::addressof(argument)};
}

/// Creates entities from components whose types are known at compile time.
template <class Directory, class Indices, class... Ts>
class Spawner;

template <class Directory, std::size_t... Is, class... Ts>
class Spawner<Directory, std::index_sequence<Is...>, Ts...> {
 public:
  template <class... Args>
  TUMBLER_INLINE static EntityID Spawn(Store& store, Args&&... args) {
    if constexpr (kArePlain<Args...>) {
      const Store::Plan* plan = store.FindPlan(kKey);
      if (plan != nullptr && !store.GetBirths().IsLoopOpen()) [[likely]] {
        const std::size_t word = store.GetEntities().PeekWord(plan->set);
        [[maybe_unused]] Pool* const pools[] = {plan->pools[Is]..., nullptr};
        [[maybe_unused]] Page* const pages[] = {pools[Is]->FindPage(word / kPageWords)..., nullptr};
        if ((sizeof...(Ts) != 0 || word != EntityAllocator::kNoWord) &&
            ((pages[Is] != nullptr && !pools[Is]->IsObserved(Moment::Add)) && ...)) [[likely]] {
          const EntityID entity = store.GetEntities().CreateIn(word);
          [[maybe_unused]] const std::size_t slot = entity.GetSlot();
          (Construct<Ts>(pages[Is]->template At<Ts>(slot % kPageSlots), std::forward<Args>(args)), ...);
          (store.Mark(*pools[Is], *pages[Is], word, Bit(slot), 1), ...);
          store.Touch();
          return entity;
        }
      }
      // Copies, or the arguments would need addresses and reach their cells by way of the stack.
      return SpawnWithCare(store, Ts(std::forward<Args>(args))...);
    } else {
      return SpawnWithCare(store, std::forward<Args>(args)...);
    }
  }

  static std::vector<EntityID> SpawnMany(Store& store, std::size_t count, const Ts&... components) {
    const Store::Plan& plan = GetPlan(store);
    std::vector<EntityID> ids(count);
    OnExit undo([&] {
      for (std::size_t i = count; i-- > 0;) store.Disassemble(ids[i]);
    });
    std::size_t made = 0;
    if constexpr (kArePlain<const Ts&...>) {
      while (made < count && !store.GetBirths().IsLoopOpen()) {
        made += FillWord(store, plan, count - made, &ids[made], components...);
      }
    }
    const Part parts[] = {PartFrom<const Ts&>(plan.pools[Is], components)..., {}};
    for (; made < count; ++made) ids[made] = store.Assemble(plan.set, {parts, sizeof...(Ts)});
    undo.Dismiss();
    if ((plan.pools[Is]->IsObserved(Moment::Add) || ...)) {
      for (const EntityID entity : ids) store.Announce(entity);
    }
    return ids;
  }

 private:
  static constexpr const TypeInfo& kKey = TypeOf<TypeList<Ts...>>();

  /// Whether building the components runs no user code and cannot fail.
  template <class... Args>
  static constexpr bool kArePlain =
      ((std::is_trivially_constructible_v<Ts, Args&&> && kStorageOf<Ts> != Storage::Slab) && ...);

  static const Store::Plan& GetPlan(Store& store) {
    if (const Store::Plan* plan = store.FindPlan(kKey)) return *plan;
    const Part parts[] = {Part{&Directory::template Get<Ts>(store), nullptr, nullptr}..., {}};
    return store.AddPlan(kKey, {parts, sizeof...(Ts)});
  }

  template <class... Args>
  TUMBLER_NOINLINE static EntityID SpawnWithCare(Store& store, Args&&... args) {
    const Store::Plan& plan = GetPlan(store);
    const Part parts[] = {PartFrom<Args>(plan.pools[Is], args)..., {}};
    const EntityID entity = store.Assemble(plan.set, {parts, sizeof...(Ts)});
    if ((plan.pools[Is]->IsObserved(Moment::Add) || ...)) store.Announce(entity);
    return entity;
  }

  static std::size_t FillWord(Store& store, const Store::Plan& plan, std::size_t limit, EntityID* ids,
                              const Ts&... components) {
    store.Touch();
    const std::size_t word = store.GetEntities().OpenWord(plan.set);
    const Mask bits = store.GetEntities().CreateIn(word, limit, ids);
    const std::size_t count = bits == kAll ? kWordSlots : CountBits(bits);
    (Fill(store, *plan.pools[Is], word, bits, count, components), ...);
    return count;
  }

  template <class T>
  static void Fill(Store& store, Pool& pool, std::size_t word, Mask bits, std::size_t count,
                   const T& component) {
    Page& page = pool.GetPage(word / kPageWords);
    const std::size_t first = word % kPageWords * kWordSlots;
    const T value(component);  // A local cannot alias the cells.
    if (bits == kAll) {
      for (std::size_t i = 0; i < kWordSlots; ++i) Construct<T>(page.At<T>(first + i), value);
    } else {
      for (Mask rest = bits; rest != 0; rest &= rest - 1)
        Construct<T>(page.At<T>(first + LowestBit(rest)), value);
    }
    store.Mark(pool, page, word, bits, count);
  }
};

}  // namespace tumbler::detail
