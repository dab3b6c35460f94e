#include <cstring>
#include <functional>

#include <tumbler/jobs.hpp>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

class Hashes : public StateTest {
 public:
  Hashes() {
    world.SetResource(Score{1});
    level.GetSystems().AddSystem("Listen", [](EventReader<Hit>) {});
    Step(2);
    world.Send(Hit{3});
    state.GetFreezeSystem().Register({"wind", 1, [this](ByteWriter& out) { out.Write(wind); },
                                      [this](ByteReader& in) { wind = in.Read<int>(); }});
  }

  /// What a change makes different, which the hash must notice too. The change is then undone.
  std::string Explain(const std::function<void()>& change) {
    const Snapshot before = state.TakeSnapshot();
    const std::uint64_t hash = Hash();
    change();
    const std::optional<Difference> difference = state.FindDifference(before);
    EXPECT_EQ(Hash() != hash, difference.has_value());
    state.Restore(before);
    EXPECT_EQ(Hash(), hash);
    return difference ? difference->ToString() : "nothing";
  }

  int wind = 0;
  EntityID hero = world.Spawn(NameComponent{"Hero"}, Place{1, 2}, Life{}, MakeFullBag({}), Trail{});
  Bag& bag = world.GetComponent<Bag>(hero);
};

TEST_F(Hashes, DifferenceInAFieldNamesTickEntityComponentAndField) {
  const std::string start = "tick 2: entity \"Hero\" (0v1): ";
  EXPECT_EQ(Explain([&] { world.GetComponent<Place>(hero).y = 2.5f; }), start + "Place.y is 2.5, expected 2");
  EXPECT_EQ(Explain([&] { world.GetComponent<Life>(hero).isShielded = true; }),
            start + "Life.isShielded is true, expected false");
  EXPECT_EQ(Explain([&] { bag.route[0].y = 0.0f; }), start + "Bag.route[0].y is 0, expected -0");
  EXPECT_EQ(Explain([&] { bag.size = Bag::Size::Tiny; }), start + "Bag.size is Tiny, expected Large");
  EXPECT_EQ(Explain([&] { bag.owner = hero; }), start + "Bag.owner is 0v1, expected null");
  EXPECT_EQ(Explain([&] { bag.pockets[2] = 3; }), start + "Bag.pockets[2] is 3, expected 65535");
  EXPECT_EQ(Explain([&] { bag.weight.reset(); }), start + "Bag.weight.size() is 0, expected 1");
  EXPECT_EQ(Explain([&] { bag.contents["coins"][0] = 1; }),
            start + "Bag.contents[\"coins\"][0] is 1, expected -5");
  EXPECT_EQ(Explain([&] { bag.inner[0].label = "box"; }),
            start + "Bag.inner[0].label is \"box\", expected \"purse\"");
}

TEST_F(Hashes, EveryOtherPartOfTheStateCounts) {
  EXPECT_EQ(Explain([&] { Step(1); }), "tick 2: the tick count is 3, expected 2");
  EXPECT_EQ(Explain([&] { world.AddComponent<Marked>(hero); }),
            "tick 2: entity \"Hero\" (0v1): Marked is there, expected absent");
  EXPECT_EQ(Explain([&] { world.CreateEntity(); }),
            "tick 2: entity 64v1: the entity is there, expected absent");
  EXPECT_EQ(Explain([&] { world.DestroyEntity(world.CreateEntity()); }),
            "tick 2: the generation of free slot 64 is 2, expected 0");
  EXPECT_EQ(Explain([&] { world.GetResource<Score>().points = 4; }), "tick 2: Score.points is 4, expected 1");
  EXPECT_EQ(Explain([&] { world.RemoveResource<Score>(); }), "tick 2: Score is absent, expected there");
  EXPECT_EQ(Explain([&] { world.Send(Hit{}); }), "tick 2: the number of pending Hit events is 2, expected 1");
  const ReaderID reader("Other");
  EXPECT_EQ(Explain([&] { world.ReadEvents<Hit>(reader); }),
            "tick 2: who has read the pending Hit events differs");
  EXPECT_EQ(Explain([&] { level.GetSystems().GetSystem("Listen")->SetEnabled(false); }),
            "tick 2: the system \"Listen\" is disabled, expected enabled");
  EXPECT_EQ(Explain([&] { wind = 256; }), "tick 2: byte 1 of the subsystem \"wind\" differs");
  EXPECT_EQ(Explain([&] { world.DestroyEntity(hero); }),
            "tick 2: entity \"Hero\" (0v1): the entity is absent, expected there");
}

TEST_F(Hashes, PaddingAddressesAndPresentationDoNotCount) {
  EXPECT_EQ(
      Explain([&] { std::memset(reinterpret_cast<char*>(&world.GetComponent<Life>(hero)) + 1, 0x55, 7); }),
      "nothing");
  EXPECT_EQ(Explain([&] { bag.route.reserve(1000); }), "nothing");
  EXPECT_EQ(Explain([&] { world.GetComponent<Life>(hero).glow = 1; }), "nothing");
  EXPECT_EQ(Explain([&] { world.RemoveComponent<Trail>(hero); }), "nothing");
  EXPECT_EQ(Explain([&] { world.Compact(); }), "nothing");
  const ReaderID frameReader("Sound", Cadence::Frame);
  EXPECT_EQ(Explain([&] { world.ReadEvents<Hit>(frameReader); }), "nothing");
}

TEST_F(Hashes, AssetCountsByItsNameAndNotByWhereTheGameIsInstalled) {
  bag.picture = "/games/art/bag.png";
  EXPECT_EQ(Explain([&] { bag.picture = "C:/Play/art/bag.png"; }), "nothing");
  EXPECT_THAT(Explain([&] { bag.picture = "/games/art/box.png"; }), testing::HasSubstr("Bag.picture"));
}

TEST(Hash, WhatAnEntityWasSpawnedWithCountsSinceItDecidesTheNextIds) {
  Simulation whole;
  Simulation piecemeal;
  whole.world.Spawn(Place{}, Marked{});
  piecemeal.world.AddComponent<Marked>(piecemeal.world.Spawn(Place{}));
  EXPECT_NE(whole.Hash(), piecemeal.Hash());
  EXPECT_EQ(whole.state.FindDifference(piecemeal.state.TakeSnapshot())->ToString(),
            "tick 0: where new entities will go differs");
}

TEST(Hash, OrderInWhichTypesWereFirstUsedDoesNotCount) {
  Simulation first;
  Simulation second;
  first.world.Spawn(Place{1, 2}, Life{});
  first.world.SetResource<Score>();
  first.world.SetResource<Stick>();
  second.world.SetResource<Stick>();
  second.world.SetResource<Score>();
  second.world.OnAdd<Bag>([](World&, EntityID) {});
  second.world.Spawn(Life{}, Place{1, 2});
  EXPECT_EQ(first.Hash(), second.Hash());
}

TEST(Hash, EveryTickIsTheSameOnOneTwoEightAndSixteenThreads) {
  const auto listHashes = [](std::size_t threads) {
    BusySimulation sim;
    JobSystem jobs(threads);
    sim.level.GetSystems().SetExecutor(&jobs);
    std::vector<std::uint64_t> hashes;
    for (int tick = 0; tick < 60; ++tick) {
      sim.Step(1);
      hashes.push_back(sim.Hash());
    }
    EXPECT_GT(sim.world.GetEntityCount(), 640U);  // Enough words for every thread to have some.
    return hashes;
  };
  const std::vector<std::uint64_t> serial = listHashes(1);
  for (const std::size_t threads : {2U, 8U, 16U}) EXPECT_EQ(listHashes(threads), serial) << threads;
}

TEST(Hash, PrintsAsSixteenDigits) { EXPECT_EQ(HashToString(0xAB00CD), "0000000000ab00cd"); }

}  // namespace
}  // namespace tumbler::test
