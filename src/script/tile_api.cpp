// Cells of a tilemap, by column and row. Its rows are also plain fields, but those know nothing of
// `firstCell` or of the grid.

#include <tumbler/appearance/tilemap.hpp>
#include <tumbler/scene/labels.hpp>
#include <tumbler/scene/transform.hpp>

#include "appearance/shared/tile_survey.hpp"
#include "binder.hpp"
#include "scene/shared/checks.hpp"
#include "scene/shared/pose.hpp"

namespace tumbler::detail::script {
namespace {

constexpr std::size_t kStepsToSetTile = 5;

TilemapComponent& GetTilemap(Engine& engine, EntityID entity) {
  World& world = engine.GetWorld();
  RequireAlive(world, entity);
  auto* map = world.TryGetComponent<TilemapComponent>(entity);
  if (map == nullptr) Fail({NameForError(world, entity), " has no TilemapComponent"});
  return *map;
}

/// Charges for the cells that it would gain.
void RequireRoomForTile(Engine& engine, const TilemapComponent& map, glm::ivec2 cell) {
  const auto getGrowth = [&engine](std::int64_t place, std::size_t length) {
    const std::int64_t past = place + 1 - static_cast<std::int64_t>(length);
    const auto growth = static_cast<std::size_t>(std::max({-place, past, std::int64_t{0}}));
    if (growth != 0 && length + growth > engine.limits.elements)
      Fail({"a tilemap cannot grow past ", std::to_string(engine.limits.elements), " rows or columns"});
    return growth;
  };
  const std::int64_t column = std::int64_t{cell.x} - map.firstCell.x;
  const std::int64_t row = std::int64_t{cell.y} - map.firstCell.y;
  constexpr std::size_t kRowBytes = 16;
  const std::size_t newRows = getGrowth(row, map.tiles.size());
  const std::size_t newColumns =
      getGrowth(column, newRows == 0 ? map.tiles[static_cast<std::size_t>(row)].size() : 0);
  engine.Allocate(newRows * kRowBytes +
                  newColumns * sizeof(TileID) * (column < 0 ? map.tiles.size() + 1 : 1));
}

void SetTile(Engine& engine, EntityID entity, glm::ivec2 cell, TileID tile) {
  TilemapComponent& map = GetTilemap(engine, entity);
  engine.Spend(kStepsToSetTile);
  if (map.GetTile(cell) == tile) return;
  TilemapComponent sample = map;
  sample.firstCell = cell;
  sample.tiles = {{tile}};
  if (const std::string fault = FindTilemapFault(sample); !fault.empty()) Fail({fault});
  RequireRoomForTile(engine, map, cell);
  map.SetTile(cell, tile);
}

}  // namespace

void BindTiles(Engine& engine) {
  const Binder global(engine, {}, "const Entity &in map");
  global.Function("uint GetTile($, int column, int row)",
                  [](Engine& in, const EntityID& map, int column, int row) {
                    return GetTilemap(in, map).GetTile({column, row});
                  });
  global.Function("void SetTile($, int column, int row, uint tile)",
                  [](Engine& in, const EntityID& map, int column, int row, TileID tile) {
                    SetTile(in, map, {column, row}, tile);
                  });
  global.Function(
      "vec2 GetCellAt($, const vec3 &in point)", [](Engine& in, const EntityID& map, const glm::vec3& point) {
        RequireFinite(point, "point");
        return glm::vec2(GetTilemap(in, map).GetCellAt(GetPoseOrOrigin(in.GetWorld(), map), point));
      });
  global.Function("vec3 GetCellCenter($, int column, int row)",
                  [](Engine& in, const EntityID& map, int column, int row) {
                    const Transform pose = GetPoseOrOrigin(in.GetWorld(), map);
                    return glm::vec3(GetTilemap(in, map).GetCellCenter(pose, {column, row}), pose.position.z);
                  });
}

}  // namespace tumbler::detail::script
