#include <algorithm>
#include <cmath>

#include <glm/gtc/type_ptr.hpp>

#include "gltf.hpp"

namespace tumbler {
namespace {

using detail::Fail;

void VerifyNumbers(std::span<const float> numbers) {
  if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); }))
    Fail({"a number is not finite"});
}

void VerifyNode(const Model& model, std::size_t index) {
  const Model::Node& node = model.nodes[index];
  for (const glm::vec3& part : {node.local.position, node.local.rotation, node.local.scale})
    VerifyNumbers({glm::value_ptr(part), 3});
  if (node.mesh && *node.mesh >= model.meshes.size()) Fail({"there is no mesh ", std::to_string(*node.mesh)});
  if (node.skin && *node.skin >= model.skins.size()) Fail({"there is no skin ", std::to_string(*node.skin)});
  if (node.firstMorphWeight > model.morphWeights.size() ||
      model.GetMorphCount(index) > model.morphWeights.size() - node.firstMorphWeight)
    Fail({"its morph weights end past the model's"});
  if (!model.IsSkinned(index)) return;
  const Mesh& mesh = model.meshes[*node.mesh];
  const std::size_t count = model.skins[*node.skin].joints.size();
  for (std::size_t vertex = 0; vertex < mesh.joints.size(); ++vertex) {
    for (int i = 0; i < 4; ++i) {
      if (mesh.weights[vertex][i] != 0.0f && mesh.joints[vertex][i] >= count)
        Fail({"its mesh uses joint ", std::to_string(mesh.joints[vertex][i]), ", but its skin has only ",
              std::to_string(count)});
    }
  }
}

void VerifySkin(const Model& model, const Skin& skin) {
  if (skin.inverseBindMatrices.size() != skin.joints.size()) Fail({"it needs a matrix for each joint"});
  for (const glm::mat4& matrix : skin.inverseBindMatrices) VerifyNumbers({glm::value_ptr(matrix), 16});
  for (const std::size_t joint : skin.joints) {
    if (joint >= model.nodes.size()) Fail({"there is no node ", std::to_string(joint)});
  }
}

void VerifyChannel(const Model& model, const AnimationChannel& channel) {
  if (channel.node >= model.nodes.size()) Fail({"there is no node ", std::to_string(channel.node)});
  VerifyNumbers(channel.times);
  VerifyNumbers(channel.values);
  if (channel.times.empty()) Fail({"a channel has no keys"});
  if (!std::ranges::is_sorted(channel.times)) Fail({"the times of a channel are out of order"});
  const std::size_t wanted = channel.times.size() * model.GetWidth(channel) *
                             (channel.interpolation == AnimationChannel::Interpolation::Cubic ? 3 : 1);
  if (channel.values.size() != wanted || wanted == 0)
    Fail({"a channel has ", std::to_string(channel.values.size()), " numbers where its keys need ",
          std::to_string(wanted)});
}

}  // namespace

void Model::Verify() const {
  using detail::Within;
  for (std::size_t i = 0; i < meshes.size(); ++i) Within("mesh", i, [&] { meshes[i].Verify(); });
  VerifyNumbers(morphWeights);
  std::vector<std::size_t> ancestors;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    while (!ancestors.empty() && ancestors.back() != nodes[i].parent) ancestors.pop_back();
    Within("node", i, [&] {
      if (nodes[i].parent && ancestors.empty())
        Fail({"it does not follow its parent or its parent's descendants"});
      VerifyNode(*this, i);
    });
    ancestors.push_back(i);
  }
  for (std::size_t i = 0; i < skins.size(); ++i) Within("skin", i, [&] { VerifySkin(*this, skins[i]); });
  for (std::size_t i = 0; i < clips.size(); ++i) {
    Within("animation", i, [&] {
      for (const AnimationChannel& channel : clips[i].channels) VerifyChannel(*this, channel);
    });
  }
}

}  // namespace tumbler
