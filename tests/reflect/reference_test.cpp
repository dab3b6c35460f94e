#include "fixture.hpp"

namespace tumbler::test {
namespace {

using ReferenceTest = SceneTest;

/// Entity i has entity i + 1 as its parent, so every parent comes after its child.
std::string MakeChain(int length, const std::string& lastParent) {
  std::string text = "{\"entities\": [\n";
  for (int i = 0; i < length; ++i) {
    text += "{\"id\": " + std::to_string(i) +
            ", \"parent\": " + (i + 1 < length ? std::to_string(i + 1) : lastParent) +
            ", \"components\": {\"Pose\": {\"x\": 1}}},\n";
  }
  return text + "]}";
}

TEST_F(ReferenceTest, NamesAndIdsResolveInEitherDirection) {
  const auto spawned = Load(R"({"resources": {"Score": {"leader": "B"}}, "entities": [
    {"name": "A", "components": {"Target": {"entity": "B", "others": ["A", "third", 4, null]}}},
    {"components": {"NameComponent": {"name": "B"}}}, {"id": "third"}, {"id": 4}]})");
  EXPECT_EQ(Get<Target>("A").entity, spawned[1]);
  EXPECT_THAT(Get<Target>("A").others, testing::ElementsAre(spawned[0], spawned[2], spawned[3], EntityID()));
  EXPECT_EQ(world.GetResource<Score>().leader, spawned[1]);
  EXPECT_FALSE(world.HasComponent<NameComponent>(spawned[2]));
}

TEST_F(ReferenceTest, ObserversSeeValidReferences) {
  bool wasAlive = false;
  world.OnAdd<Target>(
      [&](World& in, EntityID entity) { wasAlive = in.IsAlive(in.GetComponent<Target>(entity).entity); });
  Load(R"({"entities": [{"components": {"Target": {"entity": "Later"}}}, {"name": "Later"}]})");
  EXPECT_TRUE(wasAlive);
}

TEST_F(ReferenceTest, SecondLoadRefersToItsOwnEntities) {
  const std::string text = R"({"entities": [{"name": "A", "components": {"Target": {"entity": "A"}}}]})";
  Load(text);
  const EntityID second = Load(text).at(0);
  EXPECT_EQ(world.GetComponent<Target>(second).entity, second);
}

TEST_F(ReferenceTest, MissingEntityIsRefused) {
  ExpectRefused(SceneWith(R"("Target": {"entity": "Subjcet"})"), 3,
                R"(no entity has that name or id; did you mean "Subject"?)");
  ExpectRefused("{\"entities\": [{\n\"parent\": \"Nobody\"}]}", 2, "parent refers to \"Nobody\"");
}

TEST_F(ReferenceTest, RepeatedNameIsRefusedOnlyWhenReferredTo) {
  const std::string twins =
      "{\"entities\": [{\"name\": \"Twin\", \"id\": \"elder\"},\n{\"name\": \"Twin\"},\n";
  ExpectRefused(twins + R"({"parent": "Twin"}]})", 3,
                "ambiguous: the entities at level.json:1 and level.json:2");
  const auto spawned = Load(twins + R"({"parent": "elder"}]})");
  EXPECT_EQ(world.GetComponent<Link>(spawned[2]).entity, spawned[0]);
}

TEST_F(ReferenceTest, DuplicateIdOrSecondNameIsRefused) {
  ExpectRefused("{\"entities\": [{\"id\": \"a\"},\n{\"id\": \"a\"}]}", 2, "duplicate id \"a\"");
  ExpectRefused(SceneWith(R"("NameComponent": {"name": "Other"})"), 3, "second name");
}

TEST_F(ReferenceTest, ChildrenArePlacedAfterTheirParentsWhateverTheFileOrder) {
  Load(R"({"entities": [
    {"name": "Hand", "parent": "Arm", "components": {"Pose": {"x": 1}}},
    {"name": "Body", "components": {"Pose": {"x": 100}}, "children": [{"name": "Arm", "components": {"Pose": {"x": 10}}}]}]})");
  EXPECT_EQ(Get<Pose>("Hand").x, 111);
  EXPECT_EQ(Get<Link>("Hand").local, 1);
  EXPECT_EQ(Get<Link>("Hand").entity, Named("Arm"));
  EXPECT_EQ(Get<Link>("Arm").entity, Named("Body"));
}

TEST_F(ReferenceTest, ParentCycleIsRefusedHoweverItIsWritten) {
  ExpectRefused(R"({"entities": [{"name": "A", "parent": "A"}]})", 1, R"(parent cycle: "A" -> "A")");
  ExpectRefused(R"({"entities": [{"name": "Tail", "parent": "A"},
    {"name": "A", "parent": "B"},
    {"name": "B", "components": {"Link": {"entity": "A"}}}]})",
                2, R"(parent cycle: "A" -> "B" -> "A")");
  ExpectRefused(R"({"entities": [{"name": "A", "parent": "B", "children": [{"name": "B"}]}]})", 1,
                "parent cycle");
  ExpectRefused(MakeChain(1000, "0"), 2, "-> ... ->");
}

TEST_F(ReferenceTest, ParentGivenTwiceIsRefused) {
  ExpectRefused(R"({"entities": [{"name": "A"}, {"parent": "A", "components": {"Link": {"entity": "A"}}}]})",
                1, "given twice");
  ExpectRefused(R"({"entities": [{"name": "A", "children": [{"parent": "A"}]}]})", 1, "cannot also have");
}

TEST_F(ReferenceTest, ParentNeedsHierarchyRules) {
  schema = Schema();
  ExpectRefused(R"({"entities": [{"name": "A"}, {"parent": "A"}]})", 1, "no hierarchy");
}

TEST_F(ReferenceTest, ChainAHundredThousandDeepLoadsAndDumps) {
  const auto spawned = Load(MakeChain(100'000, "null"));
  EXPECT_EQ(world.GetComponent<Pose>(spawned.front()).x, 100'000);
  Reload();
  EXPECT_EQ(world.GetEntityCount(), 100'000U);
}

}  // namespace
}  // namespace tumbler::test
