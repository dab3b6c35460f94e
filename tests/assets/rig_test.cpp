// Skins, morph targets and clips in glTF files.

#include <tumbler/assets.hpp>
#include <tumbler/reflect/file.hpp>

#include "support/arm_model.hpp"
#include "support/near.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;

/// A triangle on five joints that are outside its scene, with a morph target and a clip of each kind of key.
/// `from` is replaced by `to` in its text.
Model ParseRigged(std::string_view from = {}, std::string_view to = {}) {
  std::string text = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"name": "Top", "translation": [0, 2, 0], "children": [2, 3, 4, 5]}, {}, {}, {}, {}],
    "skins": [{"joints": [1, 2, 3, 4, 5]}],
    "meshes": [{"weights": [0.5], "extras": {"targetNames": ["Wide"]}, "primitives": [{"targets": [{"POSITION": 0}],
      "attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2, "JOINTS_1": 3, "WEIGHTS_1": 4}}]}],
    "animations": [{"channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}},
                                 {"sampler": 1, "target": {"node": 2, "path": "scale"}},
                                 {"sampler": 2, "target": {"node": 0, "path": "weights"}}],
                    "samplers": [{"input": 5, "output": 0, "interpolation": "STEP"},
                                 {"input": 6, "output": 0, "interpolation": "CUBICSPLINE"}, {"input": 5, "output": 5}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                  {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 3, "type": "VEC4"},
                  {"bufferView": 0, "byteOffset": 60, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC4"},
                  {"bufferView": 0, "byteOffset": 72, "componentType": 5121, "count": 3, "type": "VEC4"},
                  {"bufferView": 0, "byteOffset": 84, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC4"},
                  {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "SCALAR"},
                  {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 1, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 96}], "buffers": [{"byteLength": 96, "uri": "data.bin"}]})";
  text.replace(text.find(from), from.size(), to);
  const float numbers[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 3};
  std::string data(reinterpret_cast<const char*>(numbers), sizeof(numbers));
  for (const std::string& vertex : {std::string{0, 1, 2, 3}, {5, 50, 50, 50}, {4, 0, 0, 0}, {100, 0, 0, 0}})
    data.append(vertex).append(vertex).append(vertex);
  return LoadModel("rig.gltf", [&](const std::string& path) { return path == "rig.gltf" ? text : data; });
}

TEST(Rig, SkinsMorphTargetsAndKeysAreRead) {
  using Interpolation = AnimationChannel::Interpolation;
  const Model model = ParseRigged();
  EXPECT_EQ(model.nodes.at(model.skins.at(0).joints.at(0)).name, "Top");
  const Mesh& mesh = model.meshes.at(0);
  EXPECT_EQ(mesh.joints.at(2), glm::u16vec4(4, 1, 2, 3)) << "the lightest of five gives way";
  EXPECT_NEAR(mesh.weights[2].x, 0.4f, 1e-6f);
  EXPECT_EQ(mesh.morphTargets.at(0).name, "Wide");
  EXPECT_THAT(model.morphWeights, ElementsAre(0.5f));

  const AnimationClip& clip = model.clips.at(0);
  EXPECT_EQ(clip.name, "0");
  EXPECT_EQ(clip.GetDuration(), 3);
  EXPECT_THAT(clip.channels,
              ElementsAre(testing::Field(&AnimationChannel::interpolation, Interpolation::Step),
                          testing::Field(&AnimationChannel::interpolation, Interpolation::Cubic),
                          testing::Field(&AnimationChannel::values, ElementsAre(0, 1, 3))));
}

TEST(Rig, TheWholeMeshIsMorphedAndPlacedByItsJointsAndNotByItsNode) {
  const Mesh whole = ParseRigged().Merge();
  EXPECT_TRUE(IsNear(whole.positions.at(1), {1.5f, 2, 0}, 1e-5f));
  EXPECT_TRUE(whole.joints.empty() && whole.morphTargets.empty());
}

TEST(Rig, ADamagedOneIsRefusedWithItsCause) {
  EXPECT_THAT([] { ParseRigged("[1, 2, 3, 4, 5]", "[1, 2]"); }, ThrowsError("node 0", "its skin has only 2"));
  EXPECT_THAT([] { ParseRigged("[1, 2, 3, 4, 5]", "[1, 9]"); }, ThrowsError("no node 9"));
  EXPECT_THAT([] { ParseRigged("\"skin\": 0", "\"skin\": 3"); }, ThrowsError("no skin 3"));
  EXPECT_THAT([] { ParseRigged("{\"joints\"", "{\"inverseBindMatrices\": 0, \"joints\""); },
              ThrowsError("skin 0", "wrong type"));
  EXPECT_THAT([] { ParseRigged("\"input\": 6", "\"input\": 5"); },
              ThrowsError("animation 0", "keys need 27"));
  EXPECT_THAT([] { ParseRigged("\"sampler\": 2", "\"sampler\": 7"); }, ThrowsError("no sampler 7"));
  EXPECT_THAT([] { ParseRigged("STEP", "WOBBLE"); }, ThrowsError("WOBBLE"));
  EXPECT_THAT(
      [] {
        ParseRigged("36, \"componentType\": 5126, \"count\": 3", "28, \"componentType\": 5126, \"count\": 3");
      },
      ThrowsError("out of order"));
}

TEST(Rig, PublishedSamplesLoad) {
  AssetLibrary library;
  const Model& cube = library.GetModel(
      TUMBLER_TEST_MODELS "/glTF2/glTF-Sample-Models/AnimatedMorphCube-glTF/AnimatedMorphCube.gltf");
  EXPECT_EQ(cube.morphWeights.size(), 2U);
  EXPECT_EQ(cube.clips.at(0).channels.at(0).property, AnimationChannel::Property::MorphWeights);
  const Model& strip = library.GetModel(TUMBLER_TEST_MODELS "/glTF2/simple_skin/simple_skin.gltf");
  EXPECT_EQ(strip.skins.at(0).joints.size(), 2U);
  EXPECT_THAT(strip.clips.at(0).GetDuration(), FloatNear(5.5f, 1e-5f));
}

TEST(Rig, AnAddedModelIsChecked) {
  AssetLibrary library;
  Model arm = MakeArm();
  EXPECT_EQ(library.GetModel(library.AddModel("arm", arm)).clips.size(), arm.clips.size());
  EXPECT_THAT([&] { library.AddModel("arm", arm); }, ThrowsError("taken"));
  arm.nodes.push_back({"Late", 1});
  EXPECT_THAT([&] { library.AddModel("late", arm); },
              ThrowsError("AddModel \"late\"", "does not follow its parent"));
}

TEST(BonePose, ComposesAsMatricesDoEvenInAMirror) {
  const BonePose local = BonePose::From({{1, 2, 3}, {20, 30, 40}, {1, 2, 3}});
  for (const glm::vec3 scale : {glm::vec3(2), {-2, 2, 2}, {2, -2, -2}}) {
    const BonePose parent = BonePose::From({{4, 5, 6}, {50, -60, 70}, scale});
    const glm::vec3 point(0.3f, 0.5f, 0.7f);
    EXPECT_TRUE(IsNear(Compose(parent, local).TransformPoint(point),
                       parent.GetMatrix() * local.GetMatrix() * glm::vec4(point, 1), 1e-4f));
    EXPECT_TRUE(IsNear(RelativeTo(parent, Compose(parent, local)).TransformPoint(point),
                       local.TransformPoint(point), 1e-4f));
  }
}

}  // namespace
}  // namespace tumbler::test
