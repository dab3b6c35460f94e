#pragma once

// The loop over three components among 256 random sets.

#include <utility>

#include "tumbler_trials.hpp"

namespace bench::ours {

template <class World>
struct Sets : Trial {
  explicit Sets(const Population& population) {
    for (const unsigned dice : population.dice) matches += dice % 4 == 3 ? 1U : 0U;
  }
  auto GetMatches() { return world.template GetEntitiesWith<Position, const Velocity, const Thrust>(); }
  std::size_t Run() override {
    GetMatches().each([](Position& p, const Velocity& v, const Thrust& t) { Propel(p, v, t); });
    return matches;
  }
  std::uint64_t Checksum() override {
    std::uint64_t sum = 0;
    for (auto [entity, p, v, t] : GetMatches().each()) sum += Digest(p);
    return sum;
  }

  World world;
  std::size_t matches = 0;
};

template <class World>
struct SpawnedSets : Sets<World> {
  explicit SpawnedSets(const Population& population) : Sets<World>(population) {
    for (std::size_t i = 0; i < population.size; ++i) Make<0, Position>(i, population.dice[i]);
  }

  /// Turns the bits from `Next` on into types.
  template <std::size_t Next, class... Ts>
  [[gnu::noinline, gnu::cold]] void Make(std::size_t index, unsigned dice) {
    if constexpr (Next == kOptionCount) {
      this->world.Spawn(ValueFor<Ts>(index)...);
    } else if ((dice >> Next & 1) != 0) {
      Make<Next + 1, Ts..., Option<Next>>(index, dice);
    } else {
      Make<Next + 1, Ts...>(index, dice);
    }
  }
};

template <class World>
struct PiecemealSets : Sets<World> {
  explicit PiecemealSets(const Population& population) : Sets<World>(population) {
    for (std::size_t i = 0; i < population.size; ++i)
      Make(i, population.dice[i], std::make_index_sequence<kOptionCount>());
  }

  template <std::size_t... Is>
  void Make(std::size_t index, unsigned dice, std::index_sequence<Is...>) {
    const EntityID entity = this->world.CreateEntity();
    this->world.AddComponent(entity, ValueFor<Position>(index));
    (((dice >> Is & 1) != 0 ? static_cast<void>(this->world.AddComponent(entity, ValueFor<Option<Is>>(index)))
                            : void()),
     ...);
  }
};

template <class World>
void EnterSets(Suite& suite, const std::string& name) {
  suite.Time<SpawnedSets<World>>("sets-spawned", name);
  suite.Time<PiecemealSets<World>>("sets-piecemeal", name);
}

}  // namespace bench::ours
