// A glTF file's skins and clips.

#include <algorithm>

#include <glm/gtc/type_ptr.hpp>

#include "gltf.hpp"

namespace tumbler::detail {
namespace {

using Property = AnimationChannel::Property;
using Interpolation = AnimationChannel::Interpolation;

struct PropertyName {
  std::string_view name;
  Property property;
  std::size_t width;
};

constexpr PropertyName kProperties[] = {{"translation", Property::Position, 3},
                                        {"rotation", Property::Rotation, 4},
                                        {"scale", Property::Scale, 3},
                                        {"weights", Property::MorphWeights, 1}};

Interpolation ReadInterpolation(const std::string& name) {
  if (name == "STEP") return Interpolation::Step;
  if (name == "CUBICSPLINE") return Interpolation::Cubic;
  if (name != "LINEAR" && !name.empty()) Fail({"it has the unknown interpolation ", name});
  return Interpolation::Linear;
}

}  // namespace

Skin ReadGltfSkin(const tinygltf::Model& file, const tinygltf::Skin& source, const NodePlaces& places) {
  constexpr std::size_t kMatrixWidth = 16;
  Skin skin;
  for (const int joint : source.joints) {
    const std::optional<std::size_t> place = GetItem(places, joint, "node");
    if (!place) Fail({"node ", std::to_string(joint), " is its own ancestor"});
    skin.joints.push_back(*place);
  }
  skin.inverseBindMatrices.assign(skin.joints.size(), glm::mat4(1.0f));
  if (source.inverseBindMatrices < 0) return skin;
  const std::vector<float> numbers = ReadGltfNumbers(file, source.inverseBindMatrices, kMatrixWidth);
  if (numbers.size() < kMatrixWidth * skin.joints.size()) Fail({"it has fewer matrices than joints"});
  for (std::size_t i = 0; i < skin.joints.size(); ++i)
    skin.inverseBindMatrices[i] = glm::make_mat4(&numbers[kMatrixWidth * i]);
  return skin;
}

AnimationClip ReadGltfClip(const tinygltf::Model& file, const tinygltf::Animation& source,
                           const NodePlaces& places, const Model& model, ElementBudget& budget) {
  AnimationClip clip{source.name};
  for (const tinygltf::AnimationChannel& channel : source.channels) {
    // What is passed over belongs to an extension or to another scene, or has nothing to move.
    const auto* known = std::ranges::find(kProperties, channel.target_path, &PropertyName::name);
    if (known == std::end(kProperties) || channel.target_node < 0) continue;
    const std::optional<std::size_t> node = GetItem(places, channel.target_node, "node");
    if (!node || (known->property == Property::MorphWeights && model.GetMorphCount(*node) == 0)) continue;

    const tinygltf::AnimationSampler& sampler = GetItem(source.samplers, channel.sampler, "sampler");
    clip.channels.push_back({*node, known->property, ReadInterpolation(sampler.interpolation),
                             ReadGltfNumbers(file, sampler.input, 1),
                             ReadGltfNumbers(file, sampler.output, known->width)});
    budget.Spend(clip.channels.back().times.size(), clip.channels.back().values.size());
  }
  return clip;
}

}  // namespace tumbler::detail
