#pragma once

#include <tumbler/assets/model.hpp>

namespace tumbler::test {

/// A bone's turn about Z, at one key a second.
inline AnimationChannel MakeTurns(std::size_t node, std::initializer_list<float> degrees) {
  AnimationChannel channel{node, AnimationChannel::Property::Rotation};
  for (const float angle : degrees) {
    const glm::quat turn = glm::angleAxis(glm::radians(angle), glm::vec3(0, 0, 1));
    channel.times.push_back(static_cast<float>(channel.times.size()));
    channel.values.insert(channel.values.end(), {turn.x, turn.y, turn.z, turn.w});
  }
  return channel;
}

/// A bar 0.2 m thick that stands from 0 to 2 m, with the bones Shoulder at 0, Elbow at 1, Wrist at 2 and Tip
/// at 2.5. The morph target Fat triples its width along X.
inline Model MakeArm() {
  using Property = AnimationChannel::Property;
  Model model{.nodes = {{"Shoulder"},
                        {"Elbow", 0, {{0, 1, 0}}},
                        {"Wrist", 1, {{0, 1, 0}}},
                        {"Tip", 2, {{0, 0.5f, 0}}},
                        {.name = "Skin", .mesh = 0, .skin = 0}},
              .meshes = {Mesh{.morphTargets = {{"Fat"}}}},
              .skins = {{{0, 1, 2, 3}}},
              .morphWeights = {0}};
  for (const std::size_t joint : model.skins[0].joints)
    model.skins[0].inverseBindMatrices.push_back(glm::inverse(model.GetRestPose()[joint].GetMatrix()));

  Mesh& mesh = model.meshes[0];
  const Mesh cube = MakeCube();
  for (const int joint : {0, 1}) {
    for (const std::uint32_t index : cube.indices)
      mesh.indices.push_back(index + static_cast<std::uint32_t>(mesh.positions.size()));
    mesh.normals.insert(mesh.normals.end(), cube.normals.begin(), cube.normals.end());
    for (const glm::vec3& corner : cube.positions) {
      mesh.positions.emplace_back(0.2f * corner.x, corner.y + 0.5f + static_cast<float>(joint),
                                  0.2f * corner.z);
      mesh.morphTargets[0].positions.emplace_back(0.4f * corner.x, 0, 0);
      mesh.joints.emplace_back(joint, 0, 0, 0);
      mesh.weights.emplace_back(1, 0, 0, 0);
    }
  }
  model.clips = {
      {"Straight", {MakeTurns(1, {0, 0})}},
      {"Bent", {MakeTurns(1, {90, 90})}},
      {"Swing", {MakeTurns(1, {0, 90})}},
      {"SlowSwing", {MakeTurns(1, {0, 30, 60, 90})}},
      {"Lean", {MakeTurns(0, {30, 30}), MakeTurns(1, {20, 20})}},
      {"Swell", {{4, Property::MorphWeights, AnimationChannel::Interpolation::Linear, {0, 1}, {0, 1}}}},
      {"Stride",
       {{0, Property::Position, AnimationChannel::Interpolation::Linear, {0, 1}, {0, 0, 0, 0, 0.2f, -2}}}}};
  return model;
}

}  // namespace tumbler::test
