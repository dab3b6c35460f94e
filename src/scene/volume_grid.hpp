#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/ecs/function_ref.hpp>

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

  struct Candidate {
    std::uint32_t point;
    std::uint32_t box;
  };

  /// Replaces the contents, reusing the grid's memory.
  void Build(std::span<const Box> boxes);

  /// Gives `visit` each point with every box that holds it, perhaps more than once, and with a few others,
  /// in the points' order. They go in batches, so that the waits for a large grid's memory overlap.
  void FindCandidates(std::span<const glm::dvec3> points, FunctionRef<void(std::span<Candidate>)> visit);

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

  struct Lookup {
    std::uint32_t point;
    std::uint32_t bucket;
    std::uint32_t first = 0;  ///< In m_boxIndices.
    std::uint32_t end = 0;
  };

  const Level& AddToLevel(const Box& box);
  void SortEntries();
  [[nodiscard]] std::size_t GetBucket(const Level& level, const Cell& cell) const;

  std::vector<Level> m_levels;
  std::vector<Entry> m_entries;
  std::vector<std::uint32_t> m_boxIndices;  ///< Grouped by bucket.
  std::vector<std::uint32_t> m_starts;      ///< Where each bucket begins in m_boxIndices, then the end.
  std::vector<Lookup> m_lookups;
  int m_bucketBits = 1;
};

}  // namespace tumbler::detail
