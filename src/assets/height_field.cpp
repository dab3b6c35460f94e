#include <tumbler/assets/height_field.hpp>

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "scene/shared/checks.hpp"

namespace tumbler {
namespace {

constexpr float kWidestField = 1e5f;
constexpr float kTallestField = 1e4f;

void VerifyEdit(const TerrainEdit& edit) {
  using detail::RequireRange;
  RequireRange(static_cast<int>(edit.type), 0, static_cast<int>(TerrainEdit::Type::Flatten),
               "an edit's type");
  detail::RequireFinite(edit.center.x, "an edit's center");
  detail::RequireFinite(edit.center.y, "an edit's center");
  RequireRange(edit.radius, 0.0f, kWidestField, "an edit's radius");
  RequireRange(edit.falloff, 0.0f, kWidestField, "an edit's falloff");
  RequireRange(edit.height, -kTallestField, kTallestField, "an edit's height");
}

void ApplyEdit(const TerrainEdit& edit, int resolution, float size, std::span<float> heights) {
  const auto last = static_cast<float>(resolution - 1);
  const float spacing = size / last;
  const float reach = edit.radius + edit.falloff;
  const glm::vec2 center = edit.center + 0.5f * size;
  const glm::ivec2 from(glm::clamp(glm::floor((center - reach) / spacing), 0.0f, last));
  const glm::ivec2 to(glm::clamp(glm::ceil((center + reach) / spacing), 0.0f, last));
  for (int z = from.y; z <= to.y; ++z) {
    const std::span<float> row =
        heights.subspan(static_cast<std::size_t>(z) * static_cast<std::size_t>(resolution));
    for (int x = from.x; x <= to.x; ++x) {
      const float distance = glm::distance(glm::vec2(x, z) * spacing, center);
      if (distance > reach) continue;
      const float share =
          distance <= edit.radius ? 1.0f : 1.0f - glm::smoothstep(edit.radius, reach, distance);
      float& height = row[static_cast<std::size_t>(x)];
      height = edit.type == TerrainEdit::Type::Raise ? height + share * edit.height
                                                     : glm::mix(height, edit.height, share);
    }
  }
}

/// The triangle under a point.
struct Facet {
  float corner = 0.0f;     ///< The height at its cell's -X, -Z corner.
  glm::vec2 rise{0.0f};    ///< Across a whole cell, along X and Z.
  glm::vec2 within{0.0f};  ///< Where the point is in the cell, from 0 to 1.
};

Facet FindFacet(const HeightField& field, glm::vec2 point) {
  const auto last = static_cast<float>(field.GetResolution() - 1);
  glm::vec2 at = (point + 0.5f * field.GetSize()) / field.GetSpacing();
  for (int axis = 0; axis < 2; ++axis) at[axis] = at[axis] > 0.0f ? std::min(at[axis], last) : 0.0f;
  const glm::vec2 cell = glm::min(glm::floor(at), last - 1.0f);
  const glm::vec2 within = at - cell;

  const auto side = static_cast<std::size_t>(field.GetResolution());
  const std::span<const float> heights =
      field.GetHeights().subspan(static_cast<std::size_t>(cell.y) * side + static_cast<std::size_t>(cell.x));
  const float first = heights[0];
  const float opposite = heights[side + 1];
  if (within.x >= within.y) return {first, {heights[1] - first, opposite - heights[1]}, within};
  return {first, {opposite - heights[side], heights[side] - first}, within};
}

}  // namespace

HeightField::HeightField(const Heightmap& map, float size, float heightScale,
                         std::span<const TerrainEdit> edits)
    : m_resolution(map.resolution), m_size(size) {
  map.Verify();
  detail::RequireRange(size, 0.1f, kWidestField, "terrainSize");
  detail::RequireRange(heightScale, 0.0f, kTallestField, "heightScale");
  for (const TerrainEdit& edit : edits) VerifyEdit(edit);

  m_heights.resize(map.samples.size());
  std::ranges::transform(map.samples, m_heights.begin(), [heightScale](std::uint16_t sample) {
    return static_cast<float>(sample) / 65'535.0f * heightScale;
  });
  for (const TerrainEdit& edit : edits) ApplyEdit(edit, m_resolution, size, m_heights);

  m_lowest = m_highest = m_heights[0];
  for (const float height : m_heights) {
    m_lowest = std::min(m_lowest, height);
    m_highest = std::max(m_highest, height);
  }
  m_hash = XXH3_64bits_withSeed(m_heights.data(), m_heights.size() * sizeof(float),
                                std::bit_cast<std::uint32_t>(size));
}

bool HeightField::Contains(glm::vec2 point) const {
  return std::abs(point.x) <= 0.5f * m_size && std::abs(point.y) <= 0.5f * m_size;
}

float HeightField::GetHeight(glm::vec2 point) const {
  const Facet facet = FindFacet(*this, point);
  return facet.corner + glm::dot(facet.rise, facet.within);
}

glm::vec3 HeightField::GetNormal(glm::vec2 point) const {
  const Facet facet = FindFacet(*this, point);
  return glm::normalize(glm::vec3(-facet.rise.x, GetSpacing(), -facet.rise.y));
}

}  // namespace tumbler
