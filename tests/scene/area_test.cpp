#include "scene_fixture.hpp"
#include "support/temp_folder.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view kVillage = R"({"version": 1, "entities": [
  {"name": "Well", "components": {"Transform": {"position": [3, 0, 0]}}},
  {"name": "Bucket", "parent": "Well", "components": {"Transform": {"position": [0, 1, 0]}}}]})";

struct AreaTest : SceneTest {
  AreaTest() {
    systems.AddSystem<AreaStreamingSystem>();
    Record(events);
  }

  EntityID AddArea(AreaBoundaryComponent area = {}) {
    if (area.scenePath.empty()) area.scenePath = PathToUtf8(folder.Write("village.json", kVillage));
    return world.Spawn(std::move(area));
  }

  /// Moves the focus, runs a tick, and says whether the village is there.
  bool IsLoadedAt(float x) {
    Position(player).x = x;
    Step();
    return world.IsAlive(Find("Well"));
  }

  static AreaEvent Loaded(EntityID area) { return {AreaEvent::Type::Loaded, area}; }

  TempFolder folder;
  EntityID player = world.Spawn(At(1000, 0, 0), FocusComponent{});
  std::vector<AreaEvent> events;
};

TEST_F(AreaTest, EntitiesAppearAt49RemainAt99AndAreGoneAt101) {
  const EntityID area = AddArea();
  EXPECT_FALSE(IsLoadedAt(51));
  EXPECT_TRUE(IsLoadedAt(49));
  EXPECT_TRUE(IsLoadedAt(99));
  EXPECT_EQ(world.GetEntityCount(), 4U);
  EXPECT_FALSE(IsLoadedAt(101));
  EXPECT_EQ(world.GetEntityCount(), 2U);
  EXPECT_THAT(events, ElementsAre(Loaded(area), AreaEvent{AreaEvent::Type::Unloaded, area}));
  EXPECT_TRUE(IsLoadedAt(49));
  EXPECT_STREQ(AreaStreamingSystem().GetName(), "AreaStreamingSystem");
}

TEST_F(AreaTest, DistanceIsToTheBoundsRoundTheAreasPosition) {
  world.AddComponent<Transform>(AddArea({.bounds = {{-20, -1, -1}, {20, 1, 1}}}), At(300, 0, 0));
  EXPECT_FALSE(IsLoadedAt(371));
  EXPECT_TRUE(IsLoadedAt(369));
}

TEST_F(AreaTest, AnyFocusKeepsAnAreaAndLosingThemAllChangesNothing) {
  AddArea();
  const EntityID second = world.Spawn(Transform{}, FocusComponent{});
  EXPECT_TRUE(IsLoadedAt(1000));
  world.DestroyEntity(second);
  world.RemoveComponent<FocusComponent>(player);
  EXPECT_TRUE(IsLoadedAt(1000));
}

TEST_F(AreaTest, AlwaysLoadedComesFirstThenPriorityThenTheNearest) {
  world.SetResource<AreaStreaming>(AreaStreaming{.maxLoadsPerTick = 1});
  const EntityID distant = AddArea();
  const EntityID close = AddArea({.bounds = {{0, 0, 0}, {30, 0, 0}}});
  const EntityID urgent = AddArea({.priority = 5});
  const EntityID always = AddArea({.bounds = {{9000, 0, 0}, {9000, 0, 0}}, .alwaysLoaded = true});
  EXPECT_TRUE(IsLoadedAt(40));
  EXPECT_THAT(events, ElementsAre(Loaded(always), Loaded(urgent)));
  Step(5);
  EXPECT_THAT(events, ElementsAre(Loaded(always), Loaded(urgent), Loaded(close), Loaded(distant)));
}

TEST_F(AreaTest, SubSceneAndBoundsAreInPlaceAfterOriginShifts) {
  systems.AddSystem<HierarchySystem>();
  AddArea();
  ShiftOrigin(world, {600, 0, 0});
  ShiftOrigin(world, {400, 0, 0});
  EXPECT_FALSE(IsLoadedAt(0));
  EXPECT_TRUE(IsLoadedAt(-1000));
  EXPECT_EQ(Position("Well"), glm::vec3(-997, 0, 0));
  EXPECT_EQ(Position("Bucket"), glm::vec3(-997, 1, 0));
}

TEST_F(AreaTest, DestroyingAnAreaTakesNestedAreasButNotAReleasedMember) {
  folder.Write("village.json", kVillage);
  const auto county = folder.Write("county.json", R"({"version": 1, "entities": [{"name": "Coin"},
    {"components": {"AreaBoundaryComponent": {"scenePath": "village.json"}}}]})");
  const EntityID area = AddArea({.scenePath = PathToUtf8(county)});
  EXPECT_FALSE(IsLoadedAt(0));
  EXPECT_TRUE(IsLoadedAt(0));
  world.RemoveComponent<AreaMemberComponent>(Find("Coin"));
  world.DestroyEntity(area);
  EXPECT_FALSE(IsLoadedAt(0));
  EXPECT_TRUE(world.IsAlive(Find("Coin")));
  EXPECT_EQ(world.GetEntityCount(), 2U);
}

TEST_F(AreaTest, BrokenFileIsNamedAndLeavesTheAreaUnloaded) {
  const EntityID area = AddArea({.scenePath = PathToUtf8(folder.Write("broken.json", "{\n nonsense"))});
  world.AddComponent<NameComponent>(area, "Ruins");
  EXPECT_THAT([&] { IsLoadedAt(0); }, ThrowsError("broken.json:2:", "Ruins"));
  EXPECT_FALSE(world.GetComponent<AreaBoundaryComponent>(area).loaded);
  EXPECT_THAT(events, IsEmpty());
}

TEST_F(AreaTest, SceneThatStreamsItselfIsRefused) {
  const auto path = folder.Write("mirror.json", R"({"version": 1, "entities": [
    {"components": {"AreaBoundaryComponent": {"scenePath": "mirror.json", "alwaysLoaded": true}}}]})");
  AddArea({.scenePath = PathToUtf8(path), .alwaysLoaded = true});
  EXPECT_THAT([&] { Step(3); }, ThrowsError("mirror.json loads itself"));
}

using AreaSceneTest = SceneTest;

TEST_F(AreaSceneTest, DumpOfALoadedAreaDoesNotLoadItTwiceAndStillUnloads) {
  const TempFolder folder;
  folder.Write("village.json", kVillage);
  Load(R"({"version": 1, "entities": [{"name": "Hero", "components": {"Transform": {}, "FocusComponent": {}}},
    {"components": {"AreaBoundaryComponent": {"scenePath": "village.json"}}}]})",
       folder / "world.json");
  Step();
  Stage loaded;
  loaded.Load(Dump());
  loaded.Step(3);
  EXPECT_EQ(loaded.world.GetEntityCount(), 4U);
  loaded.Position("Hero").z = 101;
  loaded.Step();
  EXPECT_EQ(loaded.world.GetEntityCount(), 2U);
}

TEST_F(AreaSceneTest, RadiiOrBoundsTheWrongWayRoundAreRefused) {
  const auto load = [&](const std::string& fields) {
    return [this, fields] {
      Load(R"({"version": 1, "entities": [{"components": {"AreaBoundaryComponent": )" + fields + "}}]}");
    };
  };
  EXPECT_THAT(load(R"({"loadRadius": 200})"), ThrowsError("scene.json:1:", "unloadRadius must be at least"));
  EXPECT_THAT(load(R"({"bounds": {"min": [1, 0, 0]}})"),
              ThrowsError("scene.json:1:", "min must not be above"));
}

}  // namespace
}  // namespace tumbler::test
