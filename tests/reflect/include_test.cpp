#include "fixture.hpp"

namespace tumbler::test {
namespace {

class IncludeTest : public SceneTest {
 public:
  void LoadMain(const std::string& text) {
    LoadScene(world, schema, folder.Write("main.json", text), limits);
  }

  TempFolder folder;
};

TEST_F(IncludeTest, FilesShareNamesAndPrefabsAndLoadOnce) {
  folder.Write("lib/common.json", R"({"prefabs": {"P": {"components": {"Pose": {"x": 3}}}},
    "entities": [{"name": "Shared", "parent": "Own"}]})");
  folder.Write("lib/a.json", R"({"include": "common.json"})");
  LoadMain(
      R"({"include": ["lib\\a.json", "./lib/../lib/common.json"], "entities": [{"name": "Own", "prefab": "P"}]})");
  EXPECT_EQ(world.GetEntityCount(), 2U);
  EXPECT_EQ(Get<Pose>("Shared").x, 3);
}

TEST_F(IncludeTest, IncluderOverridesResourcesByField) {
  folder.Write("rules.json", R"({"resources": {"Score": {"points": 1, "goal": 50}}})");
  LoadMain(R"({"resources": {"Score": {"points": 2}}, "include": ["rules.json"]})");
  EXPECT_EQ(world.GetResource<Score>().points, 2);
  EXPECT_EQ(world.GetResource<Score>().goal, 50);
}

TEST_F(IncludeTest, AccentsInFoldersAreKept) {
  folder.Write(u8"Niveaux d'été/forêt.json", R"({"entities": [{"name": "Élan"}]})");
  LoadMain(R"({"include": ["Niveaux d'été/forêt.json"]})");
  EXPECT_TRUE(world.IsAlive(Named("Élan")));
}

TEST_F(IncludeTest, ErrorNamesTheIncludedFile) {
  folder.Write("lib/bad.json", SceneWith(R"("Nope": {})"));
  EXPECT_THAT([&] { LoadMain(R"({"include": ["lib/bad.json"]})"); }, ThrowsError("lib/bad.json:3: "));
}

TEST_F(IncludeTest, MissingFileIsRefused) {
  EXPECT_THAT([&] { LoadScene(world, schema, folder / "none.json"); }, ThrowsError("none.json: cannot read"));
  EXPECT_THAT([&] { LoadMain("{\"include\": [\n\"none.json\"]}"); },
              ThrowsError("main.json:2: cannot include \"none.json\""));
  EXPECT_THAT([&] { LoadMain(SceneWith(R"("Files": {"mesh": "none.glb"})")); },
              ThrowsError("main.json:3: ", "Files.mesh names \"none.glb\""));
}

TEST_F(IncludeTest, IncludeCycleIsRefused) {
  folder.Write("other.json", "{\n\"include\": [\"main.json\"]}");
  EXPECT_THAT([&] { LoadMain(R"({"include": ["other.json"]})"); },
              ThrowsError("other.json:2: include cycle"));
}

TEST_F(IncludeTest, PrefabDefinedInTwoFilesIsRefused) {
  folder.Write("other.json", "{\"prefabs\": {\n\"P\": {}}}");
  EXPECT_THAT([&] { LoadMain(R"({"include": ["other.json"], "prefabs": {"P": {}}})"); },
              ThrowsError("main.json:1: ", "already defined at", "other.json:2"));
}

TEST_F(IncludeTest, AssetIsRelativeToTheFileThatNamesIt) {
  const auto mesh = folder.Write("lib/art/rock.glb", "");
  folder.Write("lib/props.json",
               R"({"prefabs": {"Rock": {"components": {"Files": {"mesh": "art/rock.glb"}}}}})");
  LoadMain(R"({"include": ["lib/props.json"], "entities": [{"name": "A", "prefab": "Rock"},
    {"name": "B", "components": {"Files": {"mesh": "cube"}}}]})");
  EXPECT_EQ(Get<Files>("A").mesh, PathToUtf8(mesh));
  EXPECT_EQ(Get<Files>("B").mesh, "cube");
}

TEST_F(IncludeTest, DumpInAnotherFolderFindsItsAssets) {
  const auto mesh = folder.Write("art/rock.glb", "");
  LoadMain(SceneWith(R"("Files": {"mesh": "art/rock.glb"})"));
  const auto dump = folder.Write("out/deep/dump.json", "");
  DumpScene(world, schema, dump);
  EXPECT_THAT(folder.Read("out/deep/dump.json"), testing::HasSubstr("\"../../art/rock.glb\""));
  world = World();
  LoadScene(world, schema, dump);
  Reload();
  EXPECT_EQ(Get<Files>("Subject").mesh, PathToUtf8(mesh));
}

TEST_F(IncludeTest, FileNamedLikeABuiltInAssetStaysAFile) {
  folder.Write("cube", "");
  LoadMain(SceneWith(R"("Files": {"mesh": "./cube"})"));
  EXPECT_THAT(DumpSceneText(world, schema, folder.GetPath()), testing::HasSubstr("\"./cube\""));
}

TEST_F(IncludeTest, CheckFollowsLinkedScenesAndChangesNothing) {
  const auto path = folder.Write(
      "main.json",
      R"({"prefabs": {"P": {}}, "entities": [{"components": {"Files": {"scene": "town/town.json"}}}]})");
  folder.Write("town/town.json",
               R"({"entities": [{"prefab": "P", "components": {"Files": {"scene": "inn.json"}}}]})");
  EXPECT_THAT([&] { CheckScene(world, schema, path); }, ThrowsError("town/town.json:1: ", "inn.json"));

  folder.Write("town/inn.json", SceneWith(R"("Files": {"scene": "../main.json"})"));
  const SceneSummary summary = CheckScene(world, schema, path);
  EXPECT_EQ(summary.entities, 1U);
  EXPECT_EQ(summary.prefabs, 1U);
  EXPECT_EQ(summary.linkedScenes, 2U);
  EXPECT_EQ(world.GetEntityCount(), 0U);
  EXPECT_EQ(world.FindPrefab("P"), nullptr);
}

}  // namespace
}  // namespace tumbler::test
