#pragma once

#include <utility>

#include "components.hpp"
#include "harness.hpp"

namespace bench {

/// A small game's world. `Game` has `Make<Ts...>(index)`, `Each<Ts...>(fn)` and a default constructor.
/// A run is one loop over everything that moves, and one over each of eight types that few entities have.
template <class Game>
struct SmallGame : Trial {
  explicit SmallGame(const Population& population) : size(population.size) {
    for (std::size_t i = 0; i < size; ++i) {
      MakeOneOf(i, static_cast<int>(population.shuffled[i] % kGameSets),
                std::make_integer_sequence<int, kGameSets>());
    }
  }

  template <int... Sets>
  void MakeOneOf(std::size_t index, int set, std::integer_sequence<int, Sets...>) {
    ((set == Sets ? Make<Sets>(index, std::make_integer_sequence<int, kGameExtras>()) : void()), ...);
  }

  template <int Set, int... Is>
  void Make(std::size_t index, std::integer_sequence<int, Is...>) {
    game.template Make<Position, Velocity, GameExtra<Set, Is>...>(index);
  }

  template <class... Rates>
  void Move() {
    (game.template Each<Position, Rates>([](Position& p, const Rates& rate) { Integrate(p, rate); }), ...);
  }

  std::size_t Run() override {
    Move<Velocity, Triple<2>, Triple<9>, Triple<16>, Triple<23>, Triple<30>, Triple<37>, Triple<44>,
         Triple<51>>();
    return size;
  }

  std::uint64_t Checksum() override {
    std::uint64_t sum = 0;
    game.template Each<Position>([&](const Position& p) { sum += Digest(p); });
    return sum;
  }

  Game game;
  std::size_t size;
};

template <class Game>
void EnterSmallGame(Suite& suite, const std::string& name) {
  suite.Time<SmallGame<Game>>("game-loop", name);
  suite.Weigh("game-resident", name,
              [](const Population& population) { return std::make_shared<SmallGame<Game>>(population); });
}

}  // namespace bench
