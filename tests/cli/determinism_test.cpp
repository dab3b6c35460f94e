#include "support/determinism.hpp"

#include <gmock/gmock.h>

#include <tumbler/game.hpp>

namespace tumbler::test {
namespace {

using testing::HasSubstr;

TEST(Determinism, TrafficExample) {
  EXPECT_TRUE(IsDeterministic(TUMBLER_SOURCE_DIR "/examples/traffic/traffic.json", 240));
}

TEST(Determinism, JourneyExample) {
  EXPECT_TRUE(IsDeterministic(TUMBLER_SOURCE_DIR "/examples/journey/journey.json", 390));
}

TEST(Determinism, HelperFindsEachKindOfFault) {
  const TempFolder folder;
  const auto judge = [&](const std::string& name) {
    const auto scene = folder.Write(
        "it's.json", R"({"entities": [{"components": {"Transform": {}}, "name": ")" + name + "\"}]}");
    return std::string(IsDeterministic(scene, 12, TUMBLER_FLAWED_GAME).message());
  };
  EXPECT_EQ(judge("Sound"), "");
  EXPECT_THAT(judge("Member"), HasSubstr("Transform.position[0]"));
  EXPECT_THAT(judge("Threads"), HasSubstr("--threads 8 failed"));
  EXPECT_THAT(judge("Frames"), HasSubstr("--fps 30 ends in another hash"));
}

TEST(Determinism, NewProcessRestoresAThousandEntitiesFieldForFieldAndRefusesAFlippedByte) {
  Game game;
  for (int i = 0; i < 1000; ++i) {
    const float number = static_cast<float>(i) / 7;
    const EntityID entity =
        game.GetWorld().Spawn(NameComponent{std::to_string(i)}, Transform{{number, 1, 2}, {0, number, 0}});
    if (i % 10 != 0)
      Attach(game.GetWorld(), entity, FindByName(game.GetWorld(), std::to_string(i / 2 / 10 * 10)));
  }
  const TempFolder folder;
  game.Save(folder / "world.save");
  const std::string run = "run " + Launcher::Quote(folder / "world.save") + " --ticks 0 --dump ";
  const Launcher launcher(TUMBLER_PROGRAM);
  EXPECT_EQ(launcher.GetHash(run + Launcher::Quote(folder / "dump.json")), HashToString(game.GetStateHash()));
  EXPECT_EQ(folder.Read("dump.json"), DumpSceneText(game.GetWorld(), game.GetSchema()));

  std::string bytes = folder.Read("world.save");
  ++bytes[bytes.size() / 2];
  folder.Write("world.save", bytes);
  EXPECT_THAT([&] { return launcher.GetHash(run + "-"); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("world.save: the file is damaged")));
}

}  // namespace
}  // namespace tumbler::test
