#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/assets/material.hpp>
#include <tumbler/assets/mesh.hpp>
#include <tumbler/scene/transform.hpp>

namespace tumbler {

/// What a glTF file holds. Meshes, materials and images keep the file's numbering.
struct Model {
  struct Node {
    std::string name{};
    std::optional<std::size_t> parent{};  ///< An earlier node.
    Transform local{};
    std::optional<std::size_t> mesh{};
  };

  std::vector<Node> nodes{};  ///< Those of the file's default scene.
  std::vector<Mesh> meshes{};
  std::vector<Material> materials{};
  std::vector<std::string> images{};  ///< Still encoded. Empty where the image's file is missing.

  /// Every node's mesh, where the node puts it, as one. Throws Error if that passes kMaxModelElements.
  [[nodiscard]] Mesh Merge() const;
};

/// The most vertices, and the most indices, that a model may have in all.
inline constexpr std::size_t kMaxModelElements = 100'000'000;

/// Gives the bytes of a file, or throws Error.
using FileReader = std::function<std::string(const std::string& path)>;

/// Reads glTF 2 or GLB, whichever the file at `path` is. Points and lines are left out. Throws Error with
/// "path: cause" if it is damaged, or requires an extension that is not supported.
[[nodiscard]] Model LoadModel(const std::string& path, const FileReader& read);

/// Whether the name ends in .gltf or .glb, in any letter case.
[[nodiscard]] bool IsModelPath(std::string_view path);

}  // namespace tumbler
