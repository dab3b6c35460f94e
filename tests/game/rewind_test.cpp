#include <gtest/gtest.h>

#include <tumbler/game.hpp>

#include "support/temp_folder.hpp"

namespace tumbler::test {
namespace {

void TickTimes(Game& game, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) game.Tick();
}

TEST(Game, RewindsOverStreamingOriginShiftsAndInput) {
  Game game;
  game.LoadScene(TUMBLER_SOURCE_DIR "/examples/journey/journey.json");
  game.GetSystems().AddSystem("Drive", [](SplineFollowerComponent& train, Res<const Input> input) {
    train.speed += input->Player(0).Axis("Throttle");
  });
  const Snapshot start = game.TakeSnapshot();
  game.GetLocalInput().Press(Control::W);
  TickTimes(game, 100);
  EXPECT_TRUE(FindByName(game.GetWorld(), "Platform"));
  game.GetLocalInput().Release(Control::W);
  TickTimes(game, 200);
  EXPECT_FALSE(FindByName(game.GetWorld(), "Platform"));
  EXPECT_GT(game.GetWorld().GetResource<WorldOrigin>().totalOffset.x, 500);
  const std::uint64_t hash = game.GetStateHash();

  game.Restore(start);
  EXPECT_TRUE(game.IsResimulating());
  TickTimes(game, 300);
  EXPECT_EQ(game.GetStateHash(), hash);
}

TEST(Game, ChainOfAHundredThousandSavesLoadsAndDies) {
  Game game;
  const std::vector<EntityID> chain = game.GetWorld().SpawnMany(100'000, Transform{});
  for (std::size_t i = 1; i < chain.size(); ++i) Attach(game.GetWorld(), chain[i], chain[i - 1], {{1, 0, 0}});
  const TempFolder folder;
  game.Save(folder / "chain.save");
  const std::uint64_t hash = game.GetStateHash();
  game.Load(folder / "chain.save");
  EXPECT_EQ(game.GetStateHash(), hash);
  EXPECT_EQ(game.GetWorld().GetComponent<Transform>(chain.back()).position.x, 99'999);
  game.GetWorld().DestroyEntity(chain[0]);
  EXPECT_EQ(game.GetWorld().GetEntityCount(), 0U);
}

}  // namespace
}  // namespace tumbler::test
