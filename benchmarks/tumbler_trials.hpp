#pragma once

// Tumbler through its public calls. `Api` says how one kind of world spells them.

#include <optional>
#include <tumbler/ecs.hpp>

#include "components.hpp"
#include "harness.hpp"

namespace bench::ours {

using tumbler::EntityID;
using AllTypes = tumbler::Registry<Position, Velocity, Thrust, Health, Damage, Life, Sprite, Extra, Shield>;

/// For World and Registry. Spawn stands for a direct call, which EnTT gets too, so it is always inlined.
template <class W>
struct WorldApi {
  using World = W;

  template <class... Ts>
  [[gnu::always_inline]] static EntityID Spawn(World& world, Ts... components) {
    return world.Spawn(components...);
  }
  static auto SpawnMany(World& world, std::size_t count, Position p, Velocity v) {
    return world.SpawnMany(count, p, v);
  }
  static void Destroy(World& world, EntityID entity) { world.DestroyEntity(entity); }
  static void Move(World& world) {
    world.template GetEntitiesWith<Position, const Velocity>().each(
        [](Position& p, const Velocity& v) { Integrate(p, v); });
  }
};

template <class T, class World>
std::uint64_t Sum(const World& world) {
  std::uint64_t sum = 0;
  world.template GetEntitiesWith<T>().each([&](const T& value) { sum += Digest(value); });
  return sum;
}

template <class Api>
struct Movers : Trial {
  explicit Movers(const Population& given) : population(given), ids(given.size) {
    world.emplace();
    Fill();
  }
  std::uint64_t Checksum() override { return Sum<Position>(*world); }

  void Fill() {
    for (std::size_t i = 0; i < population.size; ++i)
      ids[i] = Api::Spawn(*world, ValueFor<Position>(i), ValueFor<Velocity>(i));
  }

  void Shuffle() {
    const std::vector<EntityID> ordered = ids;
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = ordered[population.shuffled[i]];
  }

  const Population& population;
  std::optional<typename Api::World> world;
  std::vector<EntityID> ids;
};

template <class Api>
struct Spawn : Movers<Api> {
  using Movers<Api>::Movers;
  void Reset() override { this->world.emplace(); }
  std::size_t Run() override {
    this->Fill();
    return this->ids.size();
  }
};

template <class Api>
struct SpawnMany : Spawn<Api> {
  using Spawn<Api>::Spawn;
  std::size_t Run() override {
    this->ids =
        Api::SpawnMany(*this->world, this->population.size, ValueFor<Position>(1), ValueFor<Velocity>(1));
    return this->ids.size();
  }
};

template <class Api>
struct Destroy : Movers<Api> {
  using Movers<Api>::Movers;
  void Reset() override {
    this->world.emplace();
    this->Fill();
    this->Shuffle();
  }
  std::size_t Run() override {
    for (const EntityID entity : this->ids) Api::Destroy(*this->world, entity);
    return this->ids.size();
  }
};

template <class World>
struct AddRemove : Trial {
  explicit AddRemove(const Population& population)
      : ids(world.SpawnMany(population.size, Position{}, Velocity{}, Thrust{}, Health{}, Damage{}, Life{},
                            Sprite{}, Extra{})) {}
  std::size_t Run() override {
    for (const EntityID entity : ids) world.template AddComponent<Shield>(entity, 1.0f, 2.0f, 3.0f);
    for (const EntityID entity : ids) removed += world.template RemoveComponent<Shield>(entity) ? 1U : 0U;
    return ids.size();
  }
  std::uint64_t Checksum() override { return removed; }

  World world;
  std::vector<EntityID> ids;
  std::uint64_t removed = 0;
};

template <class Api>
struct Get : Movers<Api> {
  explicit Get(const Population& given) : Movers<Api>(given) { this->Shuffle(); }
  std::size_t Run() override {
    std::uint64_t total = 0;
    for (const EntityID entity : this->ids)
      total += Digest(this->world->template GetComponent<Position>(entity));
    sum += total;
    return this->ids.size();
  }
  std::uint64_t Checksum() override { return sum; }

  std::uint64_t sum = 0;
};

template <class Api>
struct Loop : Movers<Api> {
  using Movers<Api>::Movers;
  std::size_t Run() override {
    Api::Move(*this->world);
    return this->ids.size();
  }
};

template <class Api>
struct RangeFor : Movers<Api> {
  using Movers<Api>::Movers;
  std::size_t Run() override {
    for (auto [entity, p, v] : this->world->template GetEntitiesWith<Position, const Velocity>().each())
      Integrate(p, v);
    return this->ids.size();
  }
};

template <class Api>
struct SevenSystems : Trial {
  explicit SevenSystems(const Population& population) : size(population.size) {
    for (std::size_t i = 0; i < size; ++i) {
      const unsigned kind = population.dice[i] % kKindCount;
      if (kind == 0) Make<Position, Sprite>(i);
      if (kind == 1) Make<Position, Velocity, Sprite, Health>(i);
      if (kind == 2) Make<Position, Velocity, Thrust, Life>(i);
      if (kind == 3) Make<Position, Velocity, Thrust, Health, Damage, Sprite>(i);
    }
  }
  template <class... Ts>
  void Make(std::size_t index) {
    Api::Spawn(world, ValueFor<Ts>(index)...);
  }
  template <class A, class B>
  void IntegrateAll() {
    world.template GetEntitiesWith<A, const B>().each(
        [](A& value, const B& rate) { Integrate(value, rate); });
  }
  template <class T>
  void DecayAll() {
    world.template GetEntitiesWith<T>().each([](T& value) { Decay(value); });
  }
  std::size_t Run() override {
    IntegrateAll<Velocity, Thrust>();
    DecayAll<Velocity>();
    IntegrateAll<Position, Velocity>();
    IntegrateAll<Health, Damage>();
    DecayAll<Health>();
    DecayAll<Life>();
    IntegrateAll<Sprite, Position>();
    return size;
  }
  std::uint64_t Checksum() override { return Sum<Sprite>(world) + Sum<Health>(world) + Sum<Life>(world); }

  typename Api::World world;
  std::size_t size;
};

/// The workloads that apply to every kind of world.
template <class Api>
void Enter(Suite& suite, const std::string& name) {
  suite.Time<Spawn<Api>>("spawn", name);
  suite.Time<SpawnMany<Api>>("spawn-many", name);
  suite.Time<Destroy<Api>>("destroy", name);
  suite.Time<Get<Api>>("get", name);
  suite.Time<Loop<Api>>("loop", name);
  suite.Time<RangeFor<Api>>("loop-range-for", name);
  suite.Time<SevenSystems<Api>>("seven-systems", name);
  suite.Weigh("bytes", name, [](const Population& population) {
    auto movers = std::make_shared<Loop<Api>>(population);
    movers->ids = std::vector<EntityID>();
    return movers;
  });
}

}  // namespace bench::ours
