#include <tumbler/appearance/tilemap.hpp>

#include <algorithm>

#include <tumbler/scene/math.hpp>
#include <tumbler/scene/transform.hpp>

#include "appearance/shared/tile_survey.hpp"

namespace tumbler {
namespace {

glm::dvec2 TurnFlat(glm::dvec2 vector, float degrees) {
  const SineCosine turn = SinCos(degrees);
  return {turn.cosine * vector.x - turn.sine * vector.y, turn.sine * vector.x + turn.cosine * vector.y};
}

std::string NameCell(glm::ivec2 cell) {
  return std::string("(")
      .append(std::to_string(cell.x))
      .append(", ")
      .append(std::to_string(cell.y))
      .append(")");
}

}  // namespace

TileID TilemapComponent::GetTile(glm::ivec2 cell) const {
  const auto column = static_cast<std::size_t>(std::int64_t{cell.x} - firstCell.x);
  const auto row = static_cast<std::size_t>(std::int64_t{cell.y} - firstCell.y);
  return row < tiles.size() && column < tiles[row].size() ? tiles[row][column] : 0;
}

void TilemapComponent::SetTile(glm::ivec2 cell, TileID tile) {
  if (GetTile(cell) == tile) return;
  for (const glm::ivec2 given : {cell, firstCell}) {
    if (given != glm::clamp(given, -kMaxCell, kMaxCell))
      detail::Fail(
          {"SetTile: cell ", NameCell(given), " is more than ", std::to_string(kMaxCell), " cells out"});
  }
  std::vector<SharedList<TileID>>& rows = tiles.Edit();
  const glm::ivec2 growth = glm::max(firstCell - cell, 0);
  for (SharedList<TileID>& row : rows) {
    if (growth.x == 0 || row.empty()) continue;
    std::vector<TileID>& cells = row.Edit();
    cells.insert(cells.begin(), static_cast<std::size_t>(growth.x), 0);
  }
  rows.insert(rows.begin(), static_cast<std::size_t>(growth.y), {});
  firstCell -= growth;

  const glm::uvec2 place(cell - firstCell);
  if (place.y >= rows.size()) rows.resize(place.y + 1);
  std::vector<TileID>& cells = rows[place.y].Edit();
  if (place.x >= cells.size()) cells.resize(place.x + 1);
  cells[place.x] = tile;
}

glm::ivec2 TilemapComponent::GetCellAt(const Transform& pose, glm::vec2 point) const {
  const glm::dvec2 local =
      TurnFlat(point - glm::vec2(pose.position), -pose.rotation.z) / glm::dvec2(pose.scale);
  return grid.GetCellAt(local * glm::dvec2(pixelsPerUnit, -pixelsPerUnit));
}

glm::vec2 TilemapComponent::GetCellCenter(const Transform& pose, glm::ivec2 cell) const {
  const glm::dvec2 local =
      (grid.GetCorner(cell) + 0.5 * glm::dvec2(grid.cellSize)) / glm::dvec2(pixelsPerUnit, -pixelsPerUnit);
  return glm::dvec2(pose.position) + TurnFlat(local * glm::dvec2(pose.scale), pose.rotation.z);
}

bool detail::MayBeSolid(const TilemapComponent& map) {
  if (map.solid != TilemapComponent::Solid::Flagged) return map.solid == TilemapComponent::Solid::All;
  return std::ranges::any_of(map.tilesets, [](const TilesetInfo& tileset) {
    return std::ranges::any_of(tileset.tiles, &TileInfo::solid);
  });
}

std::string detail::FindTilemapFault(const TilemapComponent& map) {
  const TileCatalog catalog(map.tilesets);
  for (const TilesetInfo& tileset : map.tilesets) {
    if (!tileset.texturePath.empty() && (tileset.columns <= 0 || tileset.rows <= 0))
      return "a tileset with a picture needs columns and rows";
    for (const TileInfo& tile : tileset.tiles) {
      for (const TileFrame& frame : tile.frames) {
        if (catalog.Find(tileset.firstGID + frame.tile).tileset != &tileset) {
          return "tile " + std::to_string(tile.id) + " has the frame " + std::to_string(frame.tile) +
                 ", which is not in its tileset";
        }
      }
    }
  }
  // One with no tilesets is only an obstacle.
  if (map.tilesets.empty() && map.solid == TilemapComponent::Solid::All) return {};
  TileID known = 0;
  for (std::size_t row = 0; row < map.tiles.size(); ++row) {
    for (const TileID& tile : map.tiles[row]) {
      if (tile == known || (tile & kTileNumberBits) == 0) continue;
      known = tile;
      if (catalog.Find(tile)) continue;
      return "cell " + NameCell(map.firstCell + glm::ivec2(&tile - map.tiles[row].data(), row)) +
             " has tile " + std::to_string(tile & kTileNumberBits) + ", which is in no tileset";
    }
  }
  return {};
}

}  // namespace tumbler
