#include "tile_baker.hpp"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <memory>

#include "checks.hpp"
#include "ground.hpp"

namespace tumbler::detail::ai {
namespace {

/// Under one cell, or a simplified outline could cut through the clearance that erosion left.
constexpr float kOutlineErrorCells = 0.9f;
constexpr int kSmallestIslandCells = 4;
constexpr int kMergedRegionCells = 400;
constexpr float kHeightSampleCells = 4.0f;
constexpr float kHeightErrorCells = 2.0f;

template <class T>
std::unique_ptr<T, void (*)(T*)> Own(T* object, void (*release)(T*)) {
  if (object == nullptr) throw std::bad_alloc();
  return {object, release};
}

void Expect(bool hasWorked, std::string_view step) {
  if (!hasWorked) Fail({"a tile cannot be baked: Recast failed to ", step});
}

/// With room for rounding, so that a length of exactly so many cells gets no more.
int CountCells(float length, float cell) { return static_cast<int>(std::ceil(length / cell - 1e-3f)); }

glm::vec3 GetNormal(const glm::vec3* triangle) {
  return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

/// A column for each cell, as high as the ground at its centre. Triangles would give the height of its
/// highest corner, and there may be far more of them than cells.
void RasterizeTerrain(rcContext& context, const TileGrid& grid, const BakedTerrain& terrain, float leastRise,
                      rcHeightfield& field) {
  const auto toCells = [&field](float height) {
    return std::clamp((height - field.bmin[1]) / field.ch, 0.0f, static_cast<float>(RC_SPAN_MAX_HEIGHT - 1));
  };
  for (int z = 0; z < field.height; ++z) {
    for (int x = 0; x < field.width; ++x) {
      const glm::vec2 point = glm::vec2(field.bmin[0], field.bmin[2]) + (glm::vec2(x, z) + 0.5f) * field.cs;
      if (!terrain.Contains(point)) continue;
      const glm::vec3 normal = terrain.GetNormal(point);
      const float top = terrain.GetHeight(point);
      const float bottom = top - field.cs * glm::length(Flat(normal)) / normal.y;
      if (top < field.bmin[1] || bottom > field.bmax[1]) continue;
      Expect(rcAddSpan(&context, field, x, z, static_cast<unsigned short>(toCells(bottom)),
                       static_cast<unsigned short>(toCells(top) + 1.0f),
                       normal.y > leastRise ? BakedTerrain::kArea : RC_NULL_AREA, grid.climb),
             "rasterize it");
    }
  }
}

/// Recast's own test of slope goes through the C library's cosine.
void Rasterize(rcContext& context, const TileGrid& grid, const TileInput& input, rcHeightfield& field) {
  const float leastRise = Cos(grid.settings.maxSlope) - 1e-4f;
  for (const BakedTerrain* terrain : input.terrains)
    RasterizeTerrain(context, grid, *terrain, leastRise, field);
  for (std::size_t i = 0; i < input.triangles.size(); i += 3) {
    const glm::vec3* corners = &input.triangles[i];
    const glm::vec3 normal = GetNormal(corners);
    const bool isWalkable = normal.y > leastRise * glm::length(normal);
    Expect(rcRasterizeTriangle(&context, &corners[0].x, &corners[1].x, &corners[2].x,
                               isWalkable ? RC_WALKABLE_AREA : RC_NULL_AREA, field, grid.climb),
           "rasterize it");
  }
  // Not the filter for ledges, which takes any slope that rises a step in two cells for one.
  rcFilterLowHangingWalkableObstacles(&context, grid.climb, field);
  rcFilterWalkableLowHeightSpans(&context, grid.headroom, field);
}

/// Makes unwalkable each floor in the columns of `box` for which `isCut` holds, given a point just above it.
template <class Test>
void CutWhere(rcCompactHeightfield& floors, const NavBox& box, Test isCut) {
  const auto toCell = [&floors](float at, int axis) {
    return static_cast<int>(
        std::clamp((at - floors.bmin[axis]) / floors.cs, 0.0f, static_cast<float>(floors.width - 1)));
  };
  for (int z = toCell(box.min.z, 2); z <= toCell(box.max.z, 2); ++z) {
    for (int x = toCell(box.min.x, 0); x <= toCell(box.max.x, 0); ++x) {
      const rcCompactCell& cell = floors.cells[z * floors.width + x];
      for (unsigned span = cell.index; span - cell.index < cell.count; ++span) {
        const glm::vec3 point(floors.bmin[0] + (static_cast<float>(x) + 0.5f) * floors.cs,
                              floors.bmin[1] + static_cast<float>(floors.spans[span].y + 1) * floors.ch,
                              floors.bmin[2] + (static_cast<float>(z) + 0.5f) * floors.cs);
        if (isCut(point)) floors.areas[span] = RC_NULL_AREA;
      }
    }
  }
}

void CutInside(rcCompactHeightfield& floors, const TileInput::Convex& convex) {
  CutWhere(floors, convex.bounds, [&convex](const glm::vec3& point) {
    if (point.y > convex.bounds.max.y) return false;
    for (std::size_t i = 0; i < convex.triangles.size(); i += 3) {
      if (glm::dot(GetNormal(&convex.triangles[i]), point - convex.triangles[i]) > 0.0f) return false;
    }
    return true;
  });
}

void CutUnder(rcCompactHeightfield& floors, const TileGrid& grid, const NavSolid& obstacle) {
  // Widened, so that a thin one cannot slip between the centres of cells.
  const glm::vec3 half = 0.5f * (glm::abs(obstacle.size) + glm::vec3(floors.cs, 0.0f, floors.cs));
  const glm::vec2 across = Flat(Yawed({1.0f, 0.0f, 0.0f}, obstacle.rotation.y));
  const glm::vec3 reach(half.x + half.z);
  CutWhere(floors, {obstacle.position - reach, obstacle.position + reach}, [&](const glm::vec3& point) {
    const glm::vec3 offset = point - obstacle.position;
    if (offset.y > half.y + 2.0f * floors.ch || offset.y < -half.y - grid.settings.agentHeight) return false;
    if (obstacle.shape == NavSolid::Shape::Cylinder) return glm::length(Flat(offset)) <= half.x;
    return std::abs(glm::dot(Flat(offset), across)) <= half.x &&
           std::abs(glm::dot(Flat(offset), RightOf(across))) <= half.z;
  });
}

std::vector<unsigned char> Pack(const TileGrid& grid, int column, int row, rcPolyMesh& polygons,
                                rcPolyMeshDetail& heights) {
  // Recast lifts the detail a cell above the polygons, which would make level ground bumpy.
  for (int i = 0; i < heights.nverts; ++i) heights.verts[3 * i + 1] -= grid.cellHeight;
  std::fill_n(polygons.flags, polygons.npolys, 1);  // Detour's default filter passes over polygons with none.

  dtNavMeshCreateParams params{};
  params.verts = polygons.verts;
  params.vertCount = polygons.nverts;
  params.polys = polygons.polys;
  params.polyFlags = polygons.flags;
  params.polyAreas = polygons.areas;
  params.polyCount = polygons.npolys;
  params.nvp = polygons.nvp;
  params.detailMeshes = heights.meshes;
  params.detailVerts = heights.verts;
  params.detailVertsCount = heights.nverts;
  params.detailTris = heights.tris;
  params.detailTriCount = heights.ntris;
  params.tileX = column;
  params.tileY = row;
  std::copy_n(polygons.bmin, 3, params.bmin);
  std::copy_n(polygons.bmax, 3, params.bmax);
  params.walkableHeight = grid.settings.agentHeight;
  params.walkableRadius = grid.settings.agentRadius;
  params.walkableClimb = static_cast<float>(grid.climb) * grid.cellHeight;
  params.cs = polygons.cs;
  params.ch = polygons.ch;
  params.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  Expect(dtCreateNavMeshData(&params, &data, &size), "pack it");
  const auto owned = Own<void>(data, dtFree);
  return {data, data + size};
}

}  // namespace

TileGrid::TileGrid(const NavRegionComponent& region) : settings(region) {
  RequireRange(region.extents, 0.1f, 1e4f, "extents");
  RequireRange(region.cellSize, 0.02f, 10.0f, "cellSize");
  RequireRange(region.agentRadius, 0.0f, 20.0f * region.cellSize, "agentRadius");
  RequireRange(region.agentHeight, 0.1f, 100.0f, "agentHeight");
  RequireRange(region.maxSlope, 0.0f, 85.0f, "maxSlope");
  RequireRange(region.maxClimb, 0.0f, 100.0f, "maxClimb");
  if (region.coverSpacing != 0.0f) RequireRange(region.coverSpacing, 0.5f, 100.0f, "coverSpacing, unless 0,");

  tileSize = kTileCells * region.cellSize;
  columns = std::max(CountCells(2.0f * region.extents.x, tileSize), 1);
  rows = std::max(CountCells(2.0f * region.extents.z, tileSize), 1);
  if (columns * rows > kMostTiles)
    Fail({"it would have more than ", std::to_string(kMostTiles), " tiles; raise cellSize or lower extents"});
  // Recast has 13 bits for a floor's height, and 8 for the room above it.
  cellHeight = std::max({region.cellSize / 6.0f, region.extents.y / 4000.0f, region.agentHeight / 250.0f});
  const int depth = CountCells(region.extents.y, cellHeight) + 2;
  // A floor is taken up to the top of its cell, so cells end just above the round heights at which floors
  // lie.
  corner = {-region.extents.x, (0.02f - static_cast<float>(depth)) * cellHeight, -region.extents.z};
  radius = CountCells(region.agentRadius, region.cellSize);
  border = radius + 3;
  headroom = std::max(CountCells(region.agentHeight, cellHeight), 3);
  climb = std::max(CountCells(region.maxClimb, cellHeight),
                   CountCells(region.cellSize * Tan(region.maxSlope), cellHeight) + 1);
}

void TileGrid::ForEachTile(const NavBox& box, FunctionRef<void(std::size_t)> visit) const {
  if (box.max.y < corner.y || box.min.y > -corner.y + settings.agentHeight) return;
  const float margin = static_cast<float>(border + 1) * settings.cellSize;
  const auto toTile = [this](float at, int count) {
    return static_cast<int>(std::clamp(std::floor(at / tileSize), -1.0f, static_cast<float>(count)));
  };
  const glm::vec3 low = box.min - corner - margin;
  const glm::vec3 high = box.max - corner + margin;
  const int firstColumn = std::max(toTile(low.x, columns), 0);
  const int lastColumn = std::min(toTile(high.x, columns), columns - 1);
  for (int row = std::max(toTile(low.z, rows), 0); row <= std::min(toTile(high.z, rows), rows - 1); ++row) {
    for (int tile = row * columns + firstColumn; tile <= row * columns + lastColumn; ++tile)
      visit(static_cast<std::size_t>(tile));
  }
}

NavBox TileGrid::GetBox(std::size_t tile) const {
  const glm::vec2 place(static_cast<int>(tile) % columns, static_cast<int>(tile) / columns);
  const glm::vec2 start = Flat(corner) + place * tileSize - static_cast<float>(border) * settings.cellSize;
  const float width = static_cast<float>(kTileCells + 2 * border) * settings.cellSize;
  return {Raised(start, corner.y), Raised(start + width, settings.agentHeight - corner.y)};
}

std::vector<unsigned char> BakeTile(const TileGrid& grid, std::size_t tile, const TileInput& input) {
  if (input.triangles.empty() && input.terrains.empty()) return {};
  const float cell = grid.settings.cellSize;
  const int column = static_cast<int>(tile) % grid.columns;
  const int row = static_cast<int>(tile) / grid.columns;
  const int side = TileGrid::kTileCells + 2 * grid.border;
  const NavBox box = grid.GetBox(tile);

  rcContext context(false);
  const auto field = Own(rcAllocHeightfield(), rcFreeHeightField);
  Expect(rcCreateHeightfield(&context, *field, side, side, &box.min.x, &box.max.x, cell, grid.cellHeight),
         "make room for it");
  Rasterize(context, grid, input, *field);
  if (rcGetHeightFieldSpanCount(&context, *field) == 0) return {};

  const auto floors = Own(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  Expect(rcBuildCompactHeightfield(&context, grid.headroom, grid.climb, *field, *floors), "find its floors");
  for (const TileInput::Convex& convex : input.convexes) CutInside(*floors, convex);
  for (const NavSolid& obstacle : input.obstacles) CutUnder(*floors, grid, obstacle);
  Expect(rcErodeWalkableArea(&context, grid.radius, *floors), "erode it");
  CutWhere(*floors, box, [&grid](const glm::vec3& point) {
    return glm::any(glm::greaterThan(glm::abs(point), Raised(Flat(grid.settings.extents), -grid.corner.y)));
  });
  Expect(rcBuildDistanceField(&context, *floors) &&
             rcBuildRegions(&context, *floors, grid.border, kSmallestIslandCells, kMergedRegionCells),
         "divide it");

  const auto outlines = Own(rcAllocContourSet(), rcFreeContourSet);
  Expect(rcBuildContours(&context, *floors, kOutlineErrorCells, 0, *outlines), "outline it");
  if (outlines->nconts == 0) return {};
  const auto polygons = Own(rcAllocPolyMesh(), rcFreePolyMesh);
  Expect(rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, *polygons), "make its polygons");
  if (polygons->npolys == 0) return {};
  const auto heights = Own(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  Expect(rcBuildPolyMeshDetail(&context, *polygons, *floors, kHeightSampleCells * cell,
                               kHeightErrorCells * grid.cellHeight, *heights),
         "sample its heights");
  return Pack(grid, column, row, *polygons, *heights);
}

}  // namespace tumbler::detail::ai
