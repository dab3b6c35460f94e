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

[[nodiscard]] inline std::string NameOfPart(const std::string& path, int index) {
  return path + "#" + std::to_string(index);
}

}  // namespace tumbler::detail
