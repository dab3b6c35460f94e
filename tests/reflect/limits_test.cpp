#include "fixture.hpp"

namespace tumbler::test {
namespace {

using LimitsTest = SceneTest;

std::string Repeat(const std::string& text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

/// Prefab "P0" is `leaf`, and each next one has `width` children of the one before.
std::string MakePrefabs(int levels, int width, const std::string& leaf = "{}") {
  std::string text = R"("prefabs": {"P0": )" + leaf + ",";
  for (int i = 1; i <= levels; ++i) {
    text += "\"P" + std::to_string(i) + R"(": {"children": [)" +
            Repeat(R"({"prefab": "P)" + std::to_string(i - 1) + "\"},", width) + "]},";
  }
  return text + "},";
}

TEST_F(LimitsTest, DeepNestingIsRefused) {
  ExpectRefused(std::string(1'000'000, '['), 1, "nesting is past the limit of 128");
}

TEST_F(LimitsTest, PrefabsThatMultiplyAreRefusedWithoutBeingBuilt) {
  ExpectRefused("{" + MakePrefabs(30, 10) + "}", 1, "prefabs expand past the limit of 500000 entities");
}

TEST_F(LimitsTest, TooManyInstancesAreRefusedWithoutBeingBuilt) {
  ExpectRefused("{" + MakePrefabs(5, 10) + "\n\"entities\": [" + Repeat(R"({"prefab": "P5"},)", 100) + "]}",
                2, "the scene expands past the limit of 4000000 entities");
}

TEST_F(LimitsTest, LargeValueCopiedManyTimesIsRefused) {
  const std::string leaf = R"({"components": {"Door": {"sign": ")" + std::string(100'000, 'x') + "\"}}}";
  ExpectRefused("{" + MakePrefabs(5, 10, leaf) + "}", 1, "past the limit of 2147483648 bytes");
}

TEST_F(LimitsTest, LongPrefabChainIsRefusedFromEitherEnd) {
  ExpectRefused("{" + MakePrefabs(10'000, 1) + "}", 1, "prefabs are nested past the limit of 64");
  ExpectRefused("{" + MakePrefabs(64, 1) + "}", 1, "prefabs are nested past the limit of 64");
  EXPECT_EQ(Load("{" + MakePrefabs(63, 1) + R"("entities": [{"prefab": "P63"}]})").size(), 64U);
}

TEST_F(LimitsTest, SceneAtTheLimitsLoadsAndOneMoreIsRefused) {
  limits.entities = 2;
  ExpectRefused("{\"entities\": [{}, {},\n{}]}", 2, "limit of 2 entities");
  limits.values = 4;
  ExpectRefused("{\"entities\": [{}, {}],\n\"version\": 1}", 2, "limit of 4 values");
  EXPECT_EQ(Load(R"({"entities": [{}, {}]})").size(), 2U);
}

TEST_F(LimitsTest, OversizedFileIsRefused) {
  const TempFolder folder;
  const auto path = folder.Write("big.json", "{}" + std::string(99, ' '));
  limits.fileBytes = 100;
  EXPECT_THAT([&] { LoadScene(world, schema, path, limits); }, ThrowsError("big.json", "limit of 100 bytes"));
  ExpectRefused(folder.Read("big.json"), 1, "limit of 100 bytes");
}

TEST_F(LimitsTest, DeepIncludesAreRefused) {
  const TempFolder folder;
  for (int i = 0; i < 40; ++i) {
    folder.Write(std::to_string(i) + ".json", R"({"include": ")" + std::to_string(i + 1) + ".json\"}");
  }
  EXPECT_THAT([&] { LoadScene(world, schema, folder / "0.json"); },
              ThrowsError("32.json:1: ", "limit of 32"));
}

}  // namespace
}  // namespace tumbler::test
