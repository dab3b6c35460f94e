#include <memory>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

/// Has the shape by which glm's types are recognised.
template <class T, int Count>
struct MathVector {
  T values[Count];
  static constexpr int length() { return Count; }  // NOLINT(readability-identifier-naming): glm's name
  T& operator[](int index) { return values[index]; }
};

struct Shapes {
  MathVector<float, 3> vector{};
  MathVector<MathVector<float, 2>, 2> matrix{};
  int grid[2][2] = {};
};

struct Padded {
  std::uint8_t small = 0;
  std::uint32_t large = 0;
};

struct Tree {
  EntityID owner;
  std::vector<Tree> branches;
};

struct Boss : Health {
  Pose lair;
};

using SchemaTest = SceneTest;

TEST_F(SchemaTest, DescriptionGivesKindsOffsetsAndVersion) {
  const ValueType& door = *schema.Find<Door>();
  EXPECT_EQ(schema.Find("Door"), &door);
  EXPECT_EQ(door.version, 3U);
  Door value;
  EXPECT_EQ(door.FindField("hinge")->In(&value), &value.hinge);
  EXPECT_EQ(door.FindField("hinge")->type->count, 3U);
  EXPECT_EQ(door.FindField("state")->type->element->kind, ValueKind::Signed);
  EXPECT_EQ(door.FindField("panels")->type->element, schema.Find<Health>());
  EXPECT_EQ(schema.Find<Padded>(), nullptr);
}

TEST_F(SchemaTest, TypesAreListedByRoleInOrderOfName) {
  schema.AddEvent<Tree>("Planted");
  schema.AddEvent<Padded>("Hit");
  EXPECT_THAT(schema.GetTypes(TypeRole::Event),
              testing::ElementsAre(schema.Find<Padded>(), schema.Find<Tree>()));
}

TEST_F(SchemaTest, MathTypesAndCArraysAreArrays) {
  schema.AddComponent<Shapes>("Shapes")
      .Field("vector", &Shapes::vector)
      .Field("matrix", &Shapes::matrix)
      .Field("grid", &Shapes::grid);
  Load(SceneWith(R"("Shapes": {"vector": [1, 2, 3], "matrix": [[1, 2], [3, 4]], "grid": [[5, 6], [7, 8]]})"));
  Reload();
  EXPECT_EQ(Get<Shapes>("Subject").vector[2], 3);
  EXPECT_EQ(Get<Shapes>("Subject").matrix[1][0], 3);
  EXPECT_EQ(Get<Shapes>("Subject").grid[1][1], 8);
  EXPECT_TRUE(IsPacked(*schema.Find<Shapes>()));
}

TEST_F(SchemaTest, FieldMayBeInheritedOrReachedByAFunction) {
  schema.AddComponent<Boss>("Boss").Field("max", &Boss::max).Field("lairX", [](Boss& boss) -> float& {
    return boss.lair.x;
  });
  Load(SceneWith(R"("Boss": {"max": 7, "lairX": 2})"));
  EXPECT_EQ(Get<Boss>("Subject").max, 7);
  EXPECT_EQ(Get<Boss>("Subject").lair.x, 2);
}

TEST_F(SchemaTest, OnlyTypesTiledBySavedFieldsArePacked) {
  schema.AddStruct<Padded>("Padded").Field("small", &Padded::small).Field("large", &Padded::large);
  schema.AddStruct<Boss>("Boss")
      .Field("current", &Boss::current)
      .Field("max", &Boss::max)
      .TransientField("lair", &Boss::lair);
  EXPECT_TRUE(IsPacked(*schema.Find<Link>()));
  EXPECT_FALSE(IsPacked(*schema.Find<Padded>()));
  EXPECT_FALSE(IsPacked(*schema.Find<Boss>()));
  EXPECT_FALSE(IsPacked(*schema.Find<Target>()));
}

TEST_F(SchemaTest, TypeMayHoldAListOfItself) {
  schema.AddComponent<Tree>("Tree").Field("branches", &Tree::branches).Field("owner", &Tree::owner);
  EXPECT_FALSE(Contains(*schema.Find<Tree>(), ValueKind::String));
  Load(SceneWith(R"("Tree": {"branches": [{"branches": [{"owner": "Subject"}]}]})"));
  EXPECT_EQ(Get<Tree>("Subject").branches.at(0).branches.at(0).owner, Named("Subject"));
}

TEST_F(SchemaTest, RegisteringTwiceIsRefused) {
  EXPECT_THAT([&] { schema.AddComponent<Padded>("Pose"); },
              ThrowsError("\"Pose\" already belongs", "Padded"));
  EXPECT_THAT([&] { schema.AddResource<Pose>("Other"); }, ThrowsError("already registered as \"Pose\""));
  EXPECT_THAT([&] { schema.AddAssetKind("mesh", {}); }, ThrowsError("asset kind \"mesh\""));
  EXPECT_THAT([&] { schema.SetHierarchy({}); }, ThrowsError("already set"));
  EXPECT_THAT([&] { schema.AddSceneKey<int>("entities", [](World&, int&) {}); }, ThrowsError("\"entities\""));
  EXPECT_THAT([&] { schema.AddEnum<std::byte>("Byte", {{"On", std::byte{1}}, {"ON", std::byte{2}}}); },
              ThrowsError("already has a value \"On\""));
}

TEST_F(SchemaTest, MisdescribedFieldIsRefused) {
  auto tree = schema.AddComponent<Tree>("Tree");
  EXPECT_THAT([&] { tree.Range(0, 1); }, ThrowsError("before any field"));
  tree.Field("owner", &Tree::owner);
  EXPECT_THAT([&] { tree.Field("owner", &Tree::branches); }, ThrowsError("already has a field \"owner\""));
  EXPECT_THAT([&] { tree.Field("again", &Tree::owner); }, ThrowsError("the same member"));
  EXPECT_THAT([&] { tree.Range(0, 1); }, ThrowsError("not a number"));
  EXPECT_THAT([&] { tree.Asset(); }, ThrowsError("not a string"));
  int elsewhere = 0;
  EXPECT_THAT([&] { tree.Field("stray", [&](Tree&) -> int& { return elsewhere; }); }, ThrowsError("outside"));
}

TEST_F(SchemaTest, UnregisteredFieldTypeIsNamedWithTheFix) {
  struct Holder {
    std::vector<Padded> items;
  };
  schema.AddComponent<Holder>("Holder").Field("items", &Holder::items);
  EXPECT_THAT([&] { Load("{}"); }, ThrowsError("Holder's field \"items\"", "Padded", "AddStruct"));
}

TEST_F(SchemaTest, UnknownAssetKindIsNamed) {
  struct Speaker {
    std::string sound;
  };
  schema.AddComponent<Speaker>("Speaker").Field("sound", &Speaker::sound).Asset("sound");
  EXPECT_THAT([&] { schema.Verify(); }, ThrowsError("unknown asset kind \"sound\""));
}

TEST_F(SchemaTest, AddedSceneKeyIsCheckedAndThenApplied) {
  using Teams = std::map<std::string, EntityID>;
  schema.AddSceneKey<Teams>("teams",
                            [](World& to, Teams& teams) { to.SetResource<Score>().leader = teams["red"]; });
  ExpectRefused("{\"teams\":\n{\"red\": \"Nobody\"}}", 2, "teams.red refers to \"Nobody\"");
  ExpectRefused(R"({"taems": {}})", 1, "did you mean \"teams\"?");
  Load(R"({"teams": {"red": "Ann"}, "entities": [{"name": "Ann"}]})");
  EXPECT_EQ(world.GetResource<Score>().leader, Named("Ann"));
}

TEST_F(SchemaTest, AddedEntityKeyRunsBeforeComponentsAndMayRefuse) {
  schema.AddEntityKey<int>("level", [](StagedEntity& entity, int& level) {
    if (level == 13) throw Error("there is no such level");
    entity.Set(Health{level * 10, level * 10});
  });
  ExpectRefused("{\"entities\": [{\n\"level\": 13}]}", 2, "there is no such level");
  Load(R"({"entities": [{"name": "Orc", "components": {"Health": {"current": 5}}, "level": 3}]})");
  EXPECT_EQ(Get<Health>("Orc").current, 5);
  EXPECT_EQ(Get<Health>("Orc").max, 30);
}

TEST_F(SchemaTest, MoveOnlyComponentLoadsButCannotBeCopiedFromAPrefab) {
  struct Handle {
    std::unique_ptr<int> owned;
    int number = 0;
  };
  schema.AddComponent<Handle>("Handle").Field("number", &Handle::number);
  ExpectRefused(
      "{\"prefabs\": {\"P\": {\"components\": {\"Handle\": {}}}},\n\"entities\": [{\"prefab\": \"P\"}]}", 2,
      "Handle");
  Load(SceneWith(R"("Handle": {"number": 4})"));
  EXPECT_EQ(Get<Handle>("Subject").number, 4);
}

}  // namespace
}  // namespace tumbler::test
