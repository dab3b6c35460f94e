#pragma once

// tinygltf parses a file but trusts what it says, so every index and range is checked here before use.

#include <tiny_gltf.h>

#include <string>
#include <vector>

#include <tumbler/assets/model.hpp>

namespace tumbler::detail {

/// Parses a model, and reads the files that it names. Images are left encoded, in Image::image.
[[nodiscard]] tinygltf::Model ParseGltf(const std::string& path, std::string bytes, const FileReader& read);

/// What is left of kMaxModelElements.
struct ElementBudget {
  std::size_t vertices = kMaxModelElements;
  std::size_t indices = kMaxModelElements;

  /// Throws Error if there is not that much left.
  void Spend(std::size_t vertexCount, std::size_t indexCount);
};

[[nodiscard]] Mesh ReadGltfMesh(const tinygltf::Model& file, const tinygltf::Mesh& source,
                                const std::string& path, ElementBudget& budget);

/// An accessor whose elements have `width` numbers each.
[[nodiscard]] std::vector<float> ReadGltfNumbers(const tinygltf::Model& file, int accessor,
                                                 std::size_t width);

/// Where each of the file's nodes is among the model's, if it is.
using NodePlaces = std::vector<std::optional<std::size_t>>;

[[nodiscard]] Skin ReadGltfSkin(const tinygltf::Model& file, const tinygltf::Skin& source,
                                const NodePlaces& places);
/// `model` must have its nodes and meshes.
[[nodiscard]] AnimationClip ReadGltfClip(const tinygltf::Model& file, const tinygltf::Animation& source,
                                         const NodePlaces& places, const Model& model, ElementBudget& budget);

/// Appends `part` to `whole`. An attribute that only one of them has gets a neutral value in the other.
void AppendMesh(Mesh& whole, const Mesh& part);

[[nodiscard]] std::string_view GetViewBytes(const tinygltf::Model& file, int view);

/// Throws Error if there is no such item.
template <class T>
const T& GetItem(const std::vector<T>& items, int index, const char* what) {
  if (index < 0 || static_cast<std::size_t>(index) >= items.size())
    Fail({"there is no ", what, " ", std::to_string(index)});
  return items[static_cast<std::size_t>(index)];
}

/// Runs `work`, and puts `context` before any Error that it throws.
template <class Work>
auto Within(const std::string& context, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    Fail({context, ": ", error.what()});
  }
}

template <class Work>
auto Within(const char* kind, std::size_t index, Work work) {
  return Within(std::string(kind).append(" ").append(std::to_string(index)), work);
}

[[nodiscard]] inline std::string NameOfPart(const std::string& path, int index) {
  return path + "#" + std::to_string(index);
}

}  // namespace tumbler::detail
