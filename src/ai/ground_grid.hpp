#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace tumbler::detail::ai {

/// Things by where they stand. It is a square of cells that wraps round, so that it covers any ground and
/// neighbours stay near in memory.
template <class Item>
class GroundGrid {
 public:
  /// Replaces the contents. `getPlace` gives an item's place on the ground.
  template <class GetPlace>
  void Fill(std::span<const Item> items, float cellSize, const GetPlace& getPlace) {
    m_cellSize = cellSize;
    for (m_side = 1; std::size_t{m_side} * m_side < items.size();) m_side *= 2;
    const auto getBucket = [&](const Item& item) {
      const glm::ivec2 cell = GetCell(getPlace(item));
      return Wrap(cell.y) * m_side + Wrap(cell.x);
    };
    m_starts.assign(std::size_t{m_side} * m_side + 1, 0);
    for (const Item& item : items) ++m_starts[getBucket(item)];
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_items.resize(items.size());
    for (const Item& item : items) m_items[--m_starts[getBucket(item)]] = item;
  }

  [[nodiscard]] bool IsEmpty() const { return m_items.empty(); }
  [[nodiscard]] glm::ivec2 GetCell(const glm::vec2& place) const { return glm::floor(place / m_cellSize); }

  /// Visits once each item in the cells from `low` to `high`, and some far away that share their buckets.
  template <class Visit>
  void ForEachIn(glm::ivec2 low, glm::ivec2 high, const Visit& visit) const {
    const auto visitBuckets = [&](std::uint32_t from, std::uint32_t to) {
      for (std::uint32_t i = m_starts[from]; i < m_starts[to]; ++i) visit(m_items[i]);
    };
    const glm::uvec2 counts = glm::min(glm::uvec2(high - low + 1), m_side);
    const std::uint32_t first = Wrap(low.x);
    const std::uint32_t end = first + counts.x;
    for (int y = low.y; y < low.y + static_cast<int>(counts.y); ++y) {
      const std::uint32_t row = Wrap(y) * m_side;
      visitBuckets(row + first, row + std::min(end, m_side));
      if (end > m_side) visitBuckets(row, row + end - m_side);
    }
  }

 private:
  [[nodiscard]] std::uint32_t Wrap(int line) const { return static_cast<std::uint32_t>(line) & (m_side - 1); }

  std::vector<Item> m_items;            ///< By bucket.
  std::vector<std::uint32_t> m_starts;  ///< Of each bucket's items, and then the end.
  std::uint32_t m_side = 0;             ///< A power of two.
  float m_cellSize = 1.0f;
};

}  // namespace tumbler::detail::ai
