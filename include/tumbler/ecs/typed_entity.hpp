#pragma once

#include <tuple>
#include <type_traits>
#include <utility>

#include "tumbler/ecs/archetype.hpp"
#include "tumbler/ecs/detail/store.hpp"

namespace tumbler {

template <class WorldType, class A, class Types = typename A::Types>
class TypedEntity;

/// An entity of an ArchetypeWorld, whose archetype is part of its type. Good for as long as the world stays
/// where it is; using one whose entity has been removed throws Error.
template <class WorldType, class A, class... Ts>
class TypedEntity<WorldType, A, detail::TypeList<Ts...>> {
 public:
  using Archetype = A;

  TypedEntity(WorldType& world, EntityID entity) : m_world(&world), m_entity(entity) {}

  /// From a loop, which has the components at hand.
  TUMBLER_INLINE TypedEntity(WorldType& world, EntityID entity, std::tuple<Ts*...> components)
      : m_world(&world), m_entity(entity), m_components(components), m_knownAt(world.GetRevision()) {}

  EntityID GetID() const { return m_entity; }
  operator EntityID() const { return m_entity; }

  template <class T>
  static constexpr auto Has() {
    return A::template Has<T>;
  }

  template <class T>
  TUMBLER_INLINE auto& Get() const {
    static_assert(Has<T>(), "tumbler: this type is not in the entity's archetype");
    using Result = std::conditional_t<std::is_const_v<WorldType>, const T, T>;
    if constexpr (Has<T>()) {
      if (m_knownAt == m_world->GetRevision())
        return static_cast<Result&>(*std::get<std::remove_const_t<T>*>(m_components));
      return LookUp<T>(*m_world, m_entity);
    } else {
      return Unreachable<Result>();
    }
  }

  /// Null if the archetype has no T: for loops over every archetype.
  template <class T>
  TUMBLER_INLINE auto* TryGet() const {
    if constexpr (Has<T>()) {
      return &Get<T>();
    } else {
      return static_cast<std::conditional_t<std::is_const_v<WorldType>, const T, T>*>(nullptr);
    }
  }

  /// Assigns a T made from constructor or aggregate arguments. OnPatch observers are told.
  template <class T, class... Args>
  TUMBLER_INLINE T& Set(Args&&... args) const {
    static_assert(Has<T>(), "tumbler: this type is not in the entity's archetype");
    if constexpr (Has<T>()) {
      T value = detail::Make<T>(std::forward<Args>(args)...);
      return m_world->template Patch<T>(m_entity, [&](T& component) { component = std::move(value); });
    } else {
      return Unreachable<T>();
    }
  }

 private:
  /// Apart, so that a loop's callback stays small enough to be inlined at -O2.
  template <class T>
  TUMBLER_NOINLINE static auto& LookUp(WorldType& world, EntityID entity) {
    return world.template GetComponent<T>(entity);
  }

  template <class T>
  static T& Unreachable();

  WorldType* m_world;
  EntityID m_entity;
  std::tuple<Ts*...> m_components{};
  detail::Revision m_knownAt{
      ~std::uint64_t{0}};  ///< The pointers are good while the world is at this revision.
};

}  // namespace tumbler
