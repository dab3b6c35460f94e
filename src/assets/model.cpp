#include <tumbler/assets/model.hpp>

#include <algorithm>
#include <utility>

#include "gltf.hpp"

namespace tumbler {
namespace {

glm::vec3 PlaceNormal(const glm::vec3& normal, const glm::mat3& axes) {
  // The cofactors turn normals as the inverse transpose does, and exist for any matrix.
  const glm::mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                            glm::cross(axes[0], axes[1]));
  const glm::vec3 turned = cofactors * (glm::determinant(axes) < 0.0f ? -normal : normal);
  return glm::length(turned) > 0.0f ? glm::normalize(turned) : normal;
}

void PlaceVertex(Mesh& mesh, std::size_t vertex, const glm::mat4& matrix) {
  mesh.positions[vertex] = matrix * glm::vec4(mesh.positions[vertex], 1.0f);
  if (!mesh.normals.empty()) mesh.normals[vertex] = PlaceNormal(mesh.normals[vertex], glm::mat3(matrix));
}

void PlaceMesh(Mesh& mesh, const glm::mat4& matrix) {
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) PlaceVertex(mesh, vertex, matrix);
  for (std::size_t i = 0; glm::determinant(glm::mat3(matrix)) < 0.0f && i + 2 < mesh.indices.size(); i += 3)
    std::swap(mesh.indices[i], mesh.indices[i + 2]);
}

void BendMesh(Mesh& mesh, const Skin& skin, const std::vector<BonePose>& pose) {
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const glm::vec4& weights = mesh.weights[vertex];
    glm::mat4 matrix(1.0f - weights.x - weights.y - weights.z - weights.w);
    for (int i = 0; i < 4; ++i) {
      const std::size_t joint = mesh.joints[vertex][i];
      if (weights[i] != 0.0f)
        matrix += weights[i] * pose[skin.joints.at(joint)].GetMatrix() * skin.inverseBindMatrices[joint];
    }
    PlaceVertex(mesh, vertex, matrix);
  }
}

void MorphMesh(Mesh& mesh, const Mesh::MorphTarget& target, float weight) {
  for (std::size_t i = 0; i < target.positions.size(); ++i) mesh.positions[i] += weight * target.positions[i];
  for (std::size_t i = 0; i < std::min(target.normals.size(), mesh.normals.size()); ++i)
    mesh.normals[i] += weight * target.normals[i];
}

}  // namespace

float AnimationClip::GetDuration() const {
  float duration = 0.0f;
  for (const AnimationChannel& channel : channels) {
    if (!channel.times.empty()) duration = std::max(duration, channel.times.back());
  }
  return duration;
}

std::optional<std::size_t> Model::FindNode(std::string_view name) const {
  if (name.empty()) return std::nullopt;
  for (const Skin& skin : skins) {
    for (const std::size_t joint : skin.joints) {
      if (nodes.at(joint).name == name) return joint;
    }
  }
  const auto found = std::ranges::find(nodes, name, &Node::name);
  if (found == nodes.end()) return std::nullopt;
  return static_cast<std::size_t>(found - nodes.begin());
}

bool Model::IsSkinned(std::size_t node) const {
  const Node& found = nodes.at(node);
  return found.skin && found.mesh && !meshes.at(*found.mesh).joints.empty();
}

std::size_t Model::GetMorphCount(std::size_t node) const {
  const std::optional<std::size_t> mesh = nodes.at(node).mesh;
  return mesh ? meshes.at(*mesh).morphTargets.size() : 0;
}

std::size_t Model::GetWidth(const AnimationChannel& channel) const {
  if (channel.property == AnimationChannel::Property::MorphWeights) return GetMorphCount(channel.node);
  return channel.property == AnimationChannel::Property::Rotation ? 4 : 3;
}

std::vector<BonePose> Model::GetRestPose() const {
  std::vector<BonePose> poses;
  poses.reserve(nodes.size());
  for (const Node& node : nodes) {
    const BonePose local = BonePose::From(node.local);
    poses.push_back(node.parent ? Compose(poses.at(*node.parent), local) : local);
  }
  return poses;
}

Mesh Model::Merge() const {
  detail::ElementBudget budget;
  for (const Node& node : nodes) {
    if (node.mesh) budget.Spend(meshes.at(*node.mesh).positions.size(), meshes[*node.mesh].indices.size());
  }
  const std::vector<BonePose> rest = GetRestPose();
  Mesh whole;
  std::vector<Transform> poses;
  for (const Node& node : nodes) {
    // As the hierarchy places them, so that what is solid is what is drawn.
    poses.push_back(node.parent ? Compose(poses.at(*node.parent), node.local) : node.local);
    if (!node.mesh) continue;
    Mesh mesh = meshes[*node.mesh];
    std::size_t weight = node.firstMorphWeight;
    for (const Mesh::MorphTarget& target : std::exchange(mesh.morphTargets, {}))
      MorphMesh(mesh, target, morphWeights.at(weight++));
    IsSkinned(poses.size() - 1) ? BendMesh(mesh, skins.at(*node.skin), rest)
                                : PlaceMesh(mesh, poses.back().GetWorldMatrix());
    mesh.joints.clear();
    mesh.weights.clear();
    detail::AppendMesh(whole, mesh);
  }
  whole.Verify();
  return whole;
}

}  // namespace tumbler
