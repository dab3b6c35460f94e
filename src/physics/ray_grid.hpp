#pragma once

#include <atomic>

#include "bounds_grid.hpp"

namespace tumbler::detail {

/// Keeps a BoundsGrid from one step to the next, for as long as a game casts enough short rays to pay for it.
class RayGrid {
 public:
  /// The most that one search looks at.
  static constexpr std::size_t kMostTried = 256;

  explicit RayGrid(bool isPlanar) : m_grid(isPlanar) {}

  /// Call it before any body is moved, added or removed.
  void Drop() { m_isBuilt = m_isCounting = false; }
  /// For when that can no longer be known.
  void Disable() { m_isBuilt = m_isEnabled = false; }

  /// Builds it if enough searches came between the last call and the Drop after it.
  void Renew(std::span<const BodyRecord> records) {
    m_isCounting = true;
    m_isBuilt = m_searches.exchange(0, std::memory_order_relaxed) >= m_searchesWanted && m_isEnabled;
    if (m_isBuilt) m_grid.Build(records);
    m_searchesWanted = records.size() / kBodiesASearch + 1;
  }

  /// As BoundsGrid::Find, and absent too while there is no grid.
  [[nodiscard]] std::optional<BoundsGrid::Found> Find(const JPH::AABox& box, BoundsGrid::Room room) const {
    if (!BoundsGrid::IsSmallEnough(box)) return std::nullopt;
    if (m_isCounting && m_searches.load(std::memory_order_relaxed) < m_searchesWanted)
      m_searches.fetch_add(1, std::memory_order_relaxed);
    return m_isBuilt ? m_grid.Find(box, room) : std::nullopt;
  }

 private:
  /// A search of the trees costs about as much as copying this many bodies.
  static constexpr std::size_t kBodiesASearch = 16;

  BoundsGrid m_grid;
  bool m_isBuilt = false;
  bool m_isCounting = false;
  bool m_isEnabled = true;
  std::size_t m_searchesWanted = 1;
  mutable std::atomic<std::size_t> m_searches = 0;  ///< Counted up to about that.
};

}  // namespace tumbler::detail
