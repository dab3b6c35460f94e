#include "volume_grid.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include <glm/common.hpp>

#include <tumbler/ecs/detail/config.hpp>

namespace tumbler::detail {
namespace {

constexpr std::size_t kMaxCellsPerBox = 8;

/// The power of two just above a box's size along one axis.
int SizeExponent(double extent) {
  constexpr double kSmallestSize = 1.0 / 16.0;
  return std::ilogb(std::max(2.0 * extent, kSmallestSize)) + 1;
}

/// Cells are cubes unless a box is at least eight times thinner one way. Finer steps would make more levels,
/// and every level costs each point a look.
glm::dvec3 ChooseCellsPerMetre(const glm::dvec3& extents) {
  const glm::ivec3 exponents{SizeExponent(extents.x), SizeExponent(extents.y), SizeExponent(extents.z)};
  const int largest = std::max({exponents.x, exponents.y, exponents.z});
  const glm::ivec3 chosen = largest - (largest - exponents) / 3 * 3;
  return {std::ldexp(1.0, -chosen.x), std::ldexp(1.0, -chosen.y), std::ldexp(1.0, -chosen.z)};
}

std::int64_t Floor(double value) {
  constexpr double kLimit = 0x1p62;  // Cells farther out than this merge, which is merely slow.
  value = std::clamp(value, -kLimit, kLimit);
  const auto truncated = static_cast<std::int64_t>(value);
  return truncated - (static_cast<double>(truncated) > value ? 1 : 0);
}

}  // namespace

inline VolumeGrid::Cell VolumeGrid::Level::GetCell(const glm::dvec3& point) const {
  return {Floor(point.x * cellsPerMetre.x), Floor(point.y * cellsPerMetre.y),
          Floor(point.z * cellsPerMetre.z)};
}

inline std::size_t VolumeGrid::GetBucket(const Level& level, const Cell& cell) const {
  constexpr std::uint64_t kMultiplier = 0x9E3779B97F4A7C15;
  std::uint64_t hash = level.salt;
  for (const std::int64_t coordinate : {cell.x, cell.y, cell.z}) {
    hash = (std::rotl(hash, 32) ^ static_cast<std::uint64_t>(coordinate)) * kMultiplier;
  }
  return static_cast<std::size_t>(hash >> (64 - m_bucketBits));
}

void VolumeGrid::Build(std::span<const Box> boxes) {
  // Sized for the worst case, so that boxes moving across cells never cause an allocation.
  const std::size_t maxEntries = kMaxCellsPerBox * boxes.size();
  m_bucketBits = static_cast<int>(std::bit_width(maxEntries | 1U));
  m_levels.clear();
  m_entries.clear();
  m_entries.reserve(maxEntries);
  m_boxIndices.reserve(maxEntries);

  for (std::uint32_t index = 0; index < boxes.size(); ++index) {
    const Box& box = boxes[index];
    const Level& level = AddToLevel(box);
    const Cell first = level.GetCell(box.center - box.extents);
    const Cell last = glm::min(level.GetCell(box.center + box.extents), first + std::int64_t{1});
    for (std::int64_t x = first.x; x <= last.x; ++x) {
      for (std::int64_t y = first.y; y <= last.y; ++y) {
        for (std::int64_t z = first.z; z <= last.z; ++z) {
          m_entries.push_back({static_cast<std::uint32_t>(GetBucket(level, {x, y, z})), index});
        }
      }
    }
  }
  SortEntries();
}

void VolumeGrid::FindCandidates(std::span<const glm::dvec3> points,
                                FunctionRef<void(std::span<Candidate>)> visit) {
  m_lookups.clear();
  m_lookups.reserve(points.size() * m_levels.size());
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    for (const Level& level : m_levels) {
      if (!level.Holds(points[i])) continue;
      const auto bucket = static_cast<std::uint32_t>(GetBucket(level, level.GetCell(points[i])));
      Prefetch(&m_starts[bucket], 1);
      m_lookups.push_back({i, bucket});
    }
  }
  for (Lookup& lookup : m_lookups) {
    lookup.first = m_starts[lookup.bucket];
    lookup.end = m_starts[lookup.bucket + 1];
    Prefetch(m_boxIndices.data() + lookup.first, 1);
  }
  std::array<Candidate, 512> found;
  std::size_t count = 0;
  for (const Lookup& lookup : m_lookups) {
    for (std::uint32_t i = lookup.first; i < lookup.end; ++i) {
      found[count++] = {lookup.point, m_boxIndices[i]};
      if (count < found.size()) continue;
      visit(found);
      count = 0;
    }
  }
  visit({found.data(), count});
}

const VolumeGrid::Level& VolumeGrid::AddToLevel(const Box& box) {
  const glm::dvec3 cellsPerMetre = ChooseCellsPerMetre(box.extents);
  const glm::dvec3 min = box.center - box.extents;
  const glm::dvec3 max = box.center + box.extents;
  for (Level& level : m_levels) {
    if (level.cellsPerMetre != cellsPerMetre) continue;
    level.min = glm::min(level.min, min);
    level.max = glm::max(level.max, max);
    return level;
  }
  m_levels.push_back({cellsPerMetre, min, max, m_levels.size()});
  return m_levels.back();
}

/// A counting sort by bucket: count, sum to find each bucket's end, then fill each from its end.
void VolumeGrid::SortEntries() {
  m_starts.assign((std::size_t{1} << m_bucketBits) + 1, 0);
  for (const Entry& entry : m_entries) ++m_starts[entry.bucket];
  for (std::size_t i = 1; i < m_starts.size(); ++i) m_starts[i] += m_starts[i - 1];
  m_boxIndices.resize(m_entries.size());
  for (const Entry& entry : m_entries) m_boxIndices[--m_starts[entry.bucket]] = entry.box;
}

}  // namespace tumbler::detail
