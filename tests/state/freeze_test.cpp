#include "fixture.hpp"

namespace tumbler::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// A simulation whose score depends on a generator outside the world.
struct Windy : Simulation {
  explicit Windy(const std::string& tag = "wind", std::uint32_t version = 1, bool canRebuild = false) {
    world.SetResource<Score>();
    level.GetSystems().AddSystem("Blow", [this](Res<Score> score) {
      gust = gust * 6364136223846793005U + 1;
      score->points ^= gust;
    });
    Subsystem wind{tag, version, [this](ByteWriter& out) { out.WriteNumber(gust); },
                   [this](ByteReader& in) { gust = in.ReadNumber(); }};
    if (canRebuild) wind.rebuild = [this] { gust = world.GetResource<Score>().points; };
    state.GetFreezeSystem().Register(wind);
  }

  std::uint64_t gust = 1;
};

TEST(FreezeSystem, HundredStepsRunAgainGiveTheSameState) {
  Windy sim;
  sim.Step(3);
  const Snapshot snapshot = sim.state.TakeSnapshot();
  Windy loaded;
  sim.CopyTo(loaded);
  sim.Step(100);
  const std::uint64_t gust = sim.gust;
  const std::uint64_t hash = sim.Hash();
  sim.state.Restore(snapshot);
  for (Windy* again : {&sim, &loaded}) {
    again->Step(100);
    EXPECT_EQ(again->gust, gust);
    EXPECT_EQ(again->Hash(), hash);
  }
}

TEST(FreezeSystem, WrongTagOrVersionIsNamedAndChangesNothing) {
  Windy sim;
  sim.Step(3);
  Windy wrongTag("tide");
  Windy wrongVersion("wind", 2);
  const std::uint64_t hash = wrongTag.Hash();
  EXPECT_THAT([&] { wrongTag.state.Restore(sim.state.TakeSnapshot()); }, ThrowsError("\"wind\"", "no such"));
  EXPECT_THAT([&] { sim.CopyTo(wrongTag); }, ThrowsError("\"wind\"", "no such"));
  EXPECT_THAT([&] { sim.CopyTo(wrongVersion); }, ThrowsError("\"wind\" has version 1"));
  EXPECT_THAT([&] { Simulation().CopyTo(wrongTag); }, ThrowsError("no block tagged \"tide\""));
  EXPECT_EQ(wrongTag.Hash(), hash);
}

TEST(FreezeSystem, BlockFromAnotherVersionIsRebuiltFromTheLoadedWorld) {
  Windy sim;
  sim.Step(3);
  Windy newLayout("wind", 2, true);
  Windy newGame("wind", 1, true);
  newGame.state.SetGameVersion("2.0");
  for (Windy* later : {&newLayout, &newGame}) {
    EXPECT_THAT(sim.CopyTo(*later).notices, Contains(HasSubstr("\"wind\" was rebuilt")));
    EXPECT_EQ(later->gust, sim.world.GetResource<Score>().points);
  }
  Simulation windless;
  windless.state.SetGameVersion("3.0");
  EXPECT_THAT(sim.CopyTo(windless).notices, Contains(HasSubstr("\"wind\" is gone")));
}

TEST(FreezeSystem, SubsystemThatCannotReadItsBlockLeavesTheStateAsItWas) {
  Simulation writer;
  writer.state.GetFreezeSystem().Register(
      {"wind", 1, [](ByteWriter& out) { out.WriteText("more than a number"); }, [](ByteReader&) {}});
  Windy sim;
  sim.world.Spawn(MakeFullBag({}));
  sim.Step(3);
  const std::uint64_t hash = sim.Hash();
  EXPECT_THAT([&] { writer.CopyTo(sim); }, ThrowsError("the subsystem \"wind\"", "left over"));
  EXPECT_EQ(sim.Hash(), hash);
}

TEST(FreezeSystem, RegistrationIsChecked) {
  Windy sim;
  FreezeSystem& freeze = sim.state.GetFreezeSystem();
  EXPECT_THAT([&] { freeze.Register(*freeze.Find("wind")); }, ThrowsError("already"));
  EXPECT_THAT([&] { freeze.Register({"half"}); }, ThrowsError("both save and restore"));
  EXPECT_TRUE(freeze.Unregister("wind"));
  EXPECT_TRUE(freeze.IsEmpty());
}

}  // namespace
}  // namespace tumbler::test
