#pragma once

#include <tumbler/reflect/shared_list.hpp>
#include <tumbler/reflect/shared_map.hpp>
#include <tumbler/reflect/value_type.hpp>

#include <array>
#include <concepts>
#include <deque>
#include <map>
#include <optional>
#include <type_traits>
#include <unordered_map>
#include <utility>

namespace tumbler::detail {

template <class T, template <class...> class Template>
inline constexpr bool kIsInstanceOf = false;
template <template <class...> class Template, class... Args>
inline constexpr bool kIsInstanceOf<Template<Args...>, Template> = true;

template <class T>
inline constexpr bool kIsStdArray = false;
template <class T, std::size_t N>
inline constexpr bool kIsStdArray<std::array<T, N>> = true;

/// glm's vectors, quaternions and matrices, recognised by shape so that this module does not need glm.
template <class T>
concept MathArray = std::is_trivially_copyable_v<T> && requires(T& value) {
  { T::length() } -> std::integral;
  requires std::is_lvalue_reference_v<decltype(value[0])>;
};

template <class T>
auto& EditItems(T& list) {
  if constexpr (kIsInstanceOf<T, SharedList>) {
    return list.Edit();
  } else {
    return list;
  }
}

template <class T>
constexpr SequenceOps ListOps() {
  return {[](const void* list) { return static_cast<const T*>(list)->size(); },
          [](const void* list) -> const void* { return static_cast<const T*>(list)->data(); },
          [](void* list, std::size_t count) -> void* {
            auto& items = EditItems(*static_cast<T*>(list));
            items.resize(count);
            return items.data();
          }};
}

template <class T>
constexpr SequenceOps OptionalOps() {
  return {[](const void* optional) -> std::size_t { return static_cast<const T*>(optional)->has_value(); },
          [](const void* optional) -> const void* {
            const T& held = *static_cast<const T*>(optional);
            return held ? &*held : nullptr;
          },
          [](void* optional, std::size_t count) -> void* {
            T& held = *static_cast<T*>(optional);
            if (count == 0) {
              held.reset();
              return nullptr;
            }
            if (!held) held = typename T::value_type();
            return &*held;
          }};
}

/// Shows a OneOf as an optional T.
template <class Holder, class T>
constexpr SequenceOps AlternativeOps() {
  return {[](const void* holder) -> std::size_t {
            return static_cast<const Holder*>(holder)->template TryGet<T>() != nullptr;
          },
          [](const void* holder) -> const void* {
            return static_cast<const Holder*>(holder)->template TryGet<T>();
          },
          [](void* at, std::size_t count) -> void* {
            Holder& holder = *static_cast<Holder*>(at);
            T* held = holder.template TryGet<T>();
            if (count != 0) return held != nullptr ? held : &holder.template Emplace<T>();
            if (held != nullptr) holder.Reset();
            return nullptr;
          }};
}

template <class T>
constexpr MapOps StringMapOps() {
  return {[](const void* map, const MapOps::Visitor& visit) {
            for (const auto& [key, element] : *static_cast<const T*>(map)) visit(key, &element);
          },
          [](void* map, const std::string& key) -> void* { return &(*static_cast<T*>(map))[key]; },
          [](void* map) { static_cast<T*>(map)->clear(); }};
}

/// Owns a Schema's nodes and derives them from C++ types. A struct or enum gets its one node when it is
/// first mentioned and registration fills that node in, so the order of registration does not matter.
class TypeTable {
 public:
  ValueType& DescribeIndex(std::shared_ptr<INameTable> names);
  ValueType& DescribeAlternative(const ValueType& held, SequenceOps ops);

  template <class T>
  ValueType& Describe() {
    if constexpr (std::is_same_v<T, bool>) {
      return Add(ValueKind::Bool, sizeof(T));
    } else if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(std::uint64_t)) {
      return Add(std::is_signed_v<T> ? ValueKind::Signed : ValueKind::Unsigned, sizeof(T));
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
      return Add(ValueKind::Float, sizeof(T));
    } else if constexpr (std::is_same_v<T, std::string>) {
      return Add(ValueKind::String, sizeof(T));
    } else if constexpr (std::is_same_v<T, EntityID>) {
      return Add(ValueKind::Entity, sizeof(T));
    } else if constexpr (std::is_bounded_array_v<T>) {
      return AddArray<T, std::remove_extent_t<T>>(std::extent_v<T>);
    } else if constexpr (kIsStdArray<T>) {
      return AddArray<T, typename T::value_type>(std::tuple_size_v<T>);
    } else if constexpr (MathArray<T>) {
      using Element = std::remove_cvref_t<decltype(std::declval<T&>()[0])>;
      return AddArray<T, Element>(static_cast<std::size_t>(T::length()));
    } else if constexpr (kIsInstanceOf<T, std::vector> || kIsInstanceOf<T, SharedList>) {
      static_assert(!std::is_same_v<typename T::value_type, bool>,
                    "A field cannot be std::vector<bool>; use std::vector<std::uint8_t>");
      return AddSequence<T>(ValueKind::List, ListOps<T>());
    } else if constexpr (kIsInstanceOf<T, std::optional>) {
      return AddSequence<T>(ValueKind::Optional, OptionalOps<T>());
    } else if constexpr (kIsInstanceOf<T, std::map> || kIsInstanceOf<T, SharedMap>) {
      static_assert(std::is_same_v<decltype(std::declval<T&>().begin()->first), const std::string>,
                    "A map field needs std::string keys");
      ValueType& type = Add(ValueKind::Map, sizeof(T), &Describe<typename T::mapped_type>());
      type.map = StringMapOps<T>();
      return type;
    } else if constexpr (std::is_enum_v<T>) {
      ValueType& type = FindOrAdd(ValueKind::Enum, sizeof(T), TypeOf<T>());
      if (type.element == nullptr) type.element = &Describe<std::underlying_type_t<T>>();
      return type;
    } else {
      static_assert(std::is_class_v<T>,
                    "A field must be a number, string, EntityID, enum, struct, or a container of those");
      return FindOrAdd(ValueKind::Struct, sizeof(T), TypeOf<T>());
    }
  }

  ValueType& FindOrAdd(ValueKind kind, std::size_t size, const TypeInfo& info);
  [[nodiscard]] ValueType* Find(const TypeInfo& info) const;
  [[nodiscard]] const std::deque<ValueType>& GetNodes() const { return m_nodes; }

 private:
  ValueType& Add(ValueKind kind, std::size_t size, const ValueType* element = nullptr);

  template <class T, class Element>
  ValueType& AddArray(std::size_t count) {
    ValueType& type = Add(ValueKind::Array, sizeof(T), &Describe<Element>());
    type.count = count;
    return type;
  }

  template <class T>
  ValueType& AddSequence(ValueKind kind, SequenceOps ops) {
    ValueType& type = Add(kind, sizeof(T), &Describe<typename T::value_type>());
    type.sequence = ops;
    return type;
  }

  std::deque<ValueType> m_nodes;
  std::unordered_map<const TypeInfo*, ValueType*> m_byInfo;
};

}  // namespace tumbler::detail
