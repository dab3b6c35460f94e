#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

#include "tumbler/ecs/detail/config.hpp"
#include "tumbler/ecs/detail/type_name.hpp"
#include "tumbler/ecs/traits.hpp"

namespace tumbler {

/// Where a pool keeps its components.
enum class Storage { Bits, Page, Slab };

/// What a world needs to know of a type to store it. Get one from TypeOf.
struct TypeInfo {
  std::string_view name;  ///< As the compiler spells it: for messages, never for files.
  std::uint64_t hash;     ///< Of the name.
  std::size_t size;
  std::size_t alignment;
  Storage storage;
  bool isTriviallyCopyable;
  void (*copy)(void* to, const void* from);    ///< Null if the type is not cloneable.
  void (*assign)(void* to, const void* from);  ///< Null also if it has no copy assignment.
  void (*destroy)(void* object);               ///< Null if there is nothing to do.
  const void* binary;                          ///< Tells apart the program and its shared libraries.

  /// Within one binary each type has one TypeInfo, so the address decides, even between local types that
  /// print alike. Each shared library may have its own copy, so between binaries the name decides.
  friend bool operator==(const TypeInfo& a, const TypeInfo& b) {
    return &a == &b || (a.hash == b.hash && a.IsTwinOf(b));
  }

  /// Whether `other` describes this type for another binary.
  TUMBLER_PURE TUMBLER_NOINLINE bool IsTwinOf(const TypeInfo& other) const noexcept {
    return binary != other.binary && name == other.name && size == other.size &&
           alignment == other.alignment && storage == other.storage && !detail::IsFileLocalName(name);
  }
};

namespace detail {

TUMBLER_ONE_PER_BINARY inline char thisBinary;  // Only its address is used.

template <class T>
inline constexpr bool kIsTag =
    std::is_empty_v<T> && std::is_trivially_copyable_v<T> && alignof(T) <= kCacheLine;

template <class T>
inline constexpr Storage kStorageOf = kIsTag<T>                ? Storage::Bits
                                      : StoredInPage<T>::value ? Storage::Page
                                                               : Storage::Slab;

template <class T, class... Args>
inline constexpr bool kCanConstruct =
    std::is_constructible_v<T, Args...> || requires { T{std::declval<Args>()...}; };

/// Builds a T from constructor or aggregate arguments.
template <class T, class... Args>
TUMBLER_INLINE void Construct(void* at, Args&&... args) {
  if constexpr (std::is_constructible_v<T, Args...>) {
    ::new (at) T(std::forward<Args>(args)...);
  } else {
    static_assert(kCanConstruct<T, Args...>, "tumbler: the type cannot be made from these arguments");
    if constexpr (kCanConstruct<T, Args...>) ::new (at) T{std::forward<Args>(args)...};
  }
}

/// As Construct, giving a value.
template <class T, class... Args>
TUMBLER_INLINE T Make(Args&&... args) {
  if constexpr (sizeof...(Args) == 1 && std::is_constructible_v<T, Args...> && !std::is_aggregate_v<T>) {
    return static_cast<T>((std::forward<Args>(args), ...));
  } else if constexpr (std::is_constructible_v<T, Args...>) {
    return T(std::forward<Args>(args)...);
  } else {
    return T{std::forward<Args>(args)...};
  }
}

template <class T>
constexpr TypeInfo Describe() {
  static_assert(std::is_object_v<T> && !std::is_array_v<T>,
                "tumbler: a component, resource or event is an object type; wrap a C array in a struct");
  constexpr std::string_view kName = NameIn(SignatureOf<T>());
  TypeInfo info{
      kName,   HashName(kName), sizeof(T), alignof(T), kStorageOf<T>, std::is_trivially_copyable_v<T>,
      nullptr, nullptr,         nullptr,   &thisBinary};
  if constexpr (IsCloneable<T>::value) {
    // An error from here means that T only claims to be copyable: specialise tumbler::IsCloneable<T>.
    info.copy = [](void* to, const void* from) { ::new (to) T(*static_cast<const T*>(from)); };
    if constexpr (IsAssignable<T>::value) {
      // An error from here means that T only claims to be assignable: specialise tumbler::IsAssignable<T>.
      info.assign = [](void* to, const void* from) { *static_cast<T*>(to) = *static_cast<const T*>(from); };
    }
  }
  if constexpr (!std::is_trivially_destructible_v<T>) {
    info.destroy = [](void* object) { static_cast<T*>(object)->~T(); };
  }
  return info;
}

template <class T>
inline constexpr TypeInfo kTypeInfo = Describe<T>();

}  // namespace detail

template <class T>
constexpr const TypeInfo& TypeOf() {
  return detail::kTypeInfo<std::remove_cv_t<T>>;
}

}  // namespace tumbler
