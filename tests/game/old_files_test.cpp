// Files that a released version wrote. They are never written again: every later version must open them.
//
// The journey's replay runs from tick 0 to 300, with Space down for ticks 61 to 70 and S down from tick 201.
// Its save is of tick 124. In modules/, each save and the dump beside it are of tick 90 of one of the tests'
// scenes.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tumbler/game.hpp>

namespace tumbler::test {
namespace {

const std::filesystem::path kFormat1 = TUMBLER_SOURCE_DIR "/tests/fixtures/format-1";

void ExpectVillageAtTick124(World& world) {
  EXPECT_EQ(world.GetEntityCount(), 9U);
  const EntityID train = FindByName(world, "Train");
  EXPECT_NEAR(world.GetComponent<SplineFollowerComponent>(train).distance, 372, 0.01);
  EXPECT_EQ(world.GetComponent<SplineFollowerComponent>(train).loopMode, LoopMode::PingPong);
  EXPECT_EQ(world.GetComponent<Parent>(FindByName(world, "Coach")).entity, train);
  EXPECT_THAT(world.GetComponent<TriggerVolumeComponent>(FindByName(world, "Platform")).inside,
              testing::ElementsAre(train));
  EXPECT_EQ(world.GetComponent<AreaBoundaryComponent>(FindByName(world, "Village site")).scenePath,
            PathToUtf8(std::filesystem::canonical(kFormat1 / "village.json")));
  EXPECT_NEAR(world.GetResource<TimeOfDay>().hour, 23.5167, 0.001);
  EXPECT_EQ(world.GetResource<InputMap>().actions.at(1).bindings.at(0).negative, Control::S);
}

TEST(Format1, SaveOpensWhole) {
  Game game;
  EXPECT_EQ(game.Load(kFormat1 / "journey.save").header.metadata.at("place"), "Village");
  World& world = game.GetWorld();
  EXPECT_EQ(game.GetTickCount(), 124U);
  ExpectVillageAtTick124(world);

  const EventReader<TriggerEvent> pending = world.ReadEvents<TriggerEvent>(ReaderID("Test"));
  ASSERT_EQ(pending.size(), 1U);
  EXPECT_EQ(pending.begin()->name, "Arrived");
  EXPECT_EQ(world.GetComponent<Children>(world.Instantiate("Windmill")).entities.size(), 1U);
  for (int tick = 0; tick < 176; ++tick) game.Tick();
  EXPECT_FALSE(FindByName(world, "Platform"));
}

TEST(Format1, ReplayPlaysWithItsInput) {
  Game game;
  ReplaySystem& replays = game.GetReplays();
  replays.Play(Replay::Load(kFormat1 / "journey.replay"));
  const auto seek = [&](std::uint64_t tick) -> const PlayerInput& {
    replays.Seek(tick);
    return game.GetWorld().GetResource<Input>().Player(0);
  };
  EXPECT_TRUE(seek(61).Pressed("Whistle"));
  EXPECT_TRUE(seek(71).Released("Whistle"));
  seek(124);
  ExpectVillageAtTick124(game.GetWorld());
  EXPECT_EQ(seek(300).Axis("Throttle"), -1);
  EXPECT_TRUE(replays.IsAtEnd());

  // If this fails, the simulation has changed: raise kSimulationNumber.
  if (replays.IsVerifiable()) {
    const std::optional<ReplayMismatch> mismatch = replays.Verify();
    EXPECT_FALSE(mismatch) << mismatch->ToString();
  }
}

class Format1Module : public testing::TestWithParam<const char*> {};

TEST_P(Format1Module, SaveAndDumpOpenAsOneWorld) {
  const std::string stem = PathToUtf8(kFormat1 / "modules" / GetParam());
  Game saved;
  saved.Load(stem + ".save");
  Game dumped;
  dumped.LoadScene(stem + ".json");
  EXPECT_GT(saved.GetWorld().GetEntityCount(), 1U);

  // A dump leaves out which slots the entities had, so the save goes through one too.
  Game compared;
  LoadSceneText(compared.GetWorld(), compared.GetSchema(),
                DumpSceneText(saved.GetWorld(), saved.GetSchema()));
  EXPECT_EQ(DumpSceneText(compared.GetWorld(), compared.GetSchema()),
            DumpSceneText(dumped.GetWorld(), dumped.GetSchema()));
  for (int tick = 0; tick < 10; ++tick) saved.Tick();
  EXPECT_EQ(saved.GetTickCount(), 100U);
}

INSTANTIATE_TEST_SUITE_P(Stored, Format1Module,
                         testing::Values("bodies", "characters", "cloth", "joints", "planar", "terrain",
                                         "tiles", "vehicles", "waves", "weather", "troupe", "crowd", "guards",
                                         "errand", "market", "firing_range", "pockmarks", "skirmish", "hive"),
                         [](const auto& param) { return param.param; });

}  // namespace
}  // namespace tumbler::test
