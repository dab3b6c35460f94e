#include <nlohmann/json.hpp>

#include <tumbler/reflect.hpp>

#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

struct Disc {
  float radius = 1.0f;
  [[nodiscard]] float GetWidth() const { return 2 * radius; }
};

struct Plank {
  float width = 1.0f;
  [[nodiscard]] float GetWidth() const { return width; }
};

struct Measuring {
  float (*getWidth)(const void*);

  template <class T>
  static constexpr Measuring Of() {
    return {[](const void* held) { return static_cast<const T*>(held)->GetWidth(); }};
  }
};

struct Outline : OneOf<Measuring> {
  int layer = 0;
};

struct Outlines {
  SharedMap<Outline> byName{};
};

Schema DescribeOutlines(bool isDiscFirst) {
  Schema schema;
  schema.AddStruct<Outline>("Outline").Field("layer", &Outline::layer);
  schema.AddResource<Outlines>("Outlines").Field("byName", &Outlines::byName);
  for (const bool isDisc : {isDiscFirst, !isDiscFirst}) {
    if (isDisc) schema.AddAlternative<Outline, Disc>("Disc").Shorthand().Field("radius", &Disc::radius);
    if (!isDisc) schema.AddAlternative<Outline, Plank>("Plank").Field("width", &Plank::width);
  }
  return schema;
}

TEST(OneOf, IsReadAndWrittenUnderTheKeyOfWhatItHolds) {
  const Schema schema = DescribeOutlines(true);
  World world;
  LoadSceneText(world, schema, R"({"resources": {"Outlines": {"byName": {
    "a": {"Disc": 3, "layer": 2}, "b": {"Plank": {"width": 5}}}}}})");
  for (const auto& [name, width] : {std::pair("a", 6.0f), std::pair("b", 5.0f)}) {
    const auto outline = world.GetResource<Outlines>().byName.Find(name);
    EXPECT_EQ(outline->GetBehavior()->getWidth(outline->GetData()), width);
  }
  EXPECT_THAT(DumpSceneText(world, schema),
              testing::HasSubstr(R"({"a": {"layer": 2, "Disc": {"radius": 3}}, "b": {"layer": 0, "Plank")"));
  EXPECT_THAT(
      [&] {
        LoadSceneText(world, schema, R"({"resources": {"Outlines": {"byName": {"c": {"Plank": 5}}}}})");
      },
      ThrowsError("Plank must be an object"));
}

TEST(OneOf, ItsJsonSchemaAsksForOneKeyWhateverTheOrderOfRegistration) {
  const std::string text = MakeJsonSchema(DescribeOutlines(false));
  EXPECT_EQ(text, MakeJsonSchema(DescribeOutlines(true)));
  const nlohmann::json definitions = nlohmann::json::parse(text).at("definitions");
  EXPECT_EQ(definitions["Outline"]["oneOf"],
            nlohmann::json::parse(R"([{"required": ["Disc"]}, {"required": ["Plank"]}])"));
  EXPECT_EQ(definitions["DiscOutline"]["anyOf"][1]["type"], "number");
}

TEST(OneOf, AKeyIsTakenOnceAndItsHolderComesFirst) {
  Schema schema;
  const auto add = [&schema](const char* key) { schema.AddAlternative<Outline, Disc>(key); };
  EXPECT_THAT([&] { add("Disc"); }, ThrowsError("before its alternative"));
  schema.AddStruct<Outline>("Outline").Field("layer", &Outline::layer);
  EXPECT_THAT([&] { add("layer"); }, ThrowsError("already has the key"));
}

TEST(SharedMap, AnEditLeavesCopiesAndFoundValuesAsTheyWere) {
  SharedMap<int> map;
  map["a"] = 1;
  const SharedMap<int> copy = map;
  EXPECT_TRUE(copy.IsSharedWith(map));
  map["a"] = 2;
  const std::shared_ptr<const int> found = map.Find("a");
  map["a"] = 3;
  EXPECT_FALSE(copy.IsSharedWith(map));
  EXPECT_EQ(std::tuple(*copy.Find("a"), *found, *map.Find("a")), std::tuple(1, 2, 3));
  EXPECT_EQ(map.Find("b"), nullptr);
}

}  // namespace
}  // namespace tumbler::test
