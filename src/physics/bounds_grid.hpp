#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "body_table.hpp"

namespace tumbler::detail {

/// A copy of the bodies' bounds, ordered by place, for games that cast many short rays. Jolt's trees cost
/// more to search the more bodies they hold, and this does not. It finds what they would, so it is no part of
/// the state.
class BoundsGrid {
 public:
  struct alignas(32) Entry {
    JPH::Float3 min;
    JPH::BodyID body;
    JPH::Float3 max;
    Layer layer;

    [[nodiscard]] JPH::AABox GetBounds() const {
      return {JPH::Vec3::sLoadFloat3Unsafe(min), JPH::Vec3::sLoadFloat3Unsafe(max)};
    }
  };

  /// The most that one search looks at.
  static constexpr std::size_t kMostTried = 256;
  using Found = std::array<const Entry*, kMostTried>;

  explicit BoundsGrid(bool isPlanar) : m_rowAxis(isPlanar ? 1 : 2) {}

  /// Call it before any body is moved, added or removed.
  void Drop() { m_isBuilt = m_isCounting = false; }
  /// For when that can no longer be known.
  void Disable() { m_isBuilt = m_isEnabled = false; }
  /// Builds it if enough searches came between the last call and the Drop after it to pay for that.
  void Renew(std::span<const BodyRecord> records);

  /// Those whose bounds overlap `box`, as a part of `room`. Absent if Jolt must be asked instead. Several
  /// threads may search at once.
  [[nodiscard]] std::optional<std::span<const Entry* const>> Find(const JPH::AABox& box, Found& room) const;

 private:
  /// A square of cells that wraps round. Each body is in the cell of its lowest corner.
  struct Level {
    float cellSize;
    float widest = 0.0f;      ///< Of its bodies.
    std::uint32_t side = 0;   ///< A power of two, or 0 with no bodies.
    std::uint32_t first = 0;  ///< In m_starts.

    [[nodiscard]] std::uint32_t GetLine(float coordinate) const;
  };

  void Build(std::span<const BodyRecord> records);

  JPH::uint m_rowAxis;
  /// A body goes in the first whose cells are as wide as it, or else in the last.
  std::array<Level, 3> m_levels{{{4.0f}, {32.0f}, {1024.0f}}};
  std::vector<Entry> m_entries;         ///< By level, row and column.
  std::vector<std::uint32_t> m_starts;  ///< Of each cell's entries.
  std::vector<Entry> m_unsorted;
  std::vector<std::uint32_t> m_places;  ///< For each of those, its level and then its cell.
  bool m_isBuilt = false;
  bool m_isCounting = false;
  bool m_isEnabled = true;
  std::size_t m_searchesWanted = 1;
  mutable std::atomic<std::size_t> m_searches = 0;  ///< Counted up to about that.
};

}  // namespace tumbler::detail
