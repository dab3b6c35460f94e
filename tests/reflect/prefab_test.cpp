#include "fixture.hpp"

namespace tumbler::test {
namespace {

class ScenePrefabTest : public SceneTest {
 public:
  std::vector<EntityID> LoadWithTank(const std::string& entities) {
    return Load(R"({"prefabs": {
      "Tank": {"components": {"Health": {"current": 50, "max": 500}, "Target": {"entity": "Turret"}},
               "children": [{"name": "Turret", "prefab": "Gun", "components": {"Pose": {"x": 2}}}]},
      "Gun": {"children": [{"name": "Muzzle", "components": {"Pose": {"x": 1}, "Target": {"entity": "Gun"}}}]}},
      "entities": [)" +
                entities + "]}");
  }

  EntityID TargetOf(EntityID entity) { return world.GetComponent<Target>(entity).entity; }
};

TEST_F(ScenePrefabTest, InstanceOverridesOnlyTheFieldsItGives) {
  LoadWithTank(
      R"({"name": "A", "prefab": "Tank", "components": {"Health": {"current": 7}}}, {"name": "B", "prefab": "Tank"})");
  EXPECT_EQ(Get<Health>("A").current, 7);
  EXPECT_EQ(Get<Health>("A").max, 500);
  EXPECT_EQ(Get<Health>("B").current, 50);
}

TEST_F(ScenePrefabTest, InheritanceMergesStructsReplacesListsAndRemovesByNull) {
  Load(R"({"prefabs": {
    "Gate": {"prefab": "Base", "components": {"Door": {"frame": {"current": 1}, "panels": [{}]}, "Frozen": null}},
    "Base": {"components": {"Door": {"frame": {"max": 300}, "panels": [{"max": 200}, {}]}, "Frozen": {}}}},
    "entities": [{"name": "A", "prefab": "Gate"}]})");
  const Door& door = Get<Door>("A");
  EXPECT_EQ(door.frame.current, 1);
  EXPECT_EQ(door.frame.max, 300);
  ASSERT_EQ(door.panels.size(), 1U);
  EXPECT_EQ(door.panels[0].max, 100);
  EXPECT_FALSE(world.HasComponent<Frozen>(Named("A")));
}

TEST_F(ScenePrefabTest, ReferencesAreLocalToEachNestedInstance) {
  const auto spawned = LoadWithTank(R"({"prefab": "Tank"}, {"prefab": "Tank"}, {"name": "Turret"})");
  ASSERT_EQ(spawned.size(), 7U);
  for (const std::size_t root : {0U, 3U}) {
    EXPECT_EQ(TargetOf(spawned[root]), spawned[root + 1]);
    EXPECT_EQ(TargetOf(spawned[root + 2]), spawned[root + 1]);
  }
}

TEST_F(ScenePrefabTest, ChildrenFollowTheInstancesPose) {
  LoadWithTank(R"({"prefab": "Tank", "components": {"Pose": {"x": 10}}})");
  EXPECT_EQ(Get<Pose>("Muzzle").x, 13);
  EXPECT_EQ(Get<Link>("Muzzle").entity, Named("Turret"));
}

TEST_F(ScenePrefabTest, ChildOfTheSameNameOverridesAndAnyOtherIsAdded) {
  const auto spawned = LoadWithTank(R"({"prefab": "Tank", "children": [{"name": "Flag"},
    {"name": "Turret", "children": [{"name": "Muzzle", "components": {"Pose": {"x": 5}}}]}]})");
  EXPECT_EQ(spawned.size(), 4U);
  EXPECT_EQ(Get<Pose>("Muzzle").x, 7);
  EXPECT_EQ(TargetOf(Named("Muzzle")), Named("Turret"));
  EXPECT_EQ(Get<Link>("Flag").entity, spawned[0]);
}

TEST_F(ScenePrefabTest, OverrideRefersToItsOwnInstancesChild) {
  const auto spawned = LoadWithTank(
      R"({"prefab": "Tank"}, {"prefab": "Tank", "components": {"Target": {"entity": "Muzzle"}}})");
  EXPECT_EQ(TargetOf(spawned[3]), spawned[5]);
}

TEST_F(ScenePrefabTest, SceneMayReferToAnInstancesChildIfThereIsOnlyOne) {
  EXPECT_THAT([&] { LoadWithTank(R"({"prefab": "Tank"}, {"prefab": "Tank"}, {"parent": "Turret"})"); },
              ThrowsError("ambiguous"));
  LoadWithTank(R"({"name": "Hat", "parent": "Turret"}, {"prefab": "Tank"})");
  EXPECT_EQ(Get<Link>("Hat").entity, Named("Turret"));
}

TEST_F(ScenePrefabTest, PrefabMayReferToAnEntityOfTheScene) {
  Load(R"({"prefabs": {"Car": {"components": {"Target": {"entity": "Road"}}}, "Taxi": {"prefab": "Car"}},
    "entities": [{"name": "Cab", "prefab": "Taxi"}, {"name": "Road"}]})");
  EXPECT_EQ(Get<Target>("Cab").entity, Named("Road"));
  EXPECT_EQ(TargetOf(world.Instantiate("Taxi")), Named("Road"));
}

TEST_F(ScenePrefabTest, WorldInstantiatesALoadedPrefabAfterTheSchemaIsGone) {
  LoadWithTank("");
  schema = Schema();
  const EntityID tank = world.Instantiate("Tank", Health{1, 2});
  EXPECT_EQ(world.GetComponent<Health>(tank).max, 2);
  EXPECT_EQ(TargetOf(tank), Named("Turret"));
  EXPECT_EQ(Get<Link>("Turret").entity, tank);
  EXPECT_EQ(Get<Pose>("Muzzle").x, 3);
}

TEST_F(ScenePrefabTest, LaterSceneUsesTheWorldsPrefabs) {
  LoadWithTank("");
  const auto spawned =
      Load(R"({"entities": [{}, {"prefab": "Tank", "components": {"Health": {"current": 3}}}]})");
  EXPECT_EQ(world.GetComponent<Health>(spawned[1]).max, 500);
  EXPECT_EQ(TargetOf(spawned[1]), Named("Turret"));
  EXPECT_EQ(Get<Link>("Turret").entity, spawned[1]);
}

TEST_F(ScenePrefabTest, ChildOfAnAlreadyExpandedPrefabCannotBeOverridden) {
  LoadWithTank("");
  ExpectRefused(R"({"entities": [{"prefab": "Tank", "children": [{"name": "Turret"}]}]})", 1,
                "cannot be overridden");
}

TEST_F(ScenePrefabTest, LaterSceneReplacesAPrefabOfTheSameName) {
  LoadWithTank("");
  Load(R"({"prefabs": {"Tank": {"components": {"Health": {"max": 101}}}}})");
  EXPECT_EQ(world.GetComponent<Health>(world.Instantiate("Tank")).max, 101);
}

TEST_F(ScenePrefabTest, ParentKeyInsideAPrefabIsKeptByInstances) {
  Load(
      R"({"prefabs": {"Pair": {"members": [{"name": "Low", "components": {"Pose": {"x": 4}}}, {"name": "High", "parent": "Low"}]}},
    "entities": [{}, {"prefab": "Pair"}]})");
  EXPECT_FALSE(world.HasComponent<Link>(Named("Low")));
  EXPECT_EQ(Get<Pose>("High").x, 4);
}

TEST_F(ScenePrefabTest, UnknownPrefabIsRefused) {
  ExpectRefused("{\"prefabs\": {\"Crate\": {}},\n\"entities\": [{\"prefab\": \"Crat\"}]}", 2,
                R"(unknown prefab "Crat"; did you mean "Crate"?)");
}

TEST_F(ScenePrefabTest, PrefabCycleIsRefusedEvenIfUnused) {
  ExpectRefused(R"({"prefabs": {"A": {"prefab": "A"}}})", 1, R"(prefab cycle: "A" -> "A")");
  ExpectRefused(R"({"prefabs": {"A": {"prefab": "B"},
    "B": {"children": [{"prefab": "A"}]}}})",
                2, R"(prefab cycle: "A" -> "B" -> "A")");
}

TEST_F(ScenePrefabTest, ErrorInsideAPrefabNamesIt) {
  ExpectRefused(R"({"prefabs": {"P": {"children": [
    {"name": "C", "components": {"Pose": {"q": 1}}}]}}})",
                2, R"(prefab "P": entity "C": Pose has no field)");
}

TEST_F(ScenePrefabTest, MisplacedKeysAreRefused) {
  ExpectRefused(R"({"prefabs": {"P": {"parent": "A"}}})", 1, "root cannot have");
  ExpectRefused(R"({"prefabs": {"P": {"members": [{"parent": "A"}]}}, "entities": [{"name": "A"}]})", 1,
                "inside the same prefab");
  ExpectRefused(R"({"entities": [{"members": []}]})", 1, "only a prefab");
  ExpectRefused(R"({"prefabs": {"P": {"children": [{"name": "C"}, {"name": "C"}]}},
    "entities": [{"prefab": "P", "children": [{"name": "C"}]}]})",
                2, "override is ambiguous");
}

}  // namespace
}  // namespace tumbler::test
