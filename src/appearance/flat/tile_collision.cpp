// Every solid shape adds its sides, clockwise as seen. Where two shapes touch, their sides lie on one line
// and run opposite ways, so counting along each line leaves just the outline, with its straight runs in one
// piece. Points are whole numbers of a small part of a pixel, which makes "on one line" exact.

#include "appearance/shared/tile_survey.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <span>

#include <glm/common.hpp>
#include <glm/ext/vector_int2_sized.hpp>

#include <tumbler/ecs/error.hpp>

namespace tumbler::detail {
namespace {

constexpr double kStepsInPixel = 8.0;
/// With kMaxCell, it keeps a point times a direction within 64 bits.
constexpr double kFurthestPixel = 16'384.0;

using GridPoint = glm::i64vec2;

GridPoint ToGridPoint(glm::dvec2 pixel) { return glm::round(kStepsInPixel * pixel); }

class OutlineTracer {
 public:
  void AddSide(GridPoint from, GridPoint to) {
    if (from == to) return;
    GridPoint way = (to - from) / std::gcd(to.x - from.x, to.y - from.y);
    if (way.x < 0 || (way.x == 0 && way.y < 0)) way = -way;
    const std::int64_t line = way.x * from.y - way.y * from.x;
    m_ends.push_back({way, line, from, 1});
    m_ends.push_back({way, line, to, -1});
  }

  template <class Emit>
  void Finish(Emit emit) {
    std::ranges::sort(m_ends, {}, &End::GetKey);
    int count = 0;
    int sign = 0;
    GridPoint start{0};
    for (std::size_t i = 0; i < m_ends.size(); ++i) {
      count += m_ends[i].change;
      if (i + 1 < m_ends.size() && m_ends[i + 1].GetKey() == m_ends[i].GetKey()) continue;
      if (glm::sign(count) == sign) continue;
      if (sign > 0) emit(start, m_ends[i].point);
      if (sign < 0) emit(m_ends[i].point, start);
      sign = glm::sign(count);
      start = m_ends[i].point;
    }
  }

 private:
  struct End {
    GridPoint way;
    std::int64_t line;
    GridPoint point;
    int change;

    [[nodiscard]] std::array<std::int64_t, 5> GetKey() const {
      return {way.x, way.y, line, point.x, point.y};
    }
  };

  std::vector<End> m_ends;
};

/// What one tile makes solid.
struct TileSolid {
  bool fillsSquare = false;
  std::vector<std::vector<GridPoint>> polygons{};  ///< From the cell's corner.
};

class TileSolids {
 public:
  explicit TileSolids(const TilemapComponent& map) : m_map(map), m_catalog(map.tilesets) {}

  const TileSolid& Get(TileID id) {
    if (m_last != nullptr && id == m_lastID) return *m_last;
    const auto [found, isNew] = m_known.try_emplace(id);
    if (isNew) found->second = Make(id);
    m_lastID = id;
    return *(m_last = &found->second);
  }

 private:
  [[nodiscard]] TileSolid Make(TileID id) const {
    const TileCatalog::Tile tile = m_catalog.Find(id);
    const bool isFlagged = tile.info != nullptr && tile.info->solid;
    if ((id & kTileNumberBits) == 0 || !(isFlagged || m_map.solid == TilemapComponent::Solid::All)) return {};
    const std::vector<GridPoint> cell = MakePolygon(m_map.grid.GetOutline().points);
    TileSolid solid;
    if (tile.info == nullptr || tile.info->shapes.empty()) {
      solid.polygons.push_back(cell);
    } else {
      const TileCatalog::Placement placement = TileCatalog::Place(tile, id, m_map.grid);
      for (const std::vector<glm::vec2>& shape : tile.info->shapes) {
        std::vector<glm::dvec2> points(shape.begin(), shape.end());
        for (glm::dvec2& point : points) point = placement.Apply(point);
        solid.polygons.push_back(MakePolygon(points));
      }
    }
    const bool isCell = solid.polygons.size() == 1 && std::ranges::is_permutation(solid.polygons[0], cell);
    return isCell && m_map.grid.layout == TileGrid::Layout::Orthogonal ? TileSolid{true} : solid;
  }

  static std::vector<GridPoint> MakePolygon(std::span<const glm::dvec2> pixels) {
    std::vector<GridPoint> points;
    for (const glm::dvec2& pixel : pixels) {
      if (!(std::abs(pixel.x) <= kFurthestPixel && std::abs(pixel.y) <= kFurthestPixel))
        throw Error("a solid tile reaches more than 16384 pixels from its cell");
      const GridPoint point = ToGridPoint(pixel);
      if (points.empty() || points.back() != point) points.push_back(point);
    }
    if (points.size() > 1 && points.back() == points.front()) points.pop_back();
    std::int64_t area = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const GridPoint next = points[(i + 1) % points.size()];
      area += points[i].x * next.y - points[i].y * next.x;
    }
    if (area < 0) std::ranges::reverse(points);
    return points;
  }

  const TilemapComponent& m_map;
  TileCatalog m_catalog;
  std::map<TileID, TileSolid> m_known;
  TileID m_lastID = 0;
  const TileSolid* m_last = nullptr;
};

/// Joins runs of solid cells to the same runs in the rows above.
class BlockMerger {
 public:
  void AddRun(int row, int first, int end) {
    const auto [found, isNew] = m_open.try_emplace({first, end}, m_blocks.size());
    if (!isNew && m_blocks[found->second].last.y == row - 1) {
      m_blocks[found->second].last.y = row;
      return;
    }
    found->second = m_blocks.size();
    m_blocks.push_back({{first, row}, {end - 1, row}});
  }

  [[nodiscard]] const std::vector<CellRange>& Get() const { return m_blocks; }

 private:
  std::vector<CellRange> m_blocks;
  std::map<std::pair<int, int>, std::size_t> m_open;
};

void AddPolygon(OutlineTracer& tracer, std::span<const GridPoint> points, GridPoint corner) {
  for (std::size_t i = 0; i < points.size(); ++i)
    tracer.AddSide(corner + points[i], corner + points[(i + 1) % points.size()]);
}

}  // namespace

TileCollision TraceSolidTiles(const TilemapComponent& map) {
  if (!MayBeSolid(map)) return {};
  constexpr int kMaxCell = TilemapComponent::kMaxCell;
  if (!(map.pixelsPerUnit > 0.0f)) throw Error("pixelsPerUnit must be above 0");
  if (map.grid.cellSize.x <= 0 || map.grid.cellSize.y <= 0) throw Error("cellSize must be above 0");
  if (map.firstCell != glm::clamp(map.firstCell, -kMaxCell, kMaxCell))
    throw Error("firstCell is out of range");

  TileSolids solids(map);
  OutlineTracer tracer;
  BlockMerger merger;
  glm::ivec2 cell = map.firstCell;
  for (const SharedList<TileID>& row : map.tiles) {
    int runStart = cell.x = map.firstCell.x;
    for (const TileID id : row) {
      const TileSolid& solid = solids.Get(id);
      for (const std::vector<GridPoint>& polygon : solid.polygons)
        AddPolygon(tracer, polygon, ToGridPoint(map.grid.GetCorner(cell)));
      if (!solid.fillsSquare && runStart < cell.x) merger.AddRun(cell.y, runStart, cell.x);
      ++cell.x;
      if (!solid.fillsSquare) runStart = cell.x;
    }
    if (runStart < cell.x) merger.AddRun(cell.y, runStart, cell.x);
    ++cell.y;
  }

  const auto toMetres = [&map](GridPoint point) {
    return glm::vec2(glm::dvec2(point.x, -point.y) / (kStepsInPixel * map.pixelsPerUnit));
  };
  TileCollision collision;
  for (const CellRange& block : merger.Get()) {
    const GridPoint first = ToGridPoint(map.grid.GetCorner(block.first));
    const GridPoint end = ToGridPoint(map.grid.GetCorner(block.last + 1));
    const GridPoint corners[] = {first, {end.x, first.y}, end, {first.x, end.y}};
    AddPolygon(tracer, corners, GridPoint(0));
    collision.blocks.push_back({toMetres(corners[3]), toMetres(corners[1])});
  }
  tracer.Finish(
      [&](GridPoint from, GridPoint to) { collision.outline.push_back({toMetres(to), toMetres(from)}); });
  return collision;
}

}  // namespace tumbler::detail
