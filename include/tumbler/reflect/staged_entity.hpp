#pragma once

#include <tumbler/ecs/any_value.hpp>
#include <tumbler/ecs/entity_id.hpp>

#include <utility>
#include <vector>

namespace tumbler {

/// An entity that has been read from a scene but is not yet in a world.
class StagedEntity {
 public:
  explicit StagedEntity(EntityID id) : m_id(id) {}

  /// A stand-in. Stored in a field that the Schema describes, it becomes the real id when the entity spawns.
  [[nodiscard]] EntityID GetID() const { return m_id; }

  template <class T>
  [[nodiscard]] T* TryGet() {
    return static_cast<T*>(TryGet(TypeOf<T>()));
  }

  template <class T>
  [[nodiscard]] const T* TryGet() const {
    return static_cast<const T*>(TryGet(TypeOf<T>()));
  }

  /// Adds or replaces. Pointers to the other components stay good.
  template <class T>
  T& Set(T value) {
    return *static_cast<T*>(SetValue(AnyValue::Make<T>(std::move(value))));
  }

  template <class T>
  T& GetOrAdd() {
    T* existing = TryGet<T>();
    return existing != nullptr ? *existing : *static_cast<T*>(SetValue(AnyValue::Make<T>()));
  }

  [[nodiscard]] void* TryGet(const TypeInfo& type);
  [[nodiscard]] const void* TryGet(const TypeInfo& type) const;
  void* SetValue(AnyValue value);
  bool Remove(const TypeInfo& type);
  [[nodiscard]] std::vector<AnyValue>& GetValues() { return m_values; }
  [[nodiscard]] const std::vector<AnyValue>& GetValues() const { return m_values; }

 private:
  EntityID m_id;
  std::vector<AnyValue> m_values;
};

}  // namespace tumbler
