#pragma once

// What a function system may take, besides components, EntityID, Without, EventReader, Changes and Commands.

#include <type_traits>
#include <utility>
#include <vector>

#include "tumbler/ecs/world.hpp"

namespace tumbler {

/// The length of the step. Use it as a float.
struct DeltaTime {
  float seconds = 0.0f;

  constexpr operator float() const { return seconds; }
};

namespace detail {
template <class V>
concept Scalable =
    std::is_class_v<V> && !std::is_same_v<V, DeltaTime> && requires(const V& value) { value * 1.0f; };
}  // namespace detail

/// For vector types whose own operators are templates, which would not convert a DeltaTime.
template <detail::Scalable V>
constexpr auto operator*(const V& value, DeltaTime step) {
  return value * step.seconds;
}
template <detail::Scalable V>
constexpr auto operator*(DeltaTime step, const V& value) {
  return value * step.seconds;
}

/// A resource: `Res<T>` to write it, `Res<const T>` to read it.
template <class T>
class Res {
 public:
  explicit Res(T& resource) : m_resource(&resource) {}

  T& operator*() const { return *m_resource; }
  T* operator->() const { return m_resource; }

 private:
  T* m_resource;
};

/// Any entity's T: `Lookup<const T>` to read it, `Lookup<T>` to write it.
template <class T>
class Lookup {
 public:
  explicit Lookup(std::conditional_t<std::is_const_v<T>, const World, World>& world) : m_world(&world) {}

  /// Throws Error if the component is absent or the entity dead.
  T& Get(EntityID entity) const { return m_world->template GetComponent<T>(entity); }
  [[nodiscard]] T* TryGet(EntityID entity) const { return m_world->template TryGetComponent<T>(entity); }
  [[nodiscard]] bool Has(EntityID entity) const { return m_world->template HasComponent<T>(entity); }

 private:
  std::conditional_t<std::is_const_v<T>, const World, World>* m_world;
};

/// Sends events. They reach the world when the system ends, in the order of the entities that sent them.
template <class E>
class EventWriter {
 public:
  explicit EventWriter(std::vector<E>& outbox) : m_outbox(&outbox) {}

  void Send(E event) const { m_outbox->push_back(std::move(event)); }

 private:
  std::vector<E>* m_outbox;
};

}  // namespace tumbler
