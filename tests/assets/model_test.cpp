#include <map>
#include <numbers>

#include <tumbler/assets.hpp>
#include <tumbler/reflect/file.hpp>

#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"
#include "support/triangle_model.hpp"

namespace tumbler::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

const fs::path kModels = TUMBLER_TEST_MODELS;

Model Parse(const std::string& text) {
  return LoadModel("hand.gltf", [&text](const std::string& path) {
    return path == "hand.gltf" ? text : throw Error("absent");
  });
}

/// Positive if the triangles face outwards.
float GetVolume(const Mesh& mesh) {
  float volume = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto at = [&](std::size_t corner) { return mesh.positions[mesh.indices[i + corner]]; };
    volume += glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
    EXPECT_GT(glm::dot(glm::cross(at(1) - at(0), at(2) - at(0)), mesh.normals[mesh.indices[i]]), 0);
  }
  return volume;
}

TEST(BuiltInShapes, FaceOutwardsAndHaveTheirVolumes) {
  constexpr double kPi = std::numbers::pi;
  AssetLibrary library;
  for (const auto& [name, volume] : std::map<std::string, double>{{"cube", 1},
                                                                  {"sphere", kPi / 6},
                                                                  {"cylinder", kPi / 4},
                                                                  {"capsule", kPi / 6 + kPi / 4},
                                                                  {"plane", 0}}) {
    const Mesh& mesh = library.GetMesh(library.LoadMesh(name));
    mesh.Verify();
    EXPECT_NEAR(GetVolume(mesh), volume, 0.02 * volume + 1e-6) << name;
    EXPECT_EQ(std::ranges::max(mesh.positions, {}, [](const glm::vec3& at) { return at.x; }).x, 0.5f) << name;
  }
}

TEST(AssetLibrary, AddedMeshIsCheckedAndKeepsItsName) {
  AssetLibrary library;
  const int index = library.AddMesh("rock", MakePlane(1, 1));
  EXPECT_EQ(AssetLibrary(library).LoadMesh("rock"), index);
  EXPECT_EQ(library.FindShape(library.GetShapeHash(index)), index);
  EXPECT_THAT([&] { library.AddMesh("rock", {}); }, ThrowsError("rock", "taken"));
  EXPECT_THAT([&] { library.AddMesh("cube", {}); }, ThrowsError("taken"));
  EXPECT_THAT([&] { library.AddMesh("bad", {{{0, 0, 0}}, {0, 0, 1}}); }, ThrowsError("bad", "index 1"));
  EXPECT_THAT([&] { (void)library.GetMesh(99); }, ThrowsError("99"));
}

TEST(AssetLibrary, FileThatWasMissingLoadsOnceItIsThere) {
  const TempFolder folder;
  const std::string path = PathToUtf8(folder / "añadido #1.gltf");
  AssetLibrary library;
  EXPECT_THAT([&] { library.LoadMesh(path); }, ThrowsError(path, "no such file"));
  folder.Write("añadido #1.gltf", "\xEF\xBB\xBF" + MakeTriangleModel());
  EXPECT_EQ(library.GetMesh(library.LoadMesh(path + "#0")).indices.size(), 3U);
  EXPECT_THAT([&] { library.LoadMesh(path + "#1"); }, ThrowsError("no mesh 1"));
}

TEST(Gltf, GivesNodesMeshesAndMaterials) {
  const Model model = Parse(MakeTriangleModel());
  ASSERT_EQ(model.nodes.size(), 2U);
  EXPECT_EQ(model.nodes[1].name, "Hand");
  EXPECT_EQ(model.nodes[1].parent, 0U);
  EXPECT_EQ(model.meshes[0].normals[0], glm::vec3(0, 0, 1));
  EXPECT_EQ(model.meshes[0].parts.at(0).material, "hand.gltf#0");
  const Material& material = model.materials.at(0);
  EXPECT_EQ(material.albedo, glm::vec4(0, 1, 0, 1));
  EXPECT_EQ(material.roughness, 0.25f);
  EXPECT_EQ(material.blend, Material::Blend::Cutout);
  EXPECT_EQ(material.culling, Material::Culling::None);
  EXPECT_THAT(model.Merge().positions,
              ElementsAre(glm::vec3(1, 2, 0), glm::vec3(3, 2, 0), glm::vec3(1, 4, 0)));
}

TEST(Gltf, MirroringMatrixKeepsTheFrontInFront) {
  const Mesh mesh = Parse(MakeTriangleModel(R"("translation": [0, 1, 0])",
                                            R"("matrix": [0,1,0,0, 1,0,0,0, 0,0,3,0, 0,0,1,1])"))
                        .Merge();
  EXPECT_LT(glm::distance(mesh.positions[1], glm::vec3(1, 2, 2)), 1e-5);
  EXPECT_NEAR(mesh.normals[0].z, 1, 1e-5);
  EXPECT_GT(GetVolume(mesh), 0);
}

TEST(Gltf, SparseAccessorReplacesSomeValues) {
  const Model model = Parse(MakeTriangleModel(R"("type": "VEC3")", R"("type": "VEC3", "sparse": {"count": 1,
    "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 24}})"));
  EXPECT_EQ(model.meshes[0].positions[0], glm::vec3(0, 1, 0));
}

TEST(Gltf, DamageIsRefusedWithItsCause) {
  const auto expectRefused = [](const char* from, const std::string& to, const char* cause) {
    EXPECT_THAT([&] { Parse(MakeTriangleModel(from, to)); }, ThrowsError("hand.gltf: ", cause));
  };
  expectRefused(R"("count": 3)", R"("count": 4)", "mesh 0: an accessor ends past buffer view 0");
  expectRefused(R"("count": 3)", R"("count": 4000000000)", "limit");
  expectRefused(R"("count": 3)", R"("count": 2)", "whole triangles");
  expectRefused(R"("buffer": 0,)", R"("buffer": 0, "byteOffset": 4,)", "ends past its buffer");
  expectRefused("VEC3", "VEC2", "wrong type");
  expectRefused(R"("POSITION": 0)", R"("POSITION": 5)", "no accessor 5");
  expectRefused(R"("material": 0)", R"("material": 1)", "no material 1");
  expectRefused(R"("mesh": 0)", R"("children": [0])", "own ancestor");
  expectRefused("[2, 2, 2]", "[2, 2]", "node 0: its scale has 2 numbers");
  expectRefused("[2, 2, 2]", "[2, 2, 1e99]", "not finite");
  expectRefused("2.0", "1.0", "only glTF 2");
  expectRefused("data:application/octet-stream;base64,", "gone.bin?", "gone.bin");
  expectRefused("{", R"({"extras": )" + std::string(100'000, '['), "nested");
  EXPECT_THAT([] { Parse(""); }, ThrowsError("empty"));
}

TEST(Gltf, BoxIsTheSameAsTextEmbeddedAndBinary) {
  const AssetLibrary library;
  for (const char* name : {"BoxTextured-glTF/BoxTextured.gltf", "BoxTextured-glTF-Embedded/BoxTextured.gltf",
                           "BoxTextured-glTF-Binary/BoxTextured.glb"}) {
    const std::string path = PathToUtf8(kModels / "glTF2" / name);
    const Model& model = library.GetModel(path);
    EXPECT_NEAR(GetVolume(model.Merge()), 1, 1e-4) << name;
    EXPECT_EQ(model.meshes.at(0).uvs.size(), 24U);
    EXPECT_EQ(model.materials.at(0).albedoMap, path + "#0");
    EXPECT_EQ(model.images.at(0).substr(1, 3), "PNG");
  }
}

TEST(Gltf, StripsAndFansBecomeTrianglesThatFaceOneWay) {
  const AssetLibrary library;
  for (const std::string number : {"04", "05", "06", "11", "12", "13", "14", "15"}) {
    const Mesh mesh =
        library
            .GetModel(
                PathToUtf8(kModels / "glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_") +
                number + ".gltf")
            .Merge();
    EXPECT_EQ(mesh.indices.size(), 6U) << number;
    EXPECT_THAT(mesh.normals, testing::Each(glm::vec3(0, 0, 1))) << number;
  }
}

TEST(Gltf, BinaryFileCutOrAlteredAnywhereLoadsOrIsRefused) {
  const std::string whole = ReadFile(kModels / "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", 1 << 20);
  std::size_t refused = 0;
  for (std::size_t at = 0; at < 2400; at += at < 24 ? 1 : 3) {
    EXPECT_THAT([&] { Parse(whole.substr(0, at)); }, ThrowsError("hand.gltf: "));
    std::string altered = whole;
    altered[at] = '9';
    try {
      Parse(altered).Merge().Verify();
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 100U);
}

TEST(Gltf, EveryTestModelLoadsOrIsRefusedWithItsCause) {
  const std::map<std::string, std::string> causes = {
      {"glTF2/IndexOutOfRange/IndexOutOfRange.gltf", "index"},
      {"glTF2/MissingBin/BoxTextured.gltf", "BoxTextured0.bin"},
      {"glTF2/RecursiveNodes/RecursiveNodes.gltf", "own ancestor"},
      {"glTF2/BoxWithInfinites-glTF-Binary/BoxWithInfinites.glb", "not finite"},
      {"glTF2/draco/2CylinderEngine.gltf", "KHR_draco_mesh_compression"},
      {"glTF/TwoBoxes/TwoBoxes.gltf", "only glTF 2"}};
  std::size_t loaded = 0;
  std::size_t named = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(kModels)) {
    const std::string path = PathToUtf8(entry.path());
    if (!IsModelPath(path)) continue;
    try {
      AssetLibrary().LoadMesh(path);
      ++loaded;
    } catch (const Error& error) {
      EXPECT_GT(std::string_view(error.what()).size(), path.size() + 10);
      const auto cause = causes.find(PathToUtf8(entry.path().lexically_relative(kModels)));
      if (cause == causes.end()) continue;
      EXPECT_THAT(error.what(), testing::HasSubstr(cause->second));
      ++named;
    }
  }
  EXPECT_GE(loaded, 30U);
  EXPECT_EQ(named, causes.size());
}

}  // namespace
}  // namespace tumbler::test
