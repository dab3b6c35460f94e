#pragma once

// How a function system supplies each kind of parameter. A Parameter lives as long as its system:
//
//   Prepare   before any system updates
//   Begin     on the manager's thread, before the tasks
//   Bind      at the start of a task; gives the argument, for the kinds that are the same for every entity
//   End       on the manager's thread, after the tasks

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <vector>

#include "tumbler/ecs/changes.hpp"
#include "tumbler/ecs/commands.hpp"
#include "tumbler/ecs/detail/access.hpp"
#include "tumbler/ecs/system_parameters.hpp"

namespace tumbler::detail {

enum class Role { Invalid, Component, Entity, Exclusion, Resource, Lookup, Commands, World, Other };

/// What a task is run with.
struct TaskContext {
  World* world;
  float deltaTime;
  std::size_t task;
  Commands* commands;
};

/// The defaults: a parameter that touches nothing and needs no step.
template <Role ItsRole, Access::Of What = Access::Of::Nothing, class T = void, bool Writes = false>
struct BasicParameter {
  using Type = std::remove_const_t<T>;
  using Terms = TypeList<>;
  using Excluded = TypeList<>;
  static constexpr Role kRole = ItsRole;
  static constexpr bool kWrites = Writes;

  static constexpr Access GetAccess() {
    if constexpr (What == Access::Of::Nothing) {
      return {};
    } else {
      return {What, &TypeOf<T>(), Writes};
    }
  }

  explicit BasicParameter(const ReaderID& /*reader*/) {}
  void Prepare(World& /*world*/) {}
  void Begin(World& /*world*/, std::size_t /*tasks*/, std::string_view /*system*/) {}
  std::nullptr_t Bind(const TaskContext& /*context*/) { return nullptr; }
  void End(World& /*world*/) {}
  void Discard() {}
};

template <class T, class ItsTerm>
struct ComponentParameter : BasicParameter<Role::Component, Access::Of::Component, T, !std::is_const_v<T>> {
  using ComponentParameter::BasicParameter::BasicParameter;
  using Term = ItsTerm;
  using Terms = TypeList<ItsTerm>;
};

/// A component is taken by reference. A copy would lose the writes, and a bare float says nothing of its
/// meaning.
template <class Declared, class T = std::remove_reference_t<Declared>>
using RequiredParameter = std::conditional_t<std::is_lvalue_reference_v<Declared>, ComponentParameter<T, T>,
                                             BasicParameter<Role::Invalid>>;

/// `Declared` is the parameter as written, and `Plain` is that without const or reference.
template <class Declared, class Plain = std::remove_cvref_t<Declared>>
struct Parameter : RequiredParameter<Declared> {
  explicit Parameter(const ReaderID& reader) : RequiredParameter<Declared>(reader) {}
};

template <class T>
struct Parameter<T*, T*> : ComponentParameter<T, Optional<T>> {
  using Parameter::ComponentParameter::ComponentParameter;
};

template <class Declared>
struct Parameter<Declared, EntityID> : BasicParameter<Role::Entity> {
  using BasicParameter::BasicParameter;
};

template <class Declared, class T>
struct Parameter<Declared, Without<T>> : BasicParameter<Role::Exclusion> {
  using BasicParameter::BasicParameter;
  using Excluded = TypeList<T>;
  Without<T> Bind(const TaskContext&) { return {}; }
};

template <class Declared>
struct Parameter<Declared, DeltaTime> : BasicParameter<Role::Other> {
  using BasicParameter::BasicParameter;
  DeltaTime Bind(const TaskContext& context) { return {context.deltaTime}; }
};

template <class Declared>
struct Parameter<Declared, World>
    : BasicParameter<std::is_lvalue_reference_v<Declared> ? Role::World : Role::Invalid> {
  using Parameter::BasicParameter::BasicParameter;
  World& Bind(const TaskContext& context) { return *context.world; }
};

template <class Declared>
struct Parameter<Declared, Commands>
    : BasicParameter<std::is_same_v<Declared, Commands&> ? Role::Commands : Role::Invalid> {
  using Parameter::BasicParameter::BasicParameter;
  Commands& Bind(const TaskContext& context) { return *context.commands; }
};

template <class Declared, class T>
struct Parameter<Declared, Lookup<T>>
    : BasicParameter<Role::Lookup, Access::Of::Component, T, !std::is_const_v<T>> {
  using Parameter::BasicParameter::BasicParameter;
  Lookup<T> Bind(const TaskContext& context) { return Lookup<T>(*context.world); }
};

template <class Declared, class T>
struct Parameter<Declared, Res<T>>
    : BasicParameter<Role::Resource, Access::Of::Resource, T, !std::is_const_v<T>> {
  using Parameter::BasicParameter::BasicParameter;

  void Begin(World& world, std::size_t /*tasks*/, std::string_view system) {
    resource = world.TryGetResource<T>();
    if (resource == nullptr) {
      Fail({"system \"", system, "\" takes Res<", TypeOf<T>().name,
            ">, but the world has none; call SetResource first"});
    }
  }
  Res<T> Bind(const TaskContext&) { return Res<T>(*resource); }

  T* resource = nullptr;
};

template <class Declared, class E>
struct Parameter<Declared, EventReader<E>> : BasicParameter<Role::Other, Access::Of::Event, E> {
  explicit Parameter(const ReaderID& id) : Parameter::BasicParameter(id), reader(id) {}

  void Prepare(World& world) { world.Subscribe<E>(reader); }
  void Begin(World& world, std::size_t /*tasks*/, std::string_view /*system*/) {
    events = world.ReadEvents<E>(reader);
  }
  EventReader<E> Bind(const TaskContext&) { return events; }

  ReaderID reader;
  EventReader<E> events;
};

template <class Declared, class E>
struct Parameter<Declared, EventWriter<E>> : BasicParameter<Role::Other, Access::Of::Event, E, true> {
  using Parameter::BasicParameter::BasicParameter;

  void Begin(World&, std::size_t tasks, std::string_view /*system*/) {
    if (outboxes.size() < tasks) outboxes.resize(tasks);
  }
  EventWriter<E> Bind(const TaskContext& context) { return EventWriter<E>(outboxes[context.task].events); }
  void End(World& world) {
    for (Outbox& outbox : outboxes) {
      for (E& event : outbox.events) world.Send(std::move(event));
    }
  }
  void Discard() {
    for (Outbox& outbox : outboxes) outbox.events.clear();
  }

  struct alignas(kCacheLine) Outbox {
    std::vector<E> events;
  };
  std::vector<Outbox> outboxes;
};

template <class Declared, class T>
struct Parameter<Declared, Changes<T>> : BasicParameter<Role::Other> {
  explicit Parameter(const ReaderID& id) : BasicParameter(id), reader(id) {}

  void Prepare(World& world) { reader.Prepare(world); }
  void Begin(World& world, std::size_t /*tasks*/, std::string_view /*system*/) {
    changes = reader.Read(world);
  }
  Changes<T> Bind(const TaskContext&) { return changes; }

  ChangeReader<T> reader;
  Changes<T> changes;
};

}  // namespace tumbler::detail
