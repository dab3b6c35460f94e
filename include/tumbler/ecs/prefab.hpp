#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "tumbler/ecs/any_value.hpp"
#include "tumbler/ecs/entity_id.hpp"

namespace tumbler {

/// Entities that are not in a world yet, numbered from 0. Entity 0 is the root.
class Prefab {
 public:
  /// Runs on each new copy of a component, before any observer, to point its references at the entities of
  /// the same instance.
  using Link = std::function<void(void* component, std::span<const EntityID> instance)>;

  struct Component {
    AnyValue value;
    Link link;
  };

  /// A prefab of one entity.
  template <class... Ts>
  static Prefab Of(Ts&&... components) {
    Prefab prefab;
    prefab.AddEntity(std::forward<Ts>(components)...);
    return prefab;
  }

  /// Returns the new entity's number.
  template <class... Ts>
  std::size_t AddEntity(Ts&&... components) {
    m_entities.emplace_back();
    const std::size_t entity = m_entities.size() - 1;
    (Set(entity, AnyValue::Make<std::remove_cvref_t<Ts>>(std::forward<Ts>(components))), ...);
    return entity;
  }

  /// Adds a component, or replaces the one of its type.
  void Set(std::size_t entity, AnyValue value, Link link = {}) {
    if (!value.HasValue()) detail::Fail({"Prefab::Set: the value is empty"});
    if (Component* component = Find(entity, value.GetType())) {
      *component = {std::move(value), std::move(link)};
    } else {
      m_entities[entity].push_back({std::move(value), std::move(link)});
    }
  }

  /// In each instance, makes a field of one entity's component refer to another entity of that instance.
  template <class T>
  void Refer(std::size_t entity, EntityID T::* field, std::size_t target) {
    Require(target);
    Component* component = Find(entity, TypeOf<T>());
    if (component == nullptr) {
      detail::Fail({"Prefab::Refer: entity ", std::to_string(entity), " has no ", TypeOf<T>().name});
    }
    component->link = [field, target, earlier = component->link](void* data,
                                                                 std::span<const EntityID> instance) {
      if (earlier) earlier(data, instance);
      static_cast<T*>(data)->*field = instance[target];
    };
  }

  /// Null if the entity has no component of that type.
  Component* Find(std::size_t entity, const TypeInfo& type) {
    Require(entity);
    for (Component& component : m_entities[entity]) {
      if (component.value.GetType() == type) return &component;
    }
    return nullptr;
  }

  std::size_t GetEntityCount() const { return m_entities.size(); }

  std::span<const Component> GetComponents(std::size_t entity) const {
    Require(entity);
    return m_entities[entity];
  }

 private:
  void Require(std::size_t entity) const {
    if (entity >= m_entities.size()) detail::Fail({"the prefab has no entity ", std::to_string(entity)});
  }

  std::vector<std::vector<Component>> m_entities;
};

}  // namespace tumbler
