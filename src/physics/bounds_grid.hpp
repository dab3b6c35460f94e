#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "body_table.hpp"

namespace tumbler::detail {

/// A copy of the bodies' bounds, ordered by place. Jolt's trees cost more to search the more bodies they
/// hold, and this does not. It finds what they would, so it is no part of the state.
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

  using Room = std::span<const Entry*>;
  using Found = std::span<const Entry* const>;

  explicit BoundsGrid(bool isPlanar) : m_rowAxis(isPlanar ? 1 : 2) {}

  /// Jolt's trees are better for a wider search, and for one along a longer ray.
  [[nodiscard]] static bool IsSmallEnough(const JPH::AABox& box) {
    constexpr float kMostMetres = 40.0f;
    return box.GetSize().ReduceMax() <= kMostMetres;
  }

  void Build(std::span<const BodyRecord> records);
  /// About how many bodies a small search among them has to try.
  [[nodiscard]] std::size_t EstimateTries() const;

  /// Those whose bounds overlap `box`, as a part of `room`. Absent if the box is too large, or more would
  /// have to be tried than there is room for. Several threads may search at once.
  [[nodiscard]] std::optional<Found> Find(const JPH::AABox& box, Room room) const;

 private:
  /// A square of cells that wraps round. Each body is in the cell of its lowest corner.
  struct Level {
    float cellSize;
    float widest = 0.0f;      ///< Of its bodies.
    std::uint32_t side = 0;   ///< A power of two, or 0 with no bodies.
    std::uint32_t first = 0;  ///< In m_starts.

    [[nodiscard]] std::uint32_t GetLine(float coordinate) const;
  };

  JPH::uint m_rowAxis;
  /// A body goes in the first whose cells are as wide as it, or else in the last.
  std::array<Level, 3> m_levels{{{4.0f}, {32.0f}, {1024.0f}}};
  std::vector<Entry> m_entries;         ///< By level, row and column.
  std::vector<std::uint32_t> m_starts;  ///< Of each cell's entries.
  std::vector<Entry> m_unsorted;
  std::vector<std::uint32_t> m_places;  ///< For each of those, its level and then its cell.
};

}  // namespace tumbler::detail
