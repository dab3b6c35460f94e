#include "bounds_grid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tumbler::detail {
namespace {

/// Metres. Jolt's trees are better for a wider search, and for one along a longer ray.
constexpr float kWidestSearch = 40.0f;
/// A search of the trees costs about as much as copying this many bodies.
constexpr std::size_t kBodiesASearch = 16;

}  // namespace

inline std::uint32_t BoundsGrid::Level::GetLine(float coordinate) const {
  constexpr float kFurthestLine = 1e9f;
  return static_cast<std::uint32_t>(static_cast<std::int32_t>(
      std::floor(std::clamp(coordinate / cellSize, -kFurthestLine, kFurthestLine))));
}

void BoundsGrid::Renew(std::span<const BodyRecord> records) {
  m_isBuilt = false;
  m_isCounting = true;
  if (m_searches.exchange(0, std::memory_order_relaxed) >= m_searchesWanted && m_isEnabled) Build(records);
  m_searchesWanted = records.size() / kBodiesASearch + 1;
}

void BoundsGrid::Build(std::span<const BodyRecord> records) {
  constexpr std::size_t kRecordsAhead = 16;
  std::array<std::uint32_t, 3> counts{};
  for (Level& level : m_levels) level = {level.cellSize};
  m_unsorted.resize(records.size());
  m_places.resize(records.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (i + 2 * kRecordsAhead < records.size()) {
      Prefetch(&records[i + 2 * kRecordsAhead], 1);
      if (const JPH::Body* coming = records[i + kRecordsAhead].body) Prefetch(coming, sizeof(JPH::Body));
    }
    const JPH::Body* body = records[i].body;
    if (body == nullptr) continue;
    const JPH::AABox& bounds = body->GetWorldSpaceBounds();
    const float width = std::max(bounds.GetSize().GetX(), bounds.GetSize()[m_rowAxis]);
    const std::uint32_t number = width <= m_levels[0].cellSize ? 0 : width <= m_levels[1].cellSize ? 1 : 2;
    m_levels[number].widest = std::max(m_levels[number].widest, width);
    ++counts[number];
    m_places[count] = number;
    Entry& entry = m_unsorted[count++];
    bounds.mMin.StoreFloat3(&entry.min);
    bounds.mMax.StoreFloat3(&entry.max);
    entry.body = body->GetID();
    entry.layer = Layer{body->GetObjectLayer()};
  }

  std::uint32_t cells = 0;
  for (std::size_t number = 0; number < m_levels.size(); ++number) {
    if (counts[number] == 0) continue;
    Level& level = m_levels[number];
    level.widest *= 1.001f;  // The widths were rounded.
    for (level.side = 1; level.side * level.side < counts[number];) level.side *= 2;
    level.first = std::exchange(cells, cells + level.side * level.side);
  }

  m_starts.assign(cells + 1, 0);
  for (std::size_t i = 0; i < count; ++i) {
    const Level& level = m_levels[m_places[i]];
    const JPH::Float3& corner = m_unsorted[i].min;
    const std::uint32_t row = level.GetLine(corner[static_cast<int>(m_rowAxis)]) & (level.side - 1);
    m_places[i] = level.first + row * level.side + (level.GetLine(corner.x) & (level.side - 1));
    ++m_starts[m_places[i]];
  }
  std::inclusive_scan(m_starts.begin(), m_starts.end(), m_starts.begin());
  m_entries.resize(count);
  for (std::size_t i = 0; i < count; ++i) m_entries[--m_starts[m_places[i]]] = m_unsorted[i];
  m_isBuilt = true;
}

std::optional<std::span<const BoundsGrid::Entry* const>> BoundsGrid::Find(const JPH::AABox& box,
                                                                          Found& room) const {
  if (!(box.GetSize().ReduceMax() <= kWidestSearch)) return std::nullopt;
  if (m_isCounting && m_searches.load(std::memory_order_relaxed) < m_searchesWanted)
    m_searches.fetch_add(1, std::memory_order_relaxed);
  if (!m_isBuilt) return std::nullopt;

  std::size_t tried = 0;
  std::size_t count = 0;
  const auto tryCells = [&](std::uint32_t from, std::uint32_t to) {
    tried += m_starts[to] - m_starts[from];
    if (tried > kMostTried) return;
    // With no branch to guess wrongly.
    for (const Entry& entry : std::span(m_entries).first(m_starts[to]).subspan(m_starts[from])) {
      room[count] = &entry;
      count += entry.GetBounds().Overlaps(box) ? 1 : 0;
    }
  };
  for (const Level& level : m_levels) {
    if (level.side == 0) continue;
    const auto getLines = [&](JPH::uint axis) {
      const std::uint32_t first = level.GetLine(box.mMin[axis] - level.widest);
      return std::pair(first & (level.side - 1),
                       std::min(level.GetLine(box.mMax[axis]) - first + 1, level.side));
    };
    const auto [column, columns] = getLines(0);
    const auto [row, rows] = getLines(m_rowAxis);
    for (std::uint32_t i = 0; i < rows && tried <= kMostTried; ++i) {
      const std::uint32_t first = level.first + ((row + i) & (level.side - 1)) * level.side;
      tryCells(first + column, first + std::min(column + columns, level.side));
      if (column + columns > level.side) tryCells(first, first + column + columns - level.side);
    }
  }
  if (tried > kMostTried) return std::nullopt;
  return std::span(room).first(count);
}

}  // namespace tumbler::detail
