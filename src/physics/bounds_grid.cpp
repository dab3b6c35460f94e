#include "bounds_grid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tumbler::detail {
namespace {

/// Entries are tried so many at a time, and so many spare ones follow the last.
constexpr std::size_t kGroup = 4;

}  // namespace

inline std::uint32_t BoundsGrid::Level::GetLine(float coordinate) const {
  constexpr float kFurthestLine = 1e9f;
  return static_cast<std::uint32_t>(static_cast<std::int32_t>(
      std::floor(std::clamp(coordinate / cellSize, -kFurthestLine, kFurthestLine))));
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
    level.side = 1;
    while (counts[number] > 2 * kGroup && level.side * level.side < counts[number]) level.side *= 2;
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
  m_entries.resize(count + kGroup);
  for (std::size_t i = 0; i < count; ++i) m_entries[--m_starts[m_places[i]]] = m_unsorted[i];
}

std::size_t BoundsGrid::EstimateTries() const {
  constexpr std::size_t kCellsASearch = 3;
  std::size_t tries = 0;
  for (const Level& level : m_levels) {
    if (level.side == 0) continue;
    const std::uint32_t end = level.first + level.side * level.side;
    std::size_t cellmates = 0;
    for (std::uint32_t cell = level.first; cell < end; ++cell) {
      const std::size_t count = m_starts[cell + 1] - m_starts[cell];
      cellmates += count * count;
    }
    tries += (level.side == 1 ? 1 : kCellsASearch) * cellmates / (m_starts[end] - m_starts[level.first]);
  }
  return tries;
}

std::optional<BoundsGrid::Found> BoundsGrid::Find(const JPH::AABox& box, Room room) const {
  if (!IsSmallEnough(box)) return std::nullopt;
  std::size_t tried = kGroup;
  std::size_t count = 0;
  // A wrongly guessed branch costs more than a few needless tries, so these loops seldom vary in length.
  const auto tryCells = [&](std::uint32_t from, std::uint32_t to) {
    const Entry* entry = &m_entries[m_starts[from]];
    const Entry* const end = &m_entries[m_starts[to]];
    tried += static_cast<std::size_t>(end - entry);
    if (tried > room.size()) return;
    do {
      for (std::size_t i = 0; i < kGroup; ++i, ++entry) {
        room[count] = entry;
        count += static_cast<std::size_t>(entry->GetBounds().Overlaps(box)) &
                 static_cast<std::size_t>(entry < end);
      }
    } while (entry < end);
  };
  for (const Level& level : m_levels) {
    if (level.side == 1) tryCells(level.first, level.first + 1);
    if (level.side <= 1) continue;
    const auto getLines = [&](JPH::uint axis) {
      const std::uint32_t first = level.GetLine(box.mMin[axis] - level.widest);
      return std::pair(first & (level.side - 1),
                       std::min(level.GetLine(box.mMax[axis]) - first + 1, level.side));
    };
    const auto [column, columns] = getLines(0);
    const auto [row, rows] = getLines(m_rowAxis);
    for (std::uint32_t i = 0; i < std::max(rows, 2U) && tried <= room.size(); ++i) {
      const std::uint32_t first = level.first + ((row + i) & (level.side - 1)) * level.side;
      tryCells(first + column, first + std::min(column + columns, level.side));
      if (column + columns > level.side) tryCells(first, first + column + columns - level.side);
    }
  }
  if (tried > room.size()) return std::nullopt;
  return room.first(count);
}

}  // namespace tumbler::detail
