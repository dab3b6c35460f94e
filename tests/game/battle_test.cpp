#include "support/battle.hpp"

#include <gtest/gtest.h>

#include <tumbler/state/rollback_check.hpp>

namespace tumbler::test {
namespace {

/// Enough that looking, walking and each stage of the shots are split among threads.
constexpr std::size_t kAgentsToSplit = 300;

void ExpectSameAsOnOneThread(Battle& shared) {
  Battle alone(kAgentsToSplit, 1, Battle::Fallen::Replaced);
  for (int tick = 0; tick < 90; ++tick) {
    alone.Tick();
    shared.Tick();
    ASSERT_EQ(shared.GetStateHash(), alone.GetStateHash()) << "tick " << tick;
  }
  EXPECT_GT(alone.GetTally().deaths, 0U);
  EXPECT_EQ(alone.GetWorld().GetEntitiesWith<ProjectileComponent>().Count(),
            kAgentsToSplit * Battle::kShotsAnAgent);
}

TEST(Battle, IsTheSameAtEveryTickOnAnyNumberOfThreads) {
  Battle battle(kAgentsToSplit, 5, Battle::Fallen::Replaced);
  ExpectSameAsOnOneThread(battle);
}

/// This one suits the thread sanitizer, which cannot see how Jolt's threads wait for one another.
TEST(Battle, IsTheSameWithAllButPhysicsShared) {
  Battle battle(kAgentsToSplit, 3, Battle::Fallen::Replaced);
  battle.GetSystems().GetSystem("PhysicsUpdateSystem")->SetExecutor(nullptr);
  ExpectSameAsOnOneThread(battle);
}

TEST(Battle, Rewinds) {
  Battle battle(20, 1, Battle::Fallen::Replaced);
  const RollbackCheck check(battle.GetState());
  for (int tick = 0; tick < 200; ++tick) battle.Tick();
  EXPECT_GT(check.GetResimulatedTickCount(), 0U);
  EXPECT_GT(battle.GetTally().deaths, 0U);
}

}  // namespace
}  // namespace tumbler::test
