#include <cmath>
#include <limits>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

class Saves : public StateTest {
 public:
  TempFolder folder;
  Simulation loaded;
};

TEST_F(Saves, EveryKindOfFieldComesBack) {
  const EntityID owner = world.Spawn(Place{std::nanf(""), std::numeric_limits<float>::infinity()}, Marked{});
  Bag bag = MakeFullBag(owner);
  bag.inner[0].size = static_cast<Bag::Size>(-77);
  const EntityID carrier = world.Spawn(bag, Life{true, -5, 0.5f}, Trail{3});
  Step(4);
  state.Save(folder / "game.save", {{"place", "Château"}, {"picture", std::string("\0\xff", 2)}});

  const LoadReport report = loaded.state.Load(folder / "game.save");
  EXPECT_EQ(loaded.world.GetComponent<Bag>(carrier), bag);
  EXPECT_TRUE(std::isnan(loaded.world.GetComponent<Place>(owner).x));
  EXPECT_TRUE(loaded.world.HasComponent<Marked>(owner));
  EXPECT_EQ(loaded.world.GetComponent<Life>(carrier).ticks, -5);
  EXPECT_EQ(loaded.world.GetComponent<Life>(carrier).glow, 0);
  EXPECT_FALSE(loaded.world.HasComponent<Trail>(carrier));
  EXPECT_EQ(loaded.level.GetTickCount(), 4U);
  EXPECT_EQ(loaded.Hash(), Hash());
  EXPECT_EQ(report.header.metadata, (Metadata{{"place", "Château"}, {"picture", std::string("\0\xff", 2)}}));
  EXPECT_THAT(report.notices, IsEmpty());
}

TEST(Save, LoadedWorldHasTheSameOrderAndNextIdsAndSavesTheSameBytes) {
  BusySimulation sim;
  sim.Step(45);
  BusySimulation loaded;
  loaded.stick.push = 3;
  loaded.Step(70);
  loaded.stick.push = 0;
  sim.CopyTo(loaded);
  EXPECT_EQ(loaded.state.SaveToBytes(), sim.state.SaveToBytes());
  for (int tick = 0; tick < 45; ++tick) {
    sim.Step(1);
    loaded.Step(1);
    ASSERT_EQ(loaded.ListEntities(), sim.ListEntities());
    ASSERT_EQ(loaded.Hash(), sim.Hash());
  }
}

TEST_F(Saves, ObserversRunWhenEveryReferenceIsValidAndCannotAlterTheState) {
  const EntityID first = world.Spawn(Bag{}, Life{});
  world.GetComponent<Bag>(first).owner = world.Spawn(Bag{.owner = first}, Marked{});
  world.SetResource(Score{2});

  loaded.world.Spawn(Bag{.label = "old"});
  std::vector<std::string> log;
  loaded.world.OnRemove<Bag>(
      [&](World& from, EntityID id) { log.push_back(from.GetComponent<Bag>(id).label); });
  loaded.world.OnAdd<Bag>([&](World& to, EntityID id) {
    log.emplace_back(to.HasComponent<Bag>(to.GetComponent<Bag>(id).owner) ? "valid" : "dangling");
    to.AddComponent<Trail>(id, 8);
    to.AddComponent<Marked>(id);
    if (auto* life = to.TryGetComponent<Life>(id)) life->glow = 3;
    ++to.GetResource<Score>().points;
  });
  CopyTo(loaded);
  EXPECT_THAT(log, testing::ElementsAre("old", "valid", "valid"));
  EXPECT_EQ(loaded.world.GetComponent<Trail>(first).length, 8);
  EXPECT_EQ(loaded.world.GetComponent<Life>(first).glow, 3);
  EXPECT_EQ(loaded.Hash(), Hash());
}

TEST(Save, StateThatWouldBeLostIsRefusedByName) {
  const ReaderID reader("Slow");
  const std::vector<std::function<void(World&)>> ways = {
      [](World& world) { world.Spawn(Undescribed{}); },
      [](World& world) { world.RemoveComponent<Undescribed>(world.Spawn(Undescribed{})); },
      [](World& world) { world.SetResource<Undescribed>(); },
      [](World& world) { world.AddPrefab("Odd", Prefab::Of(Undescribed{})); },
      [](World& world) { world.Send(Undescribed{}); },
      [&](World& world) {
        world.Subscribe<Undescribed>(reader);
        world.Send(Undescribed{});
        world.ExpireEvents();
      }};
  for (const auto& way : ways) {
    const TempFolder folder;
    Simulation sim;
    way(sim.world);
    EXPECT_THAT([&] { sim.state.Save(folder / "a"); },
                ThrowsError("Undescribed would be lost", "MarkTransient"));
    EXPECT_TRUE(fs::is_empty(folder.GetPath()));
    sim.schema.MarkTransient<Undescribed>();
    sim.state.Save(folder / "a");
    EXPECT_THAT(sim.state.Load(folder / "a").notices, IsEmpty());
  }
}

TEST_F(Saves, UndescribedEventThatAllHaveReadIsNoObstacle) {
  level.GetSystems().AddSystem("Send", [](EventWriter<Undescribed> events) { events.Send({}); });
  level.GetSystems().AddSystem("Read", [](EventReader<Undescribed>) {});
  Step(2);
  EXPECT_THAT(state.FindUndescribedTypes(), IsEmpty());
  CopyTo(loaded);
  EXPECT_EQ(loaded.Hash(), Hash());
}

TEST_F(Saves, PrefabsComeBackWithTheirInnerReferences) {
  Prefab pair = Prefab::Of(Bag{});
  pair.Refer(0, &Bag::owner, pair.AddEntity(Place{4, 5}));
  world.AddPrefab("Pair", pair);
  CopyTo(loaded);
  const EntityID root = loaded.world.Instantiate("Pair");
  EXPECT_EQ(loaded.world.GetComponent<Place>(loaded.world.GetComponent<Bag>(root).owner), (Place{4, 5}));
}

TEST_F(Saves, PrefabWithATransientPartPutsItsInstancesInTheSamePlace) {
  world.AddPrefab("Rocket", Prefab::Of(Place{}, Trail{6}));
  world.Instantiate("Rocket");
  CopyTo(loaded);
  EXPECT_EQ(loaded.world.Instantiate("Rocket"), world.Instantiate("Rocket"));
  EXPECT_EQ(loaded.Hash(), Hash());
}

TEST_F(Saves, ProgramKeepsItsOwnPrefabIfThatIsTheSameOrNewer) {
  world.AddPrefab("Same", Prefab::Of(Place{1, 1}, Trail{6}));
  world.AddPrefab("Changed", Prefab::Of(Place{2, 2}));
  const auto loadOver = [&] {
    loaded.world.AddPrefab("Same", Prefab::Of(Trail{6}, Place{1, 1}));
    loaded.world.AddPrefab("Changed", Prefab::Of(Place{3, 3}));
    loaded.world.AddPrefab("New", Prefab::Of(Marked{}));
    CopyTo(loaded);
    EXPECT_TRUE(loaded.world.HasComponent<Trail>(loaded.world.Instantiate("Same")));
    EXPECT_NE(loaded.world.FindPrefab("New"), nullptr);
    return loaded.world.GetComponent<Place>(loaded.world.Instantiate("Changed")).x;
  };
  EXPECT_EQ(loadOver(), 2);
  loaded.state.SetGameVersion("patched");
  EXPECT_EQ(loadOver(), 3);
}

TEST_F(Saves, ResourceOrSystemThatTheProgramHasGainedStaysAsItIs) {
  loaded.schema.AddResource<Undescribed>("Weather").Field("value", &Undescribed::value);
  loaded.world.SetResource(Undescribed{7});
  loaded.world.SetResource<Score>();
  ISystem* cheat = loaded.level.GetSystems().AddSystem("Cheat", [] {});
  cheat->SetEnabled(false);
  CopyTo(loaded);
  EXPECT_EQ(loaded.world.GetResource<Undescribed>().value, 7);
  EXPECT_EQ(loaded.world.TryGetResource<Score>(), nullptr);
  EXPECT_FALSE(cheat->IsEnabled());
}

class SavedAssets : public Saves {
 public:
  SavedAssets() { fs::create_directories(folder / "game/saves"); }

  std::string LoadPicture(const fs::path& save) {
    notices = loaded.state.Load(folder / save).notices;
    EXPECT_EQ(loaded.Hash(), Hash());
    return PathToUtf8(
        PathFromUtf8(loaded.world.GetComponent<Bag>(entity).picture).lexically_relative(folder.GetPath()));
  }

  EntityID entity = world.Spawn(Bag{.picture = PathToUtf8(folder.Write("game/art/bag.png", ""))});
  std::vector<std::string> notices;
};

TEST_F(SavedAssets, AreFoundWhenTheSaveMovesWithThemOrWithout) {
  state.Save(folder / "game/saves/a");
  fs::copy(folder / "game/saves/a", folder / "alone");
  fs::copy(folder / "game", folder / "copy", fs::copy_options::recursive);
  EXPECT_EQ(LoadPicture("game/saves/a"), "game/art/bag.png");
  EXPECT_EQ(LoadPicture("alone"), "game/art/bag.png");
  EXPECT_EQ(LoadPicture("copy/saves/a"), "copy/art/bag.png");
  EXPECT_THAT(notices, IsEmpty());
}

TEST_F(SavedAssets, AreFoundByTheAssetRootWhenOnlyTheGameMoves) {
  state.SetAssetRoot(folder / "game");
  state.Save(folder / "a");
  fs::rename(folder / "game", folder / "moved");
  LoadPicture("a");
  EXPECT_THAT(notices, Contains(HasSubstr("bag.png\" is missing")));
  loaded.state.SetAssetRoot(folder / "moved");
  EXPECT_EQ(LoadPicture("a"), "moved/art/bag.png");
}

TEST_F(SavedAssets, AreFoundByAReplayThatWasMovedAndWrittenAgain) {
  ReplaySystem recorder(state);
  recorder.StartRecording();
  recorder.StopRecording().Save(folder / "game/saves/r");
  fs::rename(folder / "game", folder / "moved");
  Replay::Load(folder / "moved/saves/r").Save(folder / "moved/r");
  ReplaySystem player(loaded.state);
  EXPECT_THAT(player.Play(Replay::Load(folder / "moved/r")).notices, IsEmpty());
  EXPECT_EQ(loaded.world.GetComponent<Bag>(entity).picture, PathToUtf8(folder / "moved/art/bag.png"));
}

}  // namespace
}  // namespace tumbler::test
