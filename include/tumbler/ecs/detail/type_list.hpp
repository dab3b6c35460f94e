#pragma once

#include <cstddef>
#include <type_traits>

namespace tumbler::detail {

template <class... Ts>
struct TypeList {};

template <class... As, class... Bs>
TypeList<As..., Bs...> operator+(TypeList<As...>, TypeList<Bs...>);

template <class... Lists>
using Concat = decltype((TypeList<>{} + ... + Lists{}));

template <bool Keep, class T>
using ListIf = std::conditional_t<Keep, TypeList<T>, TypeList<>>;

template <class T, class... Ts>
inline constexpr std::size_t kCountOf = (std::size_t{0} + ... + std::size_t{std::is_same_v<T, Ts>});

template <class... Ts>
inline constexpr bool kAllDistinct = ((kCountOf<Ts, Ts...> == 1) && ...);

/// The position of the first T among Ts, or their number if it is absent.
template <class T, class... Ts>
inline constexpr std::size_t kIndexOf = [] {
  constexpr bool kMatches[] = {std::is_same_v<T, Ts>..., true};
  std::size_t index = 0;
  while (!kMatches[index]) ++index;
  return index;
}();

}  // namespace tumbler::detail
