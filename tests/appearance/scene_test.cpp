#include <tumbler/appearance.hpp>
#include <tumbler/assets.hpp>
#include <tumbler/reflect.hpp>
#include <tumbler/scene.hpp>
#include <tumbler/state.hpp>

#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"
#include "support/triangle_model.hpp"

namespace tumbler::test {
namespace {

struct Program {
  Program() {
    DescribeSceneModule(schema);
    EnableHierarchy(world);
    RegisterAssetsModule(schema, world);
    RegisterAppearanceModule(schema, world, systems);
  }

  AssetLibrary& Library() { return world.GetResource<AssetLibrary>(); }
  template <class T>
  T& Get(std::string_view name) {
    return world.GetComponent<T>(FindByName(world, name));
  }

  Schema schema;
  World world;
  SystemManager systems;
  SimulationState state{world, schema};
};

class Appearance : public testing::Test, public Program {
 public:
  Appearance() { folder.Write("game/art/hand.gltf", MakeTriangleModel()); }

  void Load(std::string_view text) { LoadScene(world, schema, folder.Write("game/scene.json", text)); }

  TempFolder folder;
};

const char* const kScene = R"({
  "materials": {"red": {"albedo": [1, 0, 0, 1]}},
  "prefabs": {"Crate": {"components": {"MeshRenderer": {"mesh": "cube", "material": "red"}}}},
  "entities": [
    {"name": "Box", "prefab": "Crate"},
    {"name": "Shard", "components": {"MeshRenderer": {"mesh": "art/hand.gltf#0", "material": "art/hand.gltf#0"}}},
    {"name": "Hero", "model": "art\\hand.gltf", "components": {"Transform": {"position": [0, 0, 5]}}}]})";

void ExpectScene(Program& program) {
  AssetLibrary& library = program.Library();
  EXPECT_EQ(program.Get<MeshRenderer>("Box").meshIndex, library.LoadMesh("cube"));
  EXPECT_EQ(library.FindMaterial(program.world, program.Get<MeshRenderer>("Box").materialIndex)->albedo,
            glm::vec4(1, 0, 0, 1));
  EXPECT_EQ(library.FindMaterial(program.world, program.Get<MeshRenderer>("Shard").materialIndex)->roughness,
            0.25f);
  EXPECT_EQ(program.Get<Transform>("Hand").position, glm::vec3(1, 2, 5));
  EXPECT_EQ(program.Get<MeshRenderer>("Hand").meshIndex, program.Get<MeshRenderer>("Shard").meshIndex);
  EXPECT_EQ(program.Get<MeshRenderer>("Hand").materialIndex, -1);
  EXPECT_EQ(library.GetMesh(program.Get<ModelComponent>("Hero").meshIndex).positions.at(0),
            glm::vec3(1, 2, 0));
}

TEST_F(Appearance, SceneNamesMeshesMaterialsAndModels) {
  Load(kScene);
  ExpectScene(*this);
  EXPECT_EQ(world.GetEntityCount(), 5U);
  Load(R"({"entities": [{"components": {"MeshRenderer": {"material": "red"}}}]})");
}

TEST_F(Appearance, DumpsSavesAndHashesGoByNameAndNotByIndex) {
  Load(kScene);
  DumpScene(world, schema, folder / "game/dump.json");
  state.Save(folder / "game/slot.save");
  EXPECT_THAT(folder.Read("game/dump.json"), testing::HasSubstr(R"("mesh": "art/hand.gltf#0")"));
  std::filesystem::rename(folder / "game", folder / "moved");

  Program dumped;
  Program saved;
  for (Program* program : {&dumped, &saved}) {
    for (const char* name : {"first", "second", "third"}) program->Library().AddMesh(name, MakeCube());
  }
  LoadScene(dumped.world, dumped.schema, folder / "moved/dump.json");
  EXPECT_THAT(saved.state.Load(folder / "moved/slot.save").notices, testing::IsEmpty());
  ExpectScene(dumped);
  ExpectScene(saved);
  EXPECT_NE(saved.Get<MeshRenderer>("Hand").meshIndex, Get<MeshRenderer>("Hand").meshIndex);
  EXPECT_EQ(saved.state.GetHash(), state.GetHash());
}

TEST_F(Appearance, ModelsNodesCanBeOverriddenReferredToAndInstanced) {
  Load(R"({"prefabs": {"Robot": {"model": "art/hand.gltf", "children": [
      {"name": "Arm", "children": [{"name": "Hand", "components": {"TagComponent": {"tag": "grip"}}}]}]}},
    "entities": [{"prefab": "Robot"}, {"name": "Sword", "parent": "Hand"}]})");
  EXPECT_EQ(world.GetEntityCount(), 4U);
  EXPECT_EQ(Get<Transform>("Sword").position, glm::vec3(1, 2, 0));
  world.Instantiate("Robot", Transform{{10, 0, 0}});
  ASSERT_EQ(FindByTag(world, "grip").size(), 2U);
  EXPECT_EQ(world.GetComponent<Transform>(FindByTag(world, "grip")[1]).position, glm::vec3(11, 2, 0));
}

TEST_F(Appearance, SpawnModelMakesTheSameTree) {
  const std::vector<EntityID> made =
      SpawnModel(world, PathToUtf8(folder / "game/art/hand.gltf"), {{0, 0, 5}});
  EXPECT_EQ(made.size(), 3U);
  EXPECT_EQ(Get<Transform>("Hand").position, glm::vec3(1, 2, 5));
  world.DestroyEntity(made[0]);
  EXPECT_EQ(world.GetEntityCount(), 0U);
}

TEST_F(Appearance, BadNamesAreRefusedAtTheirLine) {
  const auto expectRefused = [&](const std::string& entity, const char* cause) {
    EXPECT_THAT(
        [&] {
          Load("{\"materials\": {\"red\": {}}, \"prefabs\": {\"P\": {}}, \"entities\": [{},\n" + entity +
               "]}");
        },
        ThrowsError("scene.json:2:", cause));
    EXPECT_EQ(world.GetEntityCount(), 0U);
  };
  expectRefused(R"({"components": {"MeshRenderer": {"material": "redd"}}})", "did you mean \"red\"");
  expectRefused(R"({"components": {"MeshRenderer": {"material": "art/hand.gltf#1"}}})", "no material 1");
  expectRefused(R"({"components": {"MeshRenderer": {"mesh": "cub"}}})", "did you mean \"cube\"");
  expectRefused(R"({"components": {"Camera": {"nearPlane": 2, "farPlane": 1}}})", "beyond nearPlane");
  expectRefused(R"({"components": {"LightComponent": {"range": -1}}})", "range");
  expectRefused(R"({"components": {"LODGroupComponent": {"distances": [9, 3]}}})", "must rise");
  expectRefused(R"({"components": {"SkyboxComponent": {"type": "Cubemap"}}})", "one image or six");
  expectRefused(R"({"model": "gone.glb"})", "gone.glb: there is no such file");
  expectRefused(R"({"model": 3})", "must be a string");
  expectRefused(R"({"model": "art/hand.gltf", "prefab": "P"})", "cannot have both");
}

TEST_F(Appearance, FileThatHasAPlaceholderLoadsButFailsACheck) {
  folder.Write("game/broken.glb", "glTF");
  folder.Write("game/broken.png", "PNG");
  const std::pair<const char*, const char*> cases[] = {
      {R"("entities": [{"components": {"MeshRenderer": {"mesh": "broken.glb"}}}])",
       "broken.glb: it is cut short"},
      {R"("entities": [{"components": {"MeshRenderer": {"mesh": "gone.glb"}}}])", "there is no file"},
      {R"("entities": [{"components": {"Text3DComponent": {"font": "gone.ttf"}}}])", "there is no file"},
      {R"("materials": {"m": {"albedoMap": "broken.png"}})", "broken.png: it is not a PNG"},
      {R"("materials": {"m": {"normalMap": "gone.png"}})", "there is no file"}};
  for (const auto& [keys, cause] : cases) {
    const auto path = folder.Write("game/scene.json", std::string("{\n").append(keys).append("}"));
    EXPECT_THAT([&] { CheckScene(world, schema, path); }, ThrowsError("scene.json:2:", cause));
    EXPECT_NO_THROW(LoadScene(world, schema, path));
  }
}

TEST_F(Appearance, ModelsCountTowardsTheLimitOfEntities) {
  const auto scene = folder.Write(
      "game/scene.json", R"({"entities": [{"model": "art/hand.gltf"}, {"model": "art/hand.gltf"}]})");
  EXPECT_THAT([&] { LoadScene(world, schema, scene, {.entities = 5}); }, ThrowsError("limit of 5"));
}

TEST_F(Appearance, MeshThatIsOnlyInAMountIsNamedByItsPathThere) {
  folder.Write("pack/props/rock.gltf", MakeTriangleModel());
  Library().GetFileSystem().Mount(folder / "pack");
  Load(R"({"entities": [{"name": "Rock", "components": {"MeshRenderer": {"mesh": "props/rock.gltf#0"}}}]})");
  EXPECT_EQ(Get<MeshRenderer>("Rock").meshIndex, Library().LoadMesh("props/rock.gltf#0"));
  EXPECT_THAT(DumpSceneText(world, schema), testing::HasSubstr(R"("props/rock.gltf#0")"));
}

}  // namespace
}  // namespace tumbler::test
