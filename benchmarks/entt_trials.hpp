#pragma once

// EnTT at its fastest: storage references are fetched once, and `Owning` chooses groups over views.

#include <entt/entity/registry.hpp>
#include <optional>
#include <utility>

#include "components.hpp"
#include "harness.hpp"

namespace bench::peer {

template <class T>
std::uint64_t Sum(entt::registry& registry) {
  std::uint64_t sum = 0;
  for (const T& value : registry.storage<T>()) sum += Digest(value);
  return sum;
}

template <bool Owning, class... Ts>
auto Query(entt::registry& registry) {
  if constexpr (Owning) {
    return registry.group<Ts...>();
  } else {
    return registry.view<Ts...>();
  }
}

template <bool Owning>
struct Movers : Trial {
  explicit Movers(const Population& given) : population(given) {
    ids.resize(population.size);
    Renew();
    Fill();
  }
  std::uint64_t Checksum() override { return Sum<Position>(*registry); }

  void Renew() { static_cast<void>(Query<Owning, Position, Velocity>(registry.emplace())); }

  void Fill() {
    auto& positions = registry->storage<Position>();
    auto& velocities = registry->storage<Velocity>();
    for (std::size_t i = 0; i < population.size; ++i) {
      const entt::entity entity = ids[i] = registry->create();
      positions.emplace(entity, ValueFor<Position>(i));
      velocities.emplace(entity, ValueFor<Velocity>(i));
    }
  }

  void Shuffle() {
    const std::vector<entt::entity> ordered = ids;
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = ordered[population.shuffled[i]];
  }

  const Population& population;
  std::optional<entt::registry> registry;
  std::vector<entt::entity> ids;
};

template <bool Owning>
struct Spawn : Movers<Owning> {
  using Movers<Owning>::Movers;
  void Reset() override { this->Renew(); }
  std::size_t Run() override {
    this->Fill();
    return this->ids.size();
  }
};

template <bool Owning>
struct SpawnMany : Spawn<Owning> {
  using Spawn<Owning>::Spawn;
  std::size_t Run() override {
    auto& all = this->ids;
    this->registry->create(all.begin(), all.end());
    this->registry->template storage<Position>().insert(all.begin(), all.end(), ValueFor<Position>(1));
    this->registry->template storage<Velocity>().insert(all.begin(), all.end(), ValueFor<Velocity>(1));
    return all.size();
  }
};

template <bool Owning>
struct Destroy : Movers<Owning> {
  using Movers<Owning>::Movers;
  void Reset() override {
    this->Renew();
    this->Fill();
    this->Shuffle();
  }
  std::size_t Run() override {
    for (const entt::entity entity : this->ids) this->registry->destroy(entity);
    return this->ids.size();
  }
};

template <bool Owning>
struct AddRemove : Movers<Owning> {
  explicit AddRemove(const Population& given) : Movers<Owning>(given) {
    Give<Thrust, Health, Damage, Life, Sprite, Extra>();
  }
  template <class... Ts>
  void Give() {
    (this->registry->insert(this->ids.begin(), this->ids.end(), Ts{}), ...);
  }
  std::size_t Run() override {
    auto& shields = this->registry->template storage<Shield>();
    for (const entt::entity entity : this->ids) shields.emplace(entity, 1.0f, 2.0f, 3.0f);
    for (const entt::entity entity : this->ids) removed += shields.remove(entity) ? 1U : 0U;
    return this->ids.size();
  }
  std::uint64_t Checksum() override { return removed; }

  std::uint64_t removed = 0;
};

template <bool Owning>
struct Get : Movers<Owning> {
  explicit Get(const Population& given) : Movers<Owning>(given) { this->Shuffle(); }
  std::size_t Run() override {
    const auto& positions = this->registry->template storage<Position>();
    std::uint64_t total = 0;
    for (const entt::entity entity : this->ids) total += Digest(positions.get(entity));
    sum += total;
    return this->ids.size();
  }
  std::uint64_t Checksum() override { return sum; }

  std::uint64_t sum = 0;
};

template <bool Owning>
struct Loop : Movers<Owning> {
  using Movers<Owning>::Movers;
  std::size_t Run() override {
    Query<Owning, Position, Velocity>(*this->registry).each([](Position& p, const Velocity& v) {
      Integrate(p, v);
    });
    return this->ids.size();
  }
};

template <bool Owning>
struct RangeFor : Movers<Owning> {
  using Movers<Owning>::Movers;
  std::size_t Run() override {
    for (auto [entity, p, v] : Query<Owning, Position, Velocity>(*this->registry).each()) Integrate(p, v);
    return this->ids.size();
  }
};

template <bool Owning>
struct Sets : Trial {
  explicit Sets(const Population& population) {
    static_cast<void>(Query<Owning, Position, Velocity, Thrust>(registry));
    for (std::size_t i = 0; i < population.size; ++i) {
      Make(i, population.dice[i], std::make_index_sequence<kOptionCount>());
      matches += population.dice[i] % 4 == 3 ? 1U : 0U;
    }
  }
  template <std::size_t... Is>
  void Make(std::size_t index, unsigned dice, std::index_sequence<Is...>) {
    const entt::entity entity = registry.create();
    registry.emplace<Position>(entity, ValueFor<Position>(index));
    (((dice >> Is & 1) != 0
          ? static_cast<void>(registry.emplace<Option<Is>>(entity, ValueFor<Option<Is>>(index)))
          : void()),
     ...);
  }
  std::size_t Run() override {
    Query<Owning, Position, Velocity, Thrust>(registry).each(
        [](Position& p, const Velocity& v, const Thrust& t) { Propel(p, v, t); });
    return matches;
  }
  std::uint64_t Checksum() override {
    std::uint64_t sum = 0;
    for (auto [entity, p, v, t] : registry.view<Position, Velocity, Thrust>().each()) sum += Digest(p);
    return sum;
  }

  entt::registry registry;
  std::size_t matches = 0;
};

/// A type can have one owning group, so two of the groups own only a part of what they read.
template <bool Owning>
struct SevenSystems : Trial {
  explicit SevenSystems(const Population& population) : size(population.size) {
    Run();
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
    const entt::entity entity = registry.create();
    (registry.emplace<Ts>(entity, ValueFor<Ts>(index)), ...);
  }
  template <class Owned, class Read>
  auto Partial() {
    if constexpr (Owning) {
      return registry.group<Owned>(entt::get<Read>);
    } else {
      return registry.view<Owned, Read>();
    }
  }
  std::size_t Run() final {
    Partial<Thrust, Velocity>().each([](const Thrust& t, Velocity& v) { Integrate(v, t); });
    registry.view<Velocity>().each([](Velocity& v) { Decay(v); });
    Query<Owning, Position, Velocity>(registry).each([](Position& p, const Velocity& v) { Integrate(p, v); });
    Query<Owning, Health, Damage>(registry).each([](Health& h, const Damage& d) { Integrate(h, d); });
    registry.view<Health>().each([](Health& h) { Decay(h); });
    registry.view<Life>().each([](Life& l) { Decay(l); });
    Partial<Sprite, Position>().each([](Sprite& s, const Position& p) { Integrate(s, p); });
    return size;
  }
  std::uint64_t Checksum() override {
    return Sum<Sprite>(registry) + Sum<Health>(registry) + Sum<Life>(registry);
  }

  entt::registry registry;
  std::size_t size;
};

template <bool Owning>
void Enter(Suite& suite, const std::string& name) {
  suite.Time<Spawn<Owning>>("spawn", name);
  suite.Time<SpawnMany<Owning>>("spawn-many", name);
  suite.Time<Destroy<Owning>>("destroy", name);
  suite.Time<AddRemove<Owning>>("add-remove", name);
  suite.Time<Get<Owning>>("get", name);
  suite.Time<Loop<Owning>>("loop", name);
  suite.Time<RangeFor<Owning>>("loop-range-for", name);
  suite.Time<Sets<Owning>>("sets-spawned", name);
  suite.Time<Sets<Owning>>("sets-piecemeal", name);
  suite.Time<SevenSystems<Owning>>("seven-systems", name);
  suite.Weigh("bytes", name, [](const Population& population) {
    auto movers = std::make_shared<Loop<Owning>>(population);
    movers->ids = std::vector<entt::entity>();
    return movers;
  });
}

}  // namespace bench::peer
