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

  [[nodiscard]] bool CanDeform() const { return !m_jointBounds.empty() || !m_morphReaches.empty(); }
  /// Holds every vertex. Each joint is the first three rows of its matrix.
  [[nodiscard]] Bounds MeasureDeformed(std::span<const glm::mat3x4> joints,
                                       std::span<const float> morphWeights) const;

 private:
  void SetInfluences(Device& device, const Mesh& mesh);

  Buffer m_vertices{SDL_GPU_BUFFERUSAGE_VERTEX};
  Buffer m_indices{SDL_GPU_BUFFERUSAGE_INDEX};
  Buffer m_influences{SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ};
  std::vector<Bounds> m_jointBounds;      ///< Of the vertices that each moves.
  Bounds m_jointlessBounds;               ///< Of those that are not wholly moved by joints.
  std::vector<glm::vec3> m_morphReaches;  ///< The furthest that each target moves a vertex along each axis.
  std::vector<Part> m_parts;
  Use m_use;
};

}  // namespace tumbler::detail
