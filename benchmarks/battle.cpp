// Whole ticks of a battle, beside one a tenth of its size, itself on two threads, and a rewind of it.

#include "../tests/support/battle.hpp"

#include <stdexcept>

#include "harness.hpp"
#include "physics_scene.hpp"

namespace bench {
namespace {

using tumbler::test::Battle;

constexpr int kTicksToEngage = 300;

/// Times are for a tick, whatever the size.
template <std::size_t Divisor, std::size_t Threads>
struct BattleTicks : Trial {
  explicit BattleTicks(const Population& population) : battle(population.size / Divisor, Threads) {
    for (int tick = 0; tick < kTicksToEngage; ++tick) battle.Tick();
  }

  std::size_t Run() override {
    for (std::size_t tick = 0; tick < kBattleTicksARun * Divisor; ++tick) battle.Tick();
    return kBattleTicksARun * Divisor;
  }

  /// Battles of two sizes end differently, so this only makes sure that each was fought.
  std::uint64_t Checksum() override {
    if (battle.GetTally().deaths == 0) throw std::runtime_error("nobody died in the battle");
    return 0;
  }

  Battle battle;
};

/// As a rollback does it: a snapshot after each tick, and a restore of the one before.
struct BattleRewind : BattleTicks<1, 1> {
  using BattleTicks::BattleTicks;

  void Reset() override {
    battle.ForgetFuture();
    battle.Tick();
    battle.GetState().TakeSnapshot(before);
    battle.Tick();
  }

  std::size_t Run() override {
    battle.GetState().TakeSnapshot(after);
    battle.Restore(before);
    return 1;
  }

  tumbler::Snapshot before;
  tumbler::Snapshot after;
};

}  // namespace

void EnterBattle(Suite& suite) {
  suite.Time<BattleTicks<1, 1>>("battle", "one-thread");
  suite.Time<BattleTicks<10, 1>>("battle", "tenth-size");
  suite.Time<BattleTicks<1, 2>>("battle", "two-threads");
  suite.Time<BattleRewind>("battle", "rewind");
}

}  // namespace bench
