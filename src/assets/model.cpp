#include <tumbler/assets/model.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/gtc/type_ptr.hpp>

#include "gltf.hpp"

namespace tumbler {
namespace {

using detail::Fail;
using detail::GetItem;

/// Runs `work`, and puts `context` before any Error that it throws.
template <class Work>
auto Within(const std::string& context, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    Fail({context, ": ", error.what()});
  }
}

float ToFloat(double number) {
  if (!(std::abs(number) <= std::numeric_limits<float>::max())) Fail({"a number is not finite"});
  return static_cast<float>(number);
}

/// Leaves `to` alone if the file gives no value.
template <class Vector>
void ReadNumbers(const std::vector<double>& from, Vector& to, const char* what) {
  if (from.empty()) return;
  if (from.size() != sizeof(to) / sizeof(float))
    Fail({"its ", what, " has ", std::to_string(from.size()), " numbers"});
  std::ranges::transform(from, glm::value_ptr(to), ToFloat);
}

/// Shear is dropped, and a mirror goes into the scale along X.
Transform Decompose(const glm::mat4& matrix) {
  Transform pose{.position = matrix[3]};
  glm::mat3 axes(matrix);
  pose.scale = {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
  if (glm::determinant(axes) < 0.0f) pose.scale.x = -pose.scale.x;
  for (int axis = 0; axis < 3; ++axis) {
    if (ToFloat(pose.scale[axis]) != 0.0f) axes[axis] /= pose.scale[axis];
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (pose.scale[axis] == 0.0f) axes[axis] = glm::cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
  }
  pose.SetQuaternion(glm::quat_cast(axes));
  return pose;
}

Model::Node ReadNode(const tinygltf::Model& file, const tinygltf::Node& source) {
  Model::Node node{source.name};
  glm::mat4 matrix(1.0f);
  glm::vec4 turn(0.0f, 0.0f, 0.0f, 1.0f);
  ReadNumbers(source.matrix, matrix, "matrix");
  ReadNumbers(source.translation, node.local.position, "translation");
  ReadNumbers(source.rotation, turn, "rotation");
  ReadNumbers(source.scale, node.local.scale, "scale");
  node.local.SetQuaternion(glm::quat::wxyz(turn.w, turn.x, turn.y, turn.z));
  if (!source.matrix.empty()) node.local = Decompose(matrix);
  if (source.mesh >= 0) {
    GetItem(file.meshes, source.mesh, "mesh");
    node.mesh = static_cast<std::size_t>(source.mesh);
  }
  return node;
}

/// With no scene, the nodes that are nobody's children.
std::vector<int> FindRoots(const tinygltf::Model& file) {
  if (!file.scenes.empty()) return GetItem(file.scenes, std::max(file.defaultScene, 0), "scene").nodes;
  std::vector<int> children;
  for (const tinygltf::Node& node : file.nodes)
    children.insert(children.end(), node.children.begin(), node.children.end());
  std::ranges::sort(children);
  std::vector<int> roots;
  for (int index = 0; static_cast<std::size_t>(index) < file.nodes.size(); ++index) {
    if (!std::ranges::binary_search(children, index)) roots.push_back(index);
  }
  return roots;
}

std::vector<Model::Node> ReadNodes(const tinygltf::Model& file) {
  std::vector<Model::Node> nodes;
  std::vector<bool> isSeen(file.nodes.size());
  std::vector<std::pair<int, std::optional<std::size_t>>> pending;
  const auto queue = [&pending](const std::vector<int>& indices, std::optional<std::size_t> parent) {
    for (std::size_t left = indices.size(); left > 0; --left) pending.emplace_back(indices[left - 1], parent);
  };
  for (queue(FindRoots(file), std::nullopt); !pending.empty();) {
    const auto [index, parent] = pending.back();
    pending.pop_back();
    const tinygltf::Node& source = GetItem(file.nodes, index, "node");
    const std::string label = "node " + std::to_string(index);
    if (isSeen[static_cast<std::size_t>(index)]) Fail({label, " has two parents, or is its own ancestor"});
    isSeen[static_cast<std::size_t>(index)] = true;
    nodes.push_back(Within(label, [&] { return ReadNode(file, source); }));
    nodes.back().parent = parent;
    queue(source.children, nodes.size() - 1);
  }
  return nodes;
}

/// Every map of a material is read as its base colour is.
void ReadMapping(const tinygltf::Model& file, const tinygltf::TextureInfo& map, Material& material) {
  if (map.index < 0) return;
  if (const int index = GetItem(file.textures, map.index, "texture").sampler; index >= 0) {
    const tinygltf::Sampler& sampler = GetItem(file.samplers, index, "sampler");
    if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) material.filter = Material::Filter::Nearest;
    if (sampler.wrapS == sampler.wrapT && sampler.wrapS != TINYGLTF_TEXTURE_WRAP_REPEAT)
      material.wrap = sampler.wrapS == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE ? Material::Wrap::Clamp
                                                                           : Material::Wrap::Mirror;
  }
  const auto found = map.extensions.find("KHR_texture_transform");
  if (found == map.extensions.end() || !found->second.IsObject()) return;
  const auto readPair = [&found](const char* key, glm::vec2& to) {
    const tinygltf::Value& pair = found->second.Get(key);
    for (int i = 0; pair.ArrayLen() == 2 && i < 2; ++i) to[i] = ToFloat(pair.Get(i).GetNumberAsDouble());
  };
  readPair("scale", material.uvScale);
  readPair("offset", material.uvOffset);
  material.uvRotation = ToFloat(glm::degrees(found->second.Get("rotation").GetNumberAsDouble()));
}

Material ReadMaterial(const tinygltf::Model& file, const tinygltf::Material& source,
                      const std::string& path) {
  const auto nameMap = [&](int texture) {
    const int image = texture >= 0 ? GetItem(file.textures, texture, "texture").source : -1;
    if (image < 0) return std::string();
    GetItem(file.images, image, "image");
    return detail::NameOfPart(path, image);
  };
  const tinygltf::PbrMetallicRoughness& surface = source.pbrMetallicRoughness;
  Material material{.metallic = ToFloat(surface.metallicFactor),
                    .roughness = ToFloat(surface.roughnessFactor),
                    .alphaCutoff = ToFloat(source.alphaCutoff),
                    .culling = source.doubleSided ? Material::Culling::None : Material::Culling::Back,
                    .albedoMap = nameMap(surface.baseColorTexture.index),
                    .metallicRoughnessMap = nameMap(surface.metallicRoughnessTexture.index),
                    .normalMap = nameMap(source.normalTexture.index),
                    .occlusionMap = nameMap(source.occlusionTexture.index),
                    .emissiveMap = nameMap(source.emissiveTexture.index),
                    .normalScale = ToFloat(source.normalTexture.scale),
                    .occlusionStrength = ToFloat(source.occlusionTexture.strength),
                    .occlusionUsesSecondUvs = source.occlusionTexture.texCoord == 1,
                    .unlit = source.extensions.contains("KHR_materials_unlit")};
  ReadMapping(file, surface.baseColorTexture, material);
  ReadNumbers(surface.baseColorFactor, material.albedo, "base colour");
  ReadNumbers(source.emissiveFactor, material.emissive, "emissive colour");
  if (source.alphaMode == "MASK") material.blend = Material::Blend::Cutout;
  if (source.alphaMode == "BLEND") material.blend = Material::Blend::Blend;

  const auto boost = source.extensions.find("KHR_materials_emissive_strength");
  if (boost != source.extensions.end() && boost->second.Has("emissiveStrength"))
    material.emissive *= ToFloat(boost->second.Get("emissiveStrength").GetNumberAsDouble());
  return material;
}

Model Convert(const tinygltf::Model& file, const std::string& path) {
  Model model{ReadNodes(file)};
  detail::ElementBudget budget;
  for (const tinygltf::Mesh& mesh : file.meshes) {
    model.meshes.push_back(Within("mesh " + std::to_string(model.meshes.size()),
                                  [&] { return detail::ReadGltfMesh(file, mesh, path, budget); }));
  }
  for (const tinygltf::Material& material : file.materials) {
    model.materials.push_back(Within("material " + std::to_string(model.materials.size()),
                                     [&] { return ReadMaterial(file, material, path); }));
  }
  for (const tinygltf::Image& image : file.images) {
    if (image.bufferView >= 0) {
      model.images.emplace_back(detail::GetViewBytes(file, image.bufferView));
    } else {
      model.images.emplace_back(image.image.begin(), image.image.end());
    }
  }
  return model;
}

Mesh Place(Mesh mesh, const glm::mat4& matrix) {
  const glm::mat3 axes(matrix);
  const bool isMirrored = glm::determinant(axes) < 0.0f;
  // The cofactors turn normals as the inverse transpose does, and exist for any matrix.
  const glm::mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                            glm::cross(axes[0], axes[1]));
  for (glm::vec3& position : mesh.positions) position = matrix * glm::vec4(position, 1.0f);
  for (glm::vec3& normal : mesh.normals) {
    const glm::vec3 turned = cofactors * (isMirrored ? -normal : normal);
    if (glm::length(turned) > 0.0f) normal = glm::normalize(turned);
  }
  for (std::size_t i = 0; isMirrored && i + 2 < mesh.indices.size(); i += 3)
    std::swap(mesh.indices[i], mesh.indices[i + 2]);
  return mesh;
}

}  // namespace

Mesh Model::Merge() const {
  detail::ElementBudget budget;
  for (const Node& node : nodes) {
    if (node.mesh) budget.Spend(meshes.at(*node.mesh).positions.size(), meshes[*node.mesh].indices.size());
  }
  Mesh whole;
  std::vector<Transform> poses;
  for (const Node& node : nodes) {
    // As the hierarchy places them, so that what is solid is what is drawn.
    poses.push_back(node.parent ? Compose(poses.at(*node.parent), node.local) : node.local);
    if (node.mesh) detail::AppendMesh(whole, Place(meshes[*node.mesh], poses.back().GetWorldMatrix()));
  }
  whole.Verify();
  return whole;
}

Model LoadModel(const std::string& path, const FileReader& read) {
  std::string bytes = read(path);
  return Within(path, [&] { return Convert(detail::ParseGltf(path, std::move(bytes), read), path); });
}

bool IsModelPath(std::string_view path) {
  std::string ending(path.substr(std::min(path.rfind('.'), path.size())));
  for (char& c : ending) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return ending == ".gltf" || ending == ".glb";
}

}  // namespace tumbler
