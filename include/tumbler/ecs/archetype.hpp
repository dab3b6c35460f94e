#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "tumbler/ecs/detail/type_list.hpp"
#include "tumbler/ecs/detail/type_name.hpp"

namespace tumbler {
namespace detail {

template <class... Ts>
struct ComponentSet;

/// Sorts types by name and drops repeats, so that each set of types has one spelling.
template <class List>
struct Canonical;

template <class... Ts>
struct Canonical<TypeList<Ts...>> {
  static constexpr auto kSorted = [] {
    const std::array<std::string_view, sizeof...(Ts)> names{NameIn(SignatureOf<Ts>())...};
    const std::array<std::size_t, sizeof...(Ts)> firstPlaces{kIndexOf<Ts, Ts...>...};
    std::array<std::size_t, sizeof...(Ts)> order{};
    std::size_t count = 0;
    for (std::size_t i = 0; i != names.size(); ++i) {
      if (firstPlaces[i] != i) continue;
      std::size_t at = count++;
      for (; at > 0 && names[i] < names[order[at - 1]]; --at) order[at] = order[at - 1];
      order[at] = i;
    }
    return std::pair(order, count);
  }();

  template <std::size_t... Is>
  static ComponentSet<std::tuple_element_t<kSorted.first[Is], std::tuple<Ts...>>...>* Pick(
      std::index_sequence<Is...>);

  using Type = std::remove_pointer_t<decltype(Pick(std::make_index_sequence<kSorted.second>()))>;
};

template <class... Ts>
struct ComponentSet {
  using Types = TypeList<Ts...>;

  template <class... Us>
  using With = typename Canonical<TypeList<Ts..., Us...>>::Type;

  template <class... Us>
  struct Removing {
    using Type = typename Canonical<Concat<ListIf<kCountOf<Ts, Us...> == 0, Ts>...>>::Type;
  };
  template <class... Us>
  using Without = typename Removing<Us...>::Type;

  template <class T>
  static constexpr std::bool_constant<kCountOf<std::remove_const_t<T>, Ts...> != 0>
      Has{};  // NOLINT(*-naming)

  template <class Other>
  static constexpr bool kIsWithin = (decltype(Other::template Has<Ts>)::value && ...);
};

}  // namespace detail

/// A set of component types: the same type in whatever order they are written.
/// `A::With<T>` and `A::Without<T>` are archetypes too, and `A::Has<T>` is a constant.
template <class... Ts>
using Archetype = typename detail::Canonical<detail::TypeList<Ts...>>::Type;

}  // namespace tumbler
