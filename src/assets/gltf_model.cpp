// From what tinygltf has parsed to a Model.

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/gtc/type_ptr.hpp>

#include "gltf.hpp"

namespace tumbler {
namespace {

using detail::Fail;
using detail::GetItem;
using detail::NodePlaces;
using detail::Within;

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
  if (source.skin >= 0) node.skin = static_cast<std::size_t>(source.skin);
  return node;
}

/// The nodes that are nobody's children.
std::vector<int> FindRoots(const tinygltf::Model& file) {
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

void AddMorphWeights(const tinygltf::Model& file, const tinygltf::Node& source, Model& model) {
  model.nodes.back().firstMorphWeight = model.morphWeights.size();
  const std::size_t count = model.GetMorphCount(model.nodes.size() - 1);
  if (count == 0) return;
  detail::ElementBudget().Spend(model.morphWeights.size() + count, 0);
  const std::vector<double>& given =
      source.weights.empty() ? GetItem(file.meshes, source.mesh, "mesh").weights : source.weights;
  for (std::size_t i = 0; i < count; ++i)
    model.morphWeights.push_back(i < given.size() ? ToFloat(given[i]) : 0.0f);
}

/// Adds the trees of `roots`. Outside the scene, it leaves out meshes and whatever has been added already.
void ReadNodes(const tinygltf::Model& file, const std::vector<int>& roots, bool isScene, NodePlaces& places,
               Model& model) {
  std::vector<std::pair<int, std::optional<std::size_t>>> pending;
  const auto queue = [&pending](const std::vector<int>& indices, std::optional<std::size_t> parent) {
    for (std::size_t left = indices.size(); left > 0; --left) pending.emplace_back(indices[left - 1], parent);
  };
  for (queue(roots, std::nullopt); !pending.empty();) {
    const auto [index, parent] = pending.back();
    pending.pop_back();
    const tinygltf::Node& source = GetItem(file.nodes, index, "node");
    const std::string label = "node " + std::to_string(index);
    std::optional<std::size_t>& place = places[static_cast<std::size_t>(index)];
    if (place && isScene) Fail({label, " has two parents, or is its own ancestor"});
    if (place) continue;
    place = model.nodes.size();
    model.nodes.push_back(Within(label, [&] { return ReadNode(file, source); }));
    model.nodes.back().parent = parent;
    if (!isScene) model.nodes.back().mesh.reset();
    AddMorphWeights(file, source, model);
    queue(source.children, place);
  }
}

NodePlaces ReadNodes(const tinygltf::Model& file, Model& model) {
  NodePlaces places(file.nodes.size());
  ReadNodes(file,
            file.scenes.empty() ? FindRoots(file)
                                : GetItem(file.scenes, std::max(file.defaultScene, 0), "scene").nodes,
            true, places, model);
  const auto lacksJoints = [&places](const tinygltf::Skin& skin) {
    return std::ranges::any_of(skin.joints, [&](int joint) { return !GetItem(places, joint, "node"); });
  };
  if (std::ranges::any_of(file.skins, lacksJoints)) ReadNodes(file, FindRoots(file), false, places, model);
  return places;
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
  Model model;
  detail::ElementBudget budget;
  for (const tinygltf::Mesh& mesh : file.meshes) {
    model.meshes.push_back(
        Within("mesh", model.meshes.size(), [&] { return detail::ReadGltfMesh(file, mesh, path, budget); }));
  }
  const NodePlaces places = ReadNodes(file, model);
  for (const tinygltf::Skin& skin : file.skins) {
    model.skins.push_back(
        Within("skin", model.skins.size(), [&] { return detail::ReadGltfSkin(file, skin, places); }));
  }
  for (const tinygltf::Animation& clip : file.animations) {
    model.clips.push_back(Within("animation", model.clips.size(),
                                 [&] { return detail::ReadGltfClip(file, clip, places, model, budget); }));
    if (clip.name.empty()) model.clips.back().name = std::to_string(model.clips.size() - 1);
  }
  for (const tinygltf::Material& material : file.materials) {
    model.materials.push_back(
        Within("material", model.materials.size(), [&] { return ReadMaterial(file, material, path); }));
  }
  for (const tinygltf::Image& image : file.images) {
    if (image.bufferView >= 0) {
      model.images.emplace_back(detail::GetViewBytes(file, image.bufferView));
    } else {
      model.images.emplace_back(image.image.begin(), image.image.end());
    }
  }
  model.Verify();
  return model;
}

}  // namespace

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
