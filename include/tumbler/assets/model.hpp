#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/assets/bone_pose.hpp>
#include <tumbler/assets/clip.hpp>
#include <tumbler/assets/material.hpp>
#include <tumbler/assets/mesh.hpp>
#include <tumbler/scene/transform.hpp>

namespace tumbler {

/// The nodes that bend a mesh.
struct Skin {
  std::vector<std::size_t> joints{};
  std::vector<glm::mat4> inverseBindMatrices{};  ///< From the mesh's coordinates to each joint's.
};

/// What a glTF file holds. All but the nodes keep the file's numbering.
struct Model {
  struct Node {
    std::string name{};
    std::optional<std::size_t> parent{};  ///< An earlier node.
    Transform local{};
    std::optional<std::size_t> mesh{};
    std::optional<std::size_t> skin{};
    std::size_t firstMorphWeight = 0;  ///< Where those of its mesh's targets begin in `morphWeights`.
  };

  /// Those of the file's default scene, and any others that skins need. Each is followed by its descendants.
  std::vector<Node> nodes{};
  std::vector<Mesh> meshes{};
  std::vector<Material> materials{};
  std::vector<std::string> images{};  ///< Still encoded. Empty where the image's file is missing.
  std::vector<Skin> skins{};
  std::vector<AnimationClip> clips{};
  std::vector<float> morphWeights{};  ///< At rest.

  /// Throws Error if an index is out of range, a list has the wrong length or a number is not finite.
  void Verify() const;

  /// The first with that name, but a joint before any other.
  [[nodiscard]] std::optional<std::size_t> FindNode(std::string_view name) const;
  /// Whether joints, and not the node's own pose, place its mesh.
  [[nodiscard]] bool IsSkinned(std::size_t node) const;
  [[nodiscard]] std::size_t GetMorphCount(std::size_t node) const;
  /// How many numbers make one of the channel's values.
  [[nodiscard]] std::size_t GetWidth(const AnimationChannel& channel) const;
  /// Each node at rest, in the model's coordinates.
  [[nodiscard]] std::vector<BonePose> GetRestPose() const;

  /// Every node's mesh, as it stands at rest, as one rigid mesh. Throws Error if that passes
  /// kMaxModelElements.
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
