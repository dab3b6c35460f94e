#pragma once

#include <utility>

#include <tumbler/ecs/any_value.hpp>

namespace tumbler {

/// The base of a struct that holds one value of an open set of types, or none. Schema::AddAlternative gives
/// each type its key in files. `Behavior::Of<T>()` makes the table of what can be done with a T.
template <class Behavior>
class OneOf {
 public:
  template <class T>
  T& Emplace(T value = {}) {
    static constexpr Behavior kBehavior = Behavior::template Of<T>();
    m_value = AnyValue::Make<T>(std::move(value));
    m_behavior = &kBehavior;
    return *static_cast<T*>(m_value.GetData());
  }

  void Reset() {
    m_value = {};
    m_behavior = nullptr;
  }

  /// Null if it holds something else.
  template <class T>
  [[nodiscard]] T* TryGet() {
    return m_value.TryGet<T>();
  }
  template <class T>
  [[nodiscard]] const T* TryGet() const {
    return m_value.TryGet<T>();
  }

  /// Null if it holds nothing.
  [[nodiscard]] const Behavior* GetBehavior() const { return m_value.HasValue() ? m_behavior : nullptr; }
  [[nodiscard]] const void* GetData() const { return m_value.GetData(); }

 private:
  AnyValue m_value;
  const Behavior* m_behavior = nullptr;
};

}  // namespace tumbler
