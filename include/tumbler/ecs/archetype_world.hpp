#pragma once

#include <cstddef>
#include <memory_resource>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "tumbler/ecs/basic_world.hpp"
#include "tumbler/ecs/typed_entity.hpp"

namespace tumbler {
namespace detail {

template <class... Ts>
ClosedDirectory<Ts...> DirectoryOver(TypeList<Ts...>);

template <class... As>
using DirectoryOf = decltype(DirectoryOver(typename Canonical<Concat<typename As::Types...>>::Type::Types()));

template <class A, class B>
// NOLINTNEXTLINE(misc-redundant-expression): A and B may be one type.
inline constexpr bool kIsSameArchetype = A::template kIsWithin<B> && B::template kIsWithin<A>;

template <class A, class... As>
inline constexpr std::size_t kTimesListed = (std::size_t{0} + ... + std::size_t{kIsSameArchetype<A, As>});

}  // namespace detail

/// A world whose entities each keep one of the listed archetypes for life. It stores them as World does, and
/// copies like a value.
template <class... As>
class ArchetypeWorld final : private BasicWorld<ArchetypeWorld<As...>, detail::DirectoryOf<As...>> {
  static_assert(((detail::kTimesListed<As, As...> == 1) && ...),
                "tumbler: two archetypes have the same components; give one of them an empty tag type");

  using Directory = detail::DirectoryOf<As...>;
  using Base = BasicWorld<ArchetypeWorld, Directory>;

 public:
  template <class A>
  using Entity = TypedEntity<ArchetypeWorld, A>;

  ArchetypeWorld() : ArchetypeWorld(std::pmr::get_default_resource()) {}
  explicit ArchetypeWorld(std::pmr::memory_resource* memory) : Base(memory) {}

  /// Creates an entity from some or none of its components, in any order. The rest are value-initialised.
  template <class A, class... Given>
  TUMBLER_INLINE Entity<A> Add(Given&&... given) {
    if constexpr (Check<A, std::remove_cvref_t<Given>...>()) {
      return {*this, SpawnAs(typename A::Types(), std::forward<Given>(given)...)};
    } else {
      return {*this, EntityID()};
    }
  }

  template <class A, class... Given>
  std::vector<EntityID> AddMany(std::size_t count, const Given&... given) {
    if constexpr (Check<A, Given...>()) {
      return SpawnManyAs(typename A::Types(), count, given...);
    } else {
      return {};
    }
  }

  /// False if the entity was already dead.
  TUMBLER_INLINE bool Remove(EntityID entity) { return Base::DestroyEntity(entity); }

  /// Calls fn(entity&) for each entity of one archetype, in slot order, under the rules of any loop.
  template <class A, class Fn>
  void Run(Fn fn) {
    if constexpr (Check<A>()) RunOver<A>(*this, std::move(fn));
  }
  template <class A, class Fn>
  void Run(Fn fn) const {
    if constexpr (Check<A>()) RunOver<A>(*this, std::move(fn));
  }

  /// The same for every entity, an archetype at a time in the order listed.
  template <int&... NoArchetype, class Fn>
  void Run(Fn fn) {
    RunOver<As...>(*this, std::move(fn));
  }
  template <int&... NoArchetype, class Fn>
  void Run(Fn fn) const {
    RunOver<As...>(*this, std::move(fn));
  }

  using Base::Clear;
  using Base::Compact;
  using Base::ExpireEvents;
  using Base::GetComponent;
  using Base::GetEntitiesWith;
  using Base::GetEntityCount;
  using Base::HasComponent;
  using Base::IsAlive;
  using Base::OnAdd;
  using Base::OnPatch;
  using Base::OnRemove;
  using Base::Patch;
  using Base::ReadEvents;
  using Base::RemoveObserver;
  using Base::Send;
  using Base::Subscribe;
  using Base::TryGetComponent;

 private:
  friend Base;
  template <class, class, class>
  friend class TypedEntity;

  /// What tells an archetype's entities from those of larger ones: the components only those have.
  template <class A, class... Ts>
  static auto Lacking(detail::TypeList<Ts...>) -> detail::Concat<detail::ListIf<!A::template Has<Ts>, Ts>...>;
  template <class A>
  using Excluded = decltype(Lacking<A>(
      detail::Concat<
          std::conditional_t<A::template kIsWithin<As>, typename As::Types, detail::TypeList<>>...>()));

  template <class A, class... Given>
  static constexpr bool Check() {
    constexpr bool kIsListed = detail::kTimesListed<A, As...> != 0;
    constexpr bool kFits = (decltype(A::template Has<Given>)::value && ...) && detail::kAllDistinct<Given...>;
    static_assert(kIsListed, "tumbler: this archetype is not in the ArchetypeWorld's list");
    static_assert(!kIsListed || kFits,
                  "tumbler: each component given must be in the archetype, and given once");
    return kIsListed && kFits;
  }

  const detail::Store& GetStore() const { return StoreOf(static_cast<const Base&>(*this)); }
  detail::Revision GetRevision() const { return GetStore().GetRevision(); }

  /// The T among `given`, or a new one.
  template <class T, class... Given>
  TUMBLER_INLINE static decltype(auto) Pick([[maybe_unused]] Given&&... given) {
    constexpr std::size_t kIndex = detail::kIndexOf<T, std::remove_cvref_t<Given>...>;
    if constexpr (kIndex < sizeof...(Given)) {
      return std::get<kIndex>(std::forward_as_tuple(std::forward<Given>(given)...));
    } else {
      return T();
    }
  }

  template <class T, class... Given>
  detail::Part PickPart([[maybe_unused]] Given&&... given) {
    detail::Pool* pool = &Directory::template Get<T>(StoreOf(static_cast<Base&>(*this)));
    if constexpr (detail::kCountOf<T, std::remove_cvref_t<Given>...> != 0) {
      auto&& component = Pick<T>(std::forward<Given>(given)...);
      return detail::PartFrom<decltype(component)>(pool, component);
    } else {
      return {pool, [](void* at, const void*) { detail::Construct<T>(at); }, nullptr};
    }
  }

  template <class... Ts, class... Given>
  TUMBLER_INLINE EntityID SpawnAs(detail::TypeList<Ts...>, Given&&... given) {
    // NOLINTBEGIN(bugprone-use-after-move): each pick takes a different one of the arguments.
    if constexpr ((std::is_move_constructible_v<Ts> && ...)) {
      return Base::Spawn(Pick<Ts>(std::forward<Given>(given)...)...);
    } else {
      detail::Store& store = StoreOf(static_cast<Base&>(*this));
      const detail::Part parts[] = {PickPart<Ts>(std::forward<Given>(given)...)...};
      const EntityID entity = store.Assemble(store.GetSet(parts), parts);
      store.Announce(entity);
      return entity;
    }
    // NOLINTEND(bugprone-use-after-move)
  }

  template <class... Ts, class... Given>
  std::vector<EntityID> SpawnManyAs(detail::TypeList<Ts...>, std::size_t count, const Given&... given) {
    return Base::SpawnMany(count, Pick<Ts>(given...)...);
  }

  template <class... Chosen, class Self, class Fn>
  static void RunOver(Self& self, Fn fn) {
    constexpr bool kFits = (std::is_invocable_v<Fn&, TypedEntity<Self, Chosen>&> && ...);
    static_assert(kFits, "tumbler: Run needs a function that takes the entity, such as [](auto& entity) {}");
    if constexpr (kFits) {
      const detail::OpenLoop loop(&self.GetStore());
      [[maybe_unused]] const detail::BirthLog::Stamp start = self.GetStore().GetBirths().GetLatest();
      (RunOne<Chosen>(self, start, fn, typename Chosen::Types()), ...);
    }
  }

  template <class A, class Self, class Fn, class... Ts>
  TUMBLER_INLINE static void RunOne(Self& self, detail::BirthLog::Stamp start, Fn& fn,
                                    detail::TypeList<Ts...>) {
    using Window = detail::Window<Directory, detail::TypeList<Ts...>, Excluded<A>>;
    const detail::Store& store = self.GetStore();
    detail::Walk<Window, Fn>(store, store.GetEntities().GetSlotCount(), start,
                             Caller<A, Self, Fn, Window, Ts...>{self, fn});
  }

  template <class A, class Self, class Fn, class Window, class... Ts>
  struct Caller {
    Self& self;
    detail::CopyOrReference<Fn, std::is_invocable_v<const Fn&, TypedEntity<Self, A>&>> fn;

    TUMBLER_INLINE void operator()([[maybe_unused]] const Window& window, [[maybe_unused]] std::size_t offset,
                                   EntityID id) {
      TypedEntity<Self, A> entity(
          self, id, std::tuple<Ts*...>(&window.template Fetch<detail::kIndexOf<Ts, Ts...>, Ts>(offset)...));
      fn(entity);
    }
  };
};

}  // namespace tumbler
