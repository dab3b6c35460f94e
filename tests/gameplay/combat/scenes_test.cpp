#include <tumbler/gameplay/ability_system.hpp>
#include <tumbler/gameplay/destruction.hpp>
#include <tumbler/gameplay/explosion.hpp>
#include <tumbler/gameplay/projectile.hpp>

#include "battlefield.hpp"
#include "support/determinism.hpp"

namespace tumbler::test {
namespace {

constexpr int kCombatTicks = 420;
constexpr const char* kFiringRange = TUMBLER_SOURCE_DIR "/tests/gameplay/combat/scenes/firing_range.json";
constexpr const char* kSkirmish = TUMBLER_SOURCE_DIR "/tests/gameplay/combat/scenes/skirmish.json";

using CombatScenes = Battlefield;

TEST_F(CombatScenes, FiringRangeBreaksEverythingAndItsDumpLoadsBack) {
  game.LoadScene(kFiringRange);
  Take<Explosion>();
  Take<DamageStageChanged>();
  Tick(kCombatTicks / 3);
  const std::string dump = DumpSceneText(world, game.GetSchema());
  Game copy;
  EXPECT_EQ(LoadSceneText(copy.GetWorld(), copy.GetSchema(), dump).size(), world.GetEntityCount());
  Tick(kCombatTicks - kCombatTicks / 3);
  EXPECT_EQ(Count<DestructibleComponent>(), 0U);
  EXPECT_FALSE(Take<Explosion>().empty());
  EXPECT_FALSE(Take<DamageStageChanged>().empty());
}

TEST_F(CombatScenes, SkirmishHasDeathsInterruptionsAndRespawns) {
  game.LoadScene(kSkirmish);
  Take<Death>();
  Take<CastEvent>();
  Tick(kCombatTicks);
  const auto deaths = Take<Death>();
  EXPECT_GE(std::ranges::count(deaths, "Imp", &Death::tag), 3);
  EXPECT_GE(std::ranges::count(deaths, "Mage", &Death::tag), 2);
  EXPECT_GE(std::ranges::count(Take<CastEvent>(), CastEvent::Type::Interrupted, &CastEvent::type), 1);
}

TEST(CombatDeterminism, FiringRange) { EXPECT_TRUE(IsDeterministic(kFiringRange, kCombatTicks)); }
TEST(CombatDeterminism, Skirmish) { EXPECT_TRUE(IsDeterministic(kSkirmish, kCombatTicks)); }

}  // namespace
}  // namespace tumbler::test
