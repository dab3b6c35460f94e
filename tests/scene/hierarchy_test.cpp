#include "scene_fixture.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

struct HierarchyTest : SceneTest {
  HierarchyTest() { systems.AddSystem<HierarchySystem>(); }

  Parent& ParentOf(EntityID entity) { return world.GetComponent<Parent>(entity); }
  std::vector<EntityID>& ChildrenOf(EntityID entity) { return world.GetComponent<Children>(entity).entities; }

  EntityID SpawnUnder(EntityID owner) {
    const EntityID entity = world.Spawn(Transform{});
    Attach(world, entity, owner, At(1, 0, 0));
    return entity;
  }

  /// Every link names a live entity, and both sides agree.
  void ExpectConsistent() {
    std::size_t listed = 0;
    for (auto [owner, children] : world.GetEntitiesWith<const Children>().each())
      listed += children.entities.size();
    for (auto [entity, link] : world.GetEntitiesWith<const Parent>().each()) {
      ASSERT_TRUE(world.IsAlive(link.entity));
      ASSERT_EQ(ChildrenOf(link.entity).at(link.link.index), entity);
      --listed;
    }
    ASSERT_EQ(listed, 0U);
  }

  EntityID parent = world.Spawn(Transform{.position = {10, 0, 0}, .scale = {2, 2, 2}});
  EntityID child = world.Spawn(Transform{});
};

TEST_F(HierarchyTest, ChildIsPlacedAsSoonAsItIsAttached) {
  Attach(world, child, parent, At(1, 0, 0));
  EXPECT_EQ(world.GetComponent<Transform>(child), (Transform{.position = {12, 0, 0}, .scale = {2, 2, 2}}));
  EXPECT_THAT(ChildrenOf(parent), ElementsAre(child));
  EXPECT_STREQ(HierarchySystem().GetName(), "HierarchySystem");
}

TEST_F(HierarchyTest, AttachAndDetachKeepTheWorldPose) {
  Position(child) = {14, 2, 0};
  Attach(world, child, parent);
  EXPECT_EQ(ParentOf(child).local.position, glm::vec3(2, 1, 0));
  Step();
  EXPECT_EQ(world.GetComponent<Transform>(child), At(14, 2, 0));

  EXPECT_TRUE(Detach(world, child));
  EXPECT_FALSE(Detach(world, child));
  Position(parent).x = 50;
  Step();
  world.DestroyEntity(parent);
  EXPECT_EQ(Position(child), glm::vec3(14, 2, 0));
}

TEST_F(HierarchyTest, DescendantsFollowInOneUpdateWhateverTheirSlots) {
  const EntityID top = world.Spawn(Transform{});
  Attach(world, child, parent, At(1, 0, 0));
  Attach(world, parent, top, At(0, 0, -5));
  world.GetComponent<Transform>(top) = {.position = {0, 3, 0}, .rotation = {0, 90, 0}};
  Step();
  EXPECT_EQ(Position(child), glm::vec3(-5, 3, -1));
}

TEST_F(HierarchyTest, WriteToLocalMovesTheChild) {
  Attach(world, child, parent, At(1, 0, 0));
  ParentOf(child).local.position = {0, 3, 0};
  Step();
  EXPECT_EQ(Position(child), glm::vec3(10, 6, 0));
}

TEST_F(HierarchyTest, WriteToTheChildsTransformUpdatesLocal) {
  Attach(world, child, parent, At(1, 0, 0));
  Position(child) = {20, 0, 0};
  Step(2);
  EXPECT_EQ(Position(child), glm::vec3(20, 0, 0));
  EXPECT_EQ(ParentOf(child).local.position, glm::vec3(5, 0, 0));
}

TEST_F(HierarchyTest, TurretThatTurnsEveryTickStillRidesItsTank) {
  Attach(world, child, parent, At(1, 0, 0));
  for (int tick = 0; tick < 30; ++tick) {
    Position(parent).z += 1;
    world.GetComponent<Transform>(child).rotation.y += 1;
    Step();
  }
  EXPECT_EQ(Position(child), glm::vec3(12, 0, 30));
  EXPECT_EQ(ParentOf(child).local.rotation.y, 30.0f);
}

TEST_F(HierarchyTest, WriteToParentEntityMovesTheChildToTheNewParent) {
  Attach(world, child, parent, At(1, 0, 0));
  const EntityID other = world.Spawn(At(0, 7, 0));
  ParentOf(child).entity = other;
  world.DestroyEntity(parent);
  Step();
  EXPECT_EQ(Position(child), glm::vec3(1, 7, 0));
  world.DestroyEntity(other);
  EXPECT_FALSE(world.IsAlive(child));
}

TEST_F(HierarchyTest, NullParentDetachesAndDeadParentDestroys) {
  const EntityID second = SpawnUnder(parent);
  Attach(world, child, parent);
  const EntityID doomed = world.CreateEntity();
  ParentOf(child).entity = {};
  ParentOf(second).entity = doomed;
  world.DestroyEntity(doomed);
  Step();
  EXPECT_TRUE(world.IsAlive(child));
  EXPECT_FALSE(world.HasComponent<Parent>(child));
  EXPECT_FALSE(world.IsAlive(second));
  EXPECT_THAT(ChildrenOf(parent), IsEmpty());
}

TEST_F(HierarchyTest, ParentComponentAddedToABareWorldIsAdopted) {
  world.AddComponent<Parent>(child, parent, At(1, 0, 0));
  Step();
  EXPECT_EQ(Position(child), glm::vec3(12, 0, 0));
  const EntityID later = world.Spawn(Parent{parent, At(2, 0, 0)});
  EXPECT_EQ(Position(later), glm::vec3(14, 0, 0));
}

TEST_F(HierarchyTest, AttachRefusesCyclesAndTheDead) {
  Attach(world, child, parent);
  const EntityID grandchild = SpawnUnder(child);
  EXPECT_THAT([&] { Attach(world, parent, parent); }, ThrowsError("Attach", "cycle"));
  EXPECT_THAT([&] { Attach(world, parent, grandchild, {}); }, ThrowsError("Attach", "cycle"));
  EXPECT_THAT([&] { Attach(world, child, EntityID{}); }, ThrowsError("parent is dead"));
  EXPECT_THAT([&] { Attach(world, EntityID{}, parent); }, ThrowsError("child is dead"));
  EXPECT_FALSE(world.HasComponent<Parent>(parent));
  ExpectConsistent();
}

TEST_F(HierarchyTest, CycleMadeByAPlainWriteIsUndoneAndReported) {
  Attach(world, child, parent, At(1, 0, 0));
  ParentOf(child).entity = SpawnUnder(child);
  EXPECT_THAT([&] { Step(); }, ThrowsError("Parent::entity", "cycle"));
  EXPECT_EQ(ParentOf(child).entity, parent);

  world.AddComponent<Parent>(parent, child);
  EXPECT_THAT([&] { Step(); }, ThrowsError("cycle"));
  EXPECT_FALSE(world.HasComponent<Parent>(parent));
  Step();
  EXPECT_EQ(Position(child), glm::vec3(12, 0, 0));
  ExpectConsistent();
}

TEST_F(HierarchyTest, DestroyingAParentDestroysItsDescendantsAtOnce) {
  Attach(world, child, parent);
  const EntityID sibling = SpawnUnder(parent);
  const EntityID last = SpawnUnder(parent);
  const EntityID grandchild = SpawnUnder(child);
  world.DestroyEntity(child);
  EXPECT_FALSE(world.IsAlive(grandchild));
  EXPECT_THAT(ChildrenOf(parent), UnorderedElementsAre(sibling, last));
  world.DestroyEntity(parent);
  EXPECT_EQ(world.GetEntityCount(), 0U);
}

TEST_F(HierarchyTest, CloneHasAHierarchyOfItsOwn) {
  Attach(world, child, parent, At(1, 0, 0));
  Step();
  World copy = world.Clone();
  copy.GetComponent<Transform>(parent).position.x = 0;
  systems.UpdateAll(copy, kStep);
  EXPECT_EQ(copy.GetComponent<Transform>(child).position.x, 2.0f);
  copy.DestroyEntity(parent);
  EXPECT_FALSE(copy.IsAlive(child));
  EXPECT_EQ(Position(child).x, 12.0f);
}

TEST_F(HierarchyTest, NoLinkNamesADeadEntityAfterRandomChanges) {
  Random random{.seed = 14};
  std::vector<EntityID> pool = world.SpawnMany(40, Transform{});
  const auto pick = [&]() -> EntityID& { return pool[static_cast<std::size_t>(random.RangeInt(0, 39))]; };
  int refusals = 0;
  for (int round = 0; round < 5000; ++round) {
    for (EntityID& entity : pool) {
      if (!world.IsAlive(entity)) entity = world.Spawn(Transform{});
    }
    const EntityID a = pick();
    const EntityID b = pick();
    const int choice = random.RangeInt(0, 9);
    try {
      if (choice < 4) Attach(world, a, b);
      if (choice == 4) Detach(world, a);
      if (choice == 5) world.DestroyEntity(a);
      if (choice == 6) world.SetComponent<Parent>(a, Parent{b});
      if (choice == 7 && world.HasComponent<Parent>(a)) ParentOf(a).entity = b;
      if (choice < 8) continue;
      Step();
    } catch (const Error&) {
      ++refusals;
      if (choice < 8) continue;
    }
    ASSERT_NO_FATAL_FAILURE(ExpectConsistent()) << "round " << round;
  }
  EXPECT_GT(refusals, 0);
}

using HierarchySceneTest = SceneTest;

TEST_F(HierarchySceneTest, TransformBesideParentIsRelative) {
  Load(R"({"version": 1, "entities": [
    {"name": "Lamp", "parent": "Box", "components": {"Transform": {"position": [1, 0, 0]}}},
    {"name": "Box", "components": {"Transform": {"position": [10, 0, 0], "scale": [2, 2, 2]}}}]})");
  EXPECT_EQ(Position("Lamp"), glm::vec3(12, 0, 0));
  world.DestroyEntity(Find("Box"));
  EXPECT_EQ(world.GetEntityCount(), 0U);
}

TEST_F(HierarchySceneTest, CycleInASceneIsRefused) {
  constexpr std::string_view kScene = R"({"version": 1, "entities": [
    {"name": "A", "components": {"Parent": {"entity": "B"}}}, {"name": "B", "parent": "A"}]})";
  EXPECT_THAT([&] { Load(kScene); }, ThrowsError("scene.json:2:", "cycle"));
  EXPECT_EQ(world.GetEntityCount(), 0U);
}

TEST_F(HierarchySceneTest, ChildrenOfAPrefabArePlacedByItsOverrideAtOnce) {
  Load(R"({"version": 1, "prefabs": {"Car": {"components": {"Transform": {}}, "children": [
    {"name": "Door", "components": {"Transform": {"position": [1, 0, 0]}}, "children": [
      {"name": "Handle", "components": {"Transform": {"position": [0, 1, 0]}}}]}]}}})");
  const EntityID car = world.Instantiate("Car", Transform{.position = {10, 0, 0}, .rotation = {0, 90, 0}});
  EXPECT_EQ(Position("Door"), glm::vec3(10, 0, -1));
  EXPECT_EQ(Position("Handle"), glm::vec3(10, 1, -1));
  world.DestroyEntity(car);
  EXPECT_EQ(world.GetEntityCount(), 0U);
}

TEST_F(HierarchySceneTest, WriteNotYetSettledSurvivesADump) {
  Load(R"({"version": 1, "entities": [{"name": "Box"}, {"name": "Lamp", "parent": "Box"}]})");
  Position("Lamp").y = 4;
  Stage loaded;
  loaded.Load(Dump());
  loaded.Step();
  EXPECT_EQ(loaded.world.GetComponent<Parent>(loaded.Find("Lamp")).local, At(0, 4, 0));
}

constexpr std::size_t kDepth = 100'000;

TEST_F(HierarchySceneTest, DeepChainUpdatesDumpsLoadsAndDies) {
  Load(R"({"version": 1})");
  const std::vector<EntityID> chain = world.SpawnMany(kDepth, Transform{});
  world.AddComponent<NameComponent>(chain.back(), "Root");
  world.AddComponent<NameComponent>(chain.front(), "Tip");
  for (std::size_t i = kDepth - 1; i > 0; --i) Attach(world, chain[i - 1], chain[i], At(1, 0, 0));
  EXPECT_THAT([&] { Attach(world, chain.back(), chain.front()); }, ThrowsError("cycle"));

  Stage loaded;
  loaded.Load(Dump());
  loaded.Position("Root").y = 5;
  loaded.Step();
  EXPECT_EQ(loaded.Position("Tip"), glm::vec3(kDepth - 1, 5, 0));
  loaded.world.DestroyEntity(loaded.Find("Root"));
  EXPECT_EQ(loaded.world.GetEntityCount(), 0U);
}

// A cycle check that always climbed to the root, or always searched the subtree, would take hours here.
TEST_F(HierarchyTest, DeepChainGrowsQuicklyFromBothEnds) {
  EntityID top = parent;
  EntityID bottom = parent;
  for (std::size_t i = 0; i < kDepth / 4; ++i) {
    const EntityID above = world.Spawn(Transform{});
    const EntityID below = world.Spawn(Transform{});
    const EntityID newTop = SpawnUnder(above);
    const EntityID newBottom = SpawnUnder(below);
    Attach(world, top, newTop, At(1, 0, 0));
    Attach(world, below, bottom, At(1, 0, 0));
    top = above;
    bottom = newBottom;
  }
  Step();
  EXPECT_EQ(Position(bottom), glm::vec3(kDepth, 0, 0));
}

}  // namespace
}  // namespace tumbler::test
