#pragma once

#include <glm/gtc/type_precision.hpp>

#include <tumbler/assets/asset_library.hpp>

#include "buffer.hpp"
#include "geometry.hpp"

namespace tumbler::detail {

struct MeshVertex {
  glm::vec3 position;
  glm::vec3 normal;
  glm::vec4 uvs;
  glm::u16vec4 color;
};

class GpuMesh {
 public:
  struct Part {
    std::uint32_t firstIndex = 0;
    std::uint32_t indexCount = 0;
    int material = -1;
    Bounds bounds{};
  };

  enum class Use {
    Plain,
    Cloth,        ///< Seen from both sides, whatever its material.
    Placeholder,  ///< Drawn with kPlaceholderMaterial, whatever is asked for.
  };

  /// The mesh must pass Verify.
  GpuMesh(Device& device, const AssetLibrary& library, const Mesh& mesh, Use use = Use::Plain);

  /// For a mesh that has the same triangles as before.
  void SetVertices(Device& device, const Mesh& mesh);

  /// None is empty.
  [[nodiscard]] std::span<const Part> GetParts() const { return m_parts; }
  [[nodiscard]] Use GetUse() const { return m_use; }
  void Bind(SDL_GPURenderPass* pass) const;

 private:
  Buffer m_vertices{SDL_GPU_BUFFERUSAGE_VERTEX};
  Buffer m_indices{SDL_GPU_BUFFERUSAGE_INDEX};
  std::vector<Part> m_parts;
  Use m_use;
};

}  // namespace tumbler::detail
