#include <tumbler/assets/tileset.hpp>

#include <algorithm>
#include <cmath>
#include <span>

#include <glm/common.hpp>

#include "reflect/shared/stable_sort.hpp"

namespace tumbler {

const std::string& TileCatalog::Tile::GetTexturePath() const {
  return info != nullptr && !info->texturePath.empty() ? info->texturePath : tileset->texturePath;
}

TileCatalog::TileCatalog(std::span<const TilesetInfo> tilesets) {
  for (const TilesetInfo& tileset : tilesets) {
    Entry& entry = m_entries.emplace_back(Entry{&tileset, {}});
    auto largest = static_cast<float>(std::max(tileset.tileWidth, tileset.tileHeight));
    for (const TileInfo& tile : tileset.tiles) {
      entry.tiles.push_back(&tile);
      largest = std::max({largest, tile.sourceRect.z, tile.sourceRect.w});
    }
    detail::SortStably(entry.tiles, &TileInfo::id);
    m_reach = std::max<double>(m_reach, largest + std::abs(tileset.offset.x) + std::abs(tileset.offset.y));
  }
  detail::SortStably(m_entries, [](const Entry& entry) { return entry.tileset->firstGID; });
}

TileCatalog::Tile TileCatalog::Find(TileID id) const {
  id &= kTileNumberBits;
  const auto after =
      std::ranges::upper_bound(m_entries, id, {}, [](const Entry& entry) { return entry.tileset->firstGID; });
  if (id == 0 || after == m_entries.begin()) return {};
  const auto& [tileset, tiles] = after[-1];
  const std::uint32_t number = id - tileset->firstGID;
  const auto found = std::ranges::lower_bound(tiles, number, {}, &TileInfo::id);
  const TileInfo* info = found != tiles.end() && (*found)->id == number ? *found : nullptr;
  if (info != nullptr && !info->texturePath.empty()) return {tileset, info, info->sourceRect};
  if (tileset->columns <= 0 || number >= std::int64_t{tileset->columns} * tileset->rows) return {};

  const auto columns = static_cast<std::uint32_t>(tileset->columns);
  const glm::vec2 size(tileset->tileWidth, tileset->tileHeight);
  const glm::vec2 place(glm::uvec2(number % columns, number / columns));
  return {
      tileset,
      info,
      {static_cast<float>(tileset->margin) + place * (size + static_cast<float>(tileset->spacing)), size}};
}

TileCatalog::Tile TileCatalog::FindShown(TileID id, double seconds) const {
  const Tile tile = Find(id);
  if (tile.info == nullptr || tile.info->frames.empty()) return tile;
  double length = 0.0;
  for (const TileFrame& frame : tile.info->frames) length += frame.duration;
  double left = length > 0.0 ? std::fmod(seconds, length) : -1.0;
  for (const TileFrame& frame : tile.info->frames) {
    left -= frame.duration;
    if (left < 0.0) return Find(tile.tileset->firstGID + frame.tile);
  }
  return tile;
}

TileCatalog::Placement TileCatalog::Place(const Tile& tile, TileID flips, const TileGrid& grid) {
  const glm::dvec2 size(tile.sourceRect.z, tile.sourceRect.w);
  const glm::dvec2 cell(grid.cellSize);
  const TilesetInfo::Fit fit = tile.tileset->fit;
  glm::dvec2 scale = fit == TilesetInfo::Fit::None ? glm::dvec2(1.0) : cell / glm::max(size, 1.0);
  if (fit == TilesetInfo::Fit::KeepAspect) scale = glm::dvec2(std::min(scale.x, scale.y));

  const bool isHexagonal = grid.layout == TileGrid::Layout::Hexagonal;
  const bool isSwapped = !isHexagonal && (flips & kTileFlipDiagonal) != 0;
  const glm::dvec2 half = 0.5 * size * scale;
  glm::dvec2 middle = isSwapped ? glm::dvec2(half.y, cell.y - half.x) : glm::dvec2(half.x, cell.y - half.y);
  if (fit != TilesetInfo::Fit::None) middle = 0.5 * cell;

  constexpr double kSin60 = 0.8660254037844386;
  constexpr glm::dvec2 kTurns[] = {{1, 0}, {0.5, kSin60}, {-0.5, kSin60}, {-1, 0}};
  const glm::dvec2 turn =
      kTurns[isHexagonal ? ((flips & kTileFlipDiagonal) != 0 ? 1 : 0) + ((flips & kTileTurn120) != 0 ? 2 : 0)
                         : 0];
  const auto orient = [&](glm::dvec2 axis) {
    if (isSwapped) axis = {axis.y, axis.x};
    axis *= glm::dvec2((flips & kTileFlipX) != 0 ? -1 : 1, (flips & kTileFlipY) != 0 ? -1 : 1);
    return axis.x * turn + axis.y * glm::dvec2(-turn.y, turn.x);
  };
  Placement placement{middle + glm::dvec2(tile.tileset->offset) * scale, orient({scale.x, 0}),
                      orient({0, scale.y})};
  placement.origin = placement.Apply(-0.5 * size);
  return placement;
}

double TileCatalog::GetReach(const TileGrid& grid) const {
  // A turned tile reaches further than its side is long.
  const double turning = grid.layout == TileGrid::Layout::Hexagonal ? 1.25 : 1.0;
  return turning * m_reach + std::max(grid.cellSize.x, grid.cellSize.y);
}

}  // namespace tumbler
