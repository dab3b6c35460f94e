#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec3.hpp>

namespace tumbler::detail {

/// Finds the boxes that may hold a point, in a time that does not grow with their number.
///
/// Boxes of like size and shape share a level: a uniform grid whose cells are at least as big as they are,
/// so each touches at most two cells along an axis. The cells of all levels are hashed into one table.
class VolumeGrid {
 public:
  struct Box {
    glm::dvec3 center;   ///< Finite.
    glm::dvec3 extents;  ///< Finite, and not negative.
  };

  /// Replaces the contents, reusing the grid's memory.
  void Build(std::span<const Box> boxes);

  /// Calls `visit(index)` for every box that holds `point`, perhaps more than once, and for a few others.
  template <class Visitor>
  void ForEachCandidate(const glm::dvec3& point, Visitor&& visit) const {
    for (const Level& level : m_levels) {
      if (!level.Holds(point)) continue;
      const std::size_t bucket = GetBucket(level, level.GetCell(point));
      for (std::uint32_t i = m_starts[bucket]; i < m_starts[bucket + 1]; ++i) visit(m_boxIndices[i]);
    }
  }

 private:
  using Cell = glm::vec<3, std::int64_t>;

  struct Level {
    glm::dvec3 cellsPerMetre;
    glm::dvec3 min;  ///< Of all its boxes.
    glm::dvec3 max;
    std::uint64_t salt;  ///< Keeps its cells apart from other levels' in the table.

    [[nodiscard]] bool Holds(const glm::dvec3& point) const {
      return point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y &&
             point.z >= min.z && point.z <= max.z;
    }
    [[nodiscard]] Cell GetCell(const glm::dvec3& point) const;
  };

  struct Entry {
    std::uint32_t bucket;
    std::uint32_t box;
  };

  const Level& AddToLevel(const Box& box);
  void SortEntries();
  [[nodiscard]] std::size_t GetBucket(const Level& level, const Cell& cell) const;

  std::vector<Level> m_levels;
  std::vector<Entry> m_entries;
  std::vector<std::uint32_t> m_boxIndices;  ///< Grouped by bucket.
  std::vector<std::uint32_t> m_starts;      ///< Where each bucket begins in m_boxIndices, then the end.
  int m_bucketBits = 1;
};

}  // namespace tumbler::detail
