#pragma once

// A directory says how a world gets from a component type to its pool.

#include <type_traits>

#include "tumbler/ecs/detail/store.hpp"
#include "tumbler/ecs/detail/type_list.hpp"

namespace tumbler::detail {

/// Any type, looked up at run time.
struct OpenDirectory {
  template <class T>
  TUMBLER_INLINE static Pool* Find(const Store& store) {
    return store.FindPool(TypeOf<T>());
  }

  template <class T>
  static Pool& Get(Store& store) {
    return store.GetPool(TypeOf<T>());
  }
};

/// The listed types only. Their pools are made in list order, so a type's place in the list is its index.
template <class... Ts>
struct ClosedDirectory {
  template <class T>
  TUMBLER_INLINE static Pool* Find(const Store& store) {
    constexpr std::size_t kIndex = IndexOf<std::remove_cv_t<T>>();
    return kIndex < store.GetPools().size() ? store.GetPools()[kIndex].Get() : nullptr;
  }

  template <class T>
  static Pool& Get(Store& store) {
    if (store.GetPools().size() != sizeof...(Ts)) (store.GetPool(TypeOf<Ts>()), ...);
    return *store.GetPools()[IndexOf<std::remove_cv_t<T>>()];
  }

 private:
  template <class T>
  static constexpr std::size_t IndexOf() {
    static_assert(kCountOf<T, Ts...> != 0, "tumbler: this type is not in the world's list of components");
    return kIndexOf<T, Ts...>;
  }
};

}  // namespace tumbler::detail
