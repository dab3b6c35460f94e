#include "patches.hpp"

namespace tumbler::detail {
namespace {

/// A level's range, in its patches' widths. Under 4.72, a patch could begin to slide beside a finer one.
constexpr float kPatchRange = 5.0f;

struct PatchSearch {
  const PatchGrid& grid;
  const Frustum& frustum;
  PatchList::Heights heights;
  float margin;
  std::vector<glm::vec4>& found;

  void Visit(int level, glm::ivec2 place) const {
    const auto step = static_cast<float>(1 << level);
    const float width = kPatchCells * step;
    const glm::vec2 from = glm::vec2(place) * width;
    if (from.x >= grid.cells.x || from.y >= grid.cells.y) return;
    const glm::vec2 to = glm::min(from + width, grid.cells);
    const glm::vec2 range = heights(level, place);
    const glm::vec3 min(from.x * grid.spacing - margin, range.x, from.y * grid.spacing - margin);
    const glm::vec3 max(to.x * grid.spacing + margin, range.y, to.y * grid.spacing + margin);
    if (!frustum.Touches({grid.corner + min, grid.corner + max})) return;

    const glm::vec2 eye(grid.eye.x, grid.eye.z);
    const float distance = glm::length(glm::vec3(glm::clamp(eye, from, from + width) - eye, grid.eye.y));
    if (level == 0 || !(distance < 0.5f * kPatchRange * width)) {
      found.emplace_back(from, step, level + 1 < grid.levelCount ? 1.0f / (kPatchRange * width) : 0.0f);
      return;
    }
    // The nearest first, so that it hides the others before they are shaded.
    const glm::ivec2 nearest(glm::greaterThan(eye, from + 0.5f * width));
    for (int child = 0; child < 4; ++child)
      Visit(level - 1, 2 * place + (nearest ^ glm::ivec2(child % 2, child / 2)));
  }
};

std::vector<std::uint16_t> MakePatchIndices() {
  constexpr int kSide = kPatchCells + 1;
  std::vector<std::uint16_t> indices;
  for (int cell = 0; cell < kPatchCells * kPatchCells; ++cell) {
    for (const int offset : {0, kSide, kSide + 1, 0, kSide + 1, 1})
      indices.push_back(static_cast<std::uint16_t>(cell / kPatchCells * kSide + cell % kPatchCells + offset));
  }
  return indices;
}

}  // namespace

void PatchGrid::SetEye(const glm::vec3& position, float top) {
  eye = (position - corner) / spacing;
  eye.y = std::max(eye.y - top / spacing, 0.0f);
}

PatchList::Run PatchList::Add(const PatchGrid& grid, const Frustum& frustum, Heights heights, float margin) {
  const std::size_t first = m_patches.size();
  const PatchSearch search{grid, frustum, heights, margin, m_patches};
  const int top = grid.levelCount - 1;
  const glm::ivec2 roots(glm::ceil(grid.cells / static_cast<float>(kPatchCells << top)));
  for (int root = 0; root < roots.x * roots.y; ++root) search.Visit(top, {root % roots.x, root / roots.x});
  return {ToU32(first), ToU32(m_patches.size() - first)};
}

void PatchList::Upload(Device& device) {
  if (m_patches.empty()) return;
  if (m_indices.Get() == nullptr) m_indices.Assign(device, MakePatchIndices());
  m_patchBuffer.Assign(device, m_patches);
}

void PatchList::Draw(SDL_GPUCommandBuffer* commands, SDL_GPURenderPass* pass, const PatchGrid& grid,
                     Run run) const {
  const SDL_GPUBufferBinding patches{m_patchBuffer.Get(), 0};
  const SDL_GPUBufferBinding indices{m_indices.Get(), 0};
  SDL_BindGPUVertexBuffers(pass, 0, &patches, 1);
  SDL_BindGPUIndexBuffer(pass, &indices, SDL_GPU_INDEXELEMENTSIZE_16BIT);
  SDL_PushGPUVertexUniformData(commands, 1, &grid, sizeof(grid));
  SDL_DrawGPUIndexedPrimitives(pass, kPatchIndices, run.count, 0, 0, run.first);
}

}  // namespace tumbler::detail
