#include <nlohmann/json.hpp>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Json = nlohmann::json;

TEST(JsonSchemaTest, FieldsCarryTypesRangesDefaultsAndDescriptions) {
  const Json definitions = Json::parse(MakeJsonSchema(MakeSchema())).at("definitions");
  EXPECT_EQ(definitions["Health"]["properties"]["max"],
            Json::parse(R"({"type": "integer", "minimum": 1, "maximum": 1000, "default": 100})"));
  EXPECT_EQ(definitions["Health"]["additionalProperties"], false);
  EXPECT_EQ(definitions["Pose"]["properties"]["x"]["description"], "Metres east.");
  EXPECT_EQ(definitions["Door"]["properties"]["hinge"]["maxItems"], 3);
  EXPECT_EQ(definitions["Door"]["x-version"], 3);
  EXPECT_EQ(definitions["Door::State"]["anyOf"][0]["enum"], Json::parse(R"(["Jammed", "Shut", "Open"])"));
}

TEST(JsonSchemaTest, AddedKeysAreListedAndEveryReferenceResolves) {
  Schema schema = MakeSchema();
  schema.AddSceneKey<Score>("rules", [](World&, Score&) {});
  const Json root = Json::parse(MakeJsonSchema(schema));
  EXPECT_EQ(root["properties"]["rules"]["$ref"], "#/definitions/Score");
  const Json leaves = root.flatten();
  for (const auto& leaf : leaves.items()) {
    if (!leaf.key().ends_with("/$ref")) continue;
    EXPECT_TRUE(root.contains(Json::json_pointer(leaf.value().get<std::string>().substr(1)))) << leaf.value();
  }
}

}  // namespace
}  // namespace tumbler::test
