#pragma once

#include <array>
#include <map>

#include <tumbler/appearance/terrain.hpp>

#include "patches.hpp"
#include "scene_inputs.hpp"

namespace tumbler::detail {

/// As terrain.frag has it.
struct TerrainUniforms {
  glm::mat4 colors{0.0f};
  glm::vec4 tilesPerMetre{0.0f};
  glm::vec4 minHeights{0.0f};
  glm::vec4 maxHeights{0.0f};
  glm::vec4 minSlopes{0.0f};
  glm::vec4 maxSlopes{0.0f};
  glm::vec4 heightBlends{1.0f};
  glm::vec4 isUsed{0.0f};
  float size = 1.0f;
  std::uint32_t hasSplatmap = 0;
  std::uint32_t isPlaceholder = 0;
  std::uint32_t padding = 0;
};

/// A height field on the GPU.
class TerrainShape {
 public:
  TerrainShape(Device& device, std::shared_ptr<const HeightField> field);

  [[nodiscard]] const HeightField& GetField() const { return *m_field; }
  [[nodiscard]] SDL_GPUBuffer* GetHeights() const { return m_heights.Get(); }
  [[nodiscard]] SDL_GPUTexture* GetNormals() const { return m_normals.get(); }
  /// Up to the one whose patch covers it all.
  [[nodiscard]] int GetLevelCount() const { return static_cast<int>(m_ranges.size()); }
  /// As PatchList::Heights.
  [[nodiscard]] glm::vec2 GetRange(int level, glm::ivec2 place) const;

 private:
  [[nodiscard]] int CountPatches(int level) const;
  void MeasurePatches();

  std::shared_ptr<const HeightField> m_field;
  Buffer m_heights{SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ};
  Owned<SDL_GPUTexture> m_normals;
  std::vector<std::vector<glm::vec2>> m_ranges;
};

struct DrawnTerrain {
  const TerrainShape* shape = nullptr;
  glm::vec3 position{0.0f};
  PatchGrid grid{};  ///< With no eye.
  TerrainUniforms uniforms{};
  std::array<SDL_GPUTextureSamplerBinding, 6> maps{};
  std::uint32_t mask = 0;
  bool castsShadows = true;

  [[nodiscard]] Bounds GetBounds() const;
};

/// Keeps each TerrainComponent's shape on the GPU.
class SceneTerrain {
 public:
  void Update(SceneInputs& inputs);
  [[nodiscard]] std::span<const DrawnTerrain> Get() const { return m_drawn; }

 private:
  std::map<std::uint64_t, TerrainShape> m_shapes;  ///< By their fields' hashes.
  std::vector<DrawnTerrain> m_drawn;
};

}  // namespace tumbler::detail
