#include "fixture.hpp"

namespace tumbler::test {
namespace {

class ValueTest : public SceneTest {
 public:
  void ExpectBad(const std::string& components, const std::string& cause) {
    ExpectRefused(SceneWith(components), 3, cause);
  }
};

TEST_F(ValueTest, EveryKindOfFieldLoads) {
  Load(SceneWith(R"("Frozen": {}, "Door": {"locked": true, "state": "Jammed", "sign": "a\"b\u00e9",
    "hinge": [1, 2.5, -3], "frame": {"current": 9}, "panels": [{"max": 200}, {}], "delay": 0.5,
    "keys": {"front": "Subject"}, "glow": 4})"));
  const Door& door = Get<Door>("Subject");
  EXPECT_TRUE(world.HasComponent<Frozen>(Named("Subject")));
  EXPECT_TRUE(door.locked);
  EXPECT_EQ(door.state, Door::State::Jammed);
  EXPECT_EQ(door.sign, "a\"bé");
  EXPECT_THAT(door.hinge, testing::ElementsAre(1, 2.5, -3));
  EXPECT_EQ(door.frame.current, 9);
  ASSERT_EQ(door.panels.size(), 2U);
  EXPECT_EQ(door.panels[0].max, 200);
  EXPECT_EQ(door.delay, 0.5f);
  EXPECT_EQ(door.keys.at("front"), Named("Subject"));
  EXPECT_EQ(door.glow, 4);
}

TEST_F(ValueTest, OmittedFieldsTakeTheirDefaults) {
  Load(SceneWith(R"("Door": {"panels": [{}]})"));
  EXPECT_THAT(Get<Door>("Subject").hinge, testing::ElementsAre(0, 1, 0));
  EXPECT_EQ(Get<Door>("Subject").panels.at(0).max, 100);
}

TEST_F(ValueTest, EnumsTakeAnyLetterCase) {
  Load(SceneWith(R"("Door": {"state": "oPEN"})"));
  EXPECT_EQ(Get<Door>("Subject").state, Door::State::Open);
}

TEST_F(ValueTest, IntegersAreExactToTheirEnds) {
  Load(SceneWith(R"("Numbers": {"i8": -128, "u8": 255, "i16": 1e3, "u32": 7.0,
    "i64": -9223372036854775808, "u64": 18446744073709551615})"));
  Reload();
  const Numbers& numbers = Get<Numbers>("Subject");
  EXPECT_EQ(numbers.i8, -128);
  EXPECT_EQ(numbers.u8, 255);
  EXPECT_EQ(numbers.i16, 1000);
  EXPECT_EQ(numbers.u32, 7U);
  EXPECT_EQ(numbers.i64, INT64_MIN);
  EXPECT_EQ(numbers.u64, UINT64_MAX);
}

TEST_F(ValueTest, FloatAtItsBoundIsAcceptedAndATinyOneBecomesZero) {
  Load(SceneWith(R"("Numbers": {"ratio": 0.1, "single": 1e-60, "precise": 1e-999})"));
  EXPECT_EQ(Get<Numbers>("Subject").ratio, 0.1f);
  EXPECT_EQ(Get<Numbers>("Subject").single, 0);
  EXPECT_EQ(Get<Numbers>("Subject").precise, 0);
}

TEST_F(ValueTest, UnknownNameGetsTheNearestKnownOne) {
  ExpectBad(R"("Door": {"hnige": [0, 0, 0]})",
            R"(entity "Subject": Door has no field "hnige"; did you mean "hinge"?)");
  ExpectBad(R"("Helth": {})", R"(unknown component "Helth"; did you mean "Health"?)");
  ExpectBad(R"("Name": {})", R"(did you mean "NameComponent"?)");
  ExpectBad(R"("Door": {"state": "Opn"})", R"(Door.state cannot be "Opn"; did you mean "Open"?)");
  ExpectRefused(R"({"entites": []})", 1, R"(did you mean "entities"?)");
  ExpectRefused(R"({"entities": [{"nmae": "A"}]})", 1, R"(did you mean "name"?)");
  ExpectRefused(R"({"resources": {"Scor": {}}})", 1, R"(unknown resource "Scor"; did you mean "Score"?)");
}

TEST_F(ValueTest, UnknownNameNearNoneListsTheChoices) {
  ExpectBad(R"("Door": {"state": 2})", R"(the choices are "Jammed", "Shut", "Open")");
  ExpectBad(R"("Pose": {"y": 2})", R"(the only choice is "x")");
}

TEST_F(ValueTest, NameInTheWrongPlaceIsToldWhereItGoes) {
  ExpectBad(R"("Score": {})", "it is a resource");
  ExpectRefused(R"({"resources": {"Pose": {}}})", 1, "it is a component");
  ExpectRefused(R"({"entities": [{"Pose": {}}]})", 1, "put it inside \"components\"");
}

TEST_F(ValueTest, WrongTypeIsRefused) {
  ExpectBad(R"("Pose": {"x": "1"})", R"(Pose.x must be a number, not the string "1")");
  ExpectBad(R"("Pose": null)", "Pose must be an object, not null");
  ExpectBad(R"("Door": {"locked": 1})", "must be true or false, not 1");
  ExpectBad(R"("Door": {"sign": 1})", "must be a string");
  ExpectBad(R"("Door": {"hinge": [1, 2]})", "must be an array of 3, not an array of 2");
  ExpectBad(R"("Door": {"panels": {}})", "must be an array, not an object");
  ExpectBad(R"("Door": {"keys": []})", "must be an object");
  ExpectBad(R"("Door": {"panels": [{}, {"max": 1.5}]})",
            "Door.panels[1].max must be a whole number, not 1.5");
  ExpectBad(R"("Target": {"entity": true})", "must be an entity's name or id");
}

TEST_F(ValueTest, SceneOfTheWrongShapeIsRefused) {
  ExpectRefused("[]", 1, "a scene must be an object");
  for (const std::string key : {"entities", "prefabs", "resources", "include"}) {
    ExpectRefused("{\"" + key + "\":\n7}", 2, "\"" + key + "\" must be");
  }
  for (const std::string key : {"name", "id", "prefab", "components", "children"}) {
    ExpectRefused("{\"entities\": [{\"" + key + "\":\ntrue}]}", 2, "\"" + key + "\" must be");
  }
  ExpectRefused(R"({"entities": [7]})", 1, "an entity must be an object");
  ExpectRefused(R"({"prefabs": {"P": []}})", 1, "a prefab must be an object");
}

TEST_F(ValueTest, NumberOutOfRangeIsRefused) {
  ExpectBad(R"("Numbers": {"i8": 128})", "must be from -128 to 127, not 128");
  ExpectBad(R"("Numbers": {"i8": -129})", "must be from -128 to 127");
  ExpectBad(R"("Numbers": {"u32": -1})", "must be from 0 to 4294967295");
  ExpectBad(R"("Numbers": {"i64": 9223372036854775808})", "to 9223372036854775807");
  ExpectBad(R"("Numbers": {"u64": 18446744073709551616})", "to 18446744073709551615");
  ExpectBad(R"("Numbers": {"u64": 9007199254740993.0})", "in plain digits");
  ExpectBad(R"("Numbers": {"ratio": 0.11})", "must be from 0 to 0.1, not 0.11");
  ExpectBad(R"("Health": {"max": 0})", "must be from 1 to 1000");
  ExpectBad(R"("Door": {"hinge": [0, 6, 0]})", "Door.hinge[1] must be from -5 to 5");
  ExpectBad(R"("Door": {"delay": 0})", "must be above 0");
}

TEST_F(ValueTest, NumberThatIsNotFiniteIsRefused) {
  ExpectBad(R"("Pose": {"x": 1e39})", "finite float");
  for (const std::string number : {"1e999", "NaN", "nan", "Infinity", "-Infinity", "inf"}) {
    ExpectBad(R"("Pose": {"x": )" + number + "}", number + " is not a finite number");
  }
}

TEST_F(ValueTest, ValidatorIsReportedAtItsStruct) {
  ExpectBad("\"Health\": {\n\"current\": 101}", "Health: current is above max");
  ExpectBad(R"("Door": {"frame": {"max": 5}})", "Door.frame: current is above max");
}

TEST_F(ValueTest, ErrorIsOnTheLineOfTheKeyOrValueAtFault) {
  ExpectRefused(SceneWith("\"Pose\": {\n\"z\"\n:\n1\n}"), 4, "no field");
  ExpectRefused(SceneWith("\"Health\": {\n\"max\"\n:\n0\n}"), 6, "must be from");
}

TEST_F(ValueTest, NewerVersionIsRefusedBeforeItsUnknownKeys) {
  ExpectRefused("{\"holograms\": [],\n\"version\": 2}", 2, "version 2 is newer");
  ExpectRefused(R"({"version": "1"})", 1, "\"version\" must be 1");
  ExpectRefused(R"({"version": 0})", 1, "\"version\" must be 1");
}

TEST_F(ValueTest, LateErrorLeavesEntitiesPrefabsAndResourcesAlone) {
  Load(R"({"resources": {"Score": {"points": 1}}, "prefabs": {"P": {}}, "entities": [{"name": "Old"}]})");
  int added = 0;
  world.OnAdd<Pose>([&](World&, EntityID) { ++added; });
  ExpectRefused(R"({"resources": {"Score": {"points": 2}},
    "prefabs": {"P": {"components": {"Pose": {}}}, "Q": {}},
    "entities": [{"prefab": "P"}, {"name": "Last", "parent": "Last"}]})",
                3, "cycle");
  EXPECT_EQ(added, 0);
}

}  // namespace
}  // namespace tumbler::test
