#pragma once

// Terrain and water are drawn as square patches of 16 cells a side, from a tree in which each level's cells
// are twice as wide as the last's. A patch is split while it is within five of its children's widths of the
// eye. The vertex shader slides each level's vertices onto the next's grid before its range ends, so
// neighbours meet with no crack, and nothing jumps when a patch is split.

#include <tumbler/ecs/executor.hpp>

#include "buffer.hpp"
#include "geometry.hpp"

namespace tumbler::detail {

inline constexpr int kPatchCells = 16;
inline constexpr std::uint32_t kPatchIndices = 6 * kPatchCells * kPatchCells;

/// As patch.glsl has it.
struct PatchGrid {
  glm::vec3 corner{0.0f};  ///< At -X and -Z.
  float spacing = 1.0f;
  glm::vec3 eye{0.0f};  ///< In cells: from the corner, and above the highest point.
  int levelCount = 1;
  glm::vec2 cells{1.0f};
  glm::vec2 padding{0.0f};

  /// `top` is the highest point above the corner.
  void SetEye(const glm::vec3& position, float top);
};

/// The patches of one view, for the GPU.
class PatchList {
 public:
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  /// The lowest and highest points of a level's patch, by its column and row.
  using Heights = FunctionRef<glm::vec2(int level, glm::ivec2 place)>;

  void Clear() { m_patches.clear(); }
  /// Adds those that the frustum may hold. `margin` is how far vertices may move sideways.
  Run Add(const PatchGrid& grid, const Frustum& frustum, Heights heights, float margin = 0.0f);
  void Upload(Device& device);

  /// The pipeline and the camera must be bound.
  void Draw(SDL_GPUCommandBuffer* commands, SDL_GPURenderPass* pass, const PatchGrid& grid, Run run) const;

 private:
  std::vector<glm::vec4> m_patches;
  Buffer m_patchBuffer{SDL_GPU_BUFFERUSAGE_VERTEX};
  Buffer m_indices{SDL_GPU_BUFFERUSAGE_INDEX};
};

}  // namespace tumbler::detail
