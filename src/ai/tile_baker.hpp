#pragma once

// From solids to Detour's tiles, by way of Recast. All coordinates are from the region's centre.

#include <vector>

#include "solid_shapes.hpp"

namespace tumbler::detail::ai {

/// How a region is cut into cells and tiles.
struct TileGrid {
  static constexpr int kTileCells = 48;
  /// With 256 polygons each, this many use up the bits of a Detour reference.
  static constexpr int kMostTiles = 16'384;

  /// Throws Error if a field is out of range.
  explicit TileGrid(const NavRegionComponent& region);

  /// Calls `visit` with the index of each tile that something in `box` could affect.
  void ForEachTile(const NavBox& box, FunctionRef<void(std::size_t)> visit) const;
  /// All that is looked at to bake it, its border included.
  [[nodiscard]] NavBox GetBox(std::size_t tile) const;

  NavRegionComponent settings;
  glm::vec3 corner{0.0f};
  float tileSize = 0.0f;
  float cellHeight = 0.0f;
  int columns = 0;
  int rows = 0;
  // In cells.
  int radius = 0;
  int border = 0;
  int headroom = 0;
  int climb = 0;
};

struct TileInput {
  struct Convex {
    NavBox bounds;
    std::vector<glm::vec3> triangles;
  };

  std::vector<glm::vec3> triangles;
  std::vector<Convex> convexes;  ///< Recast sees only surfaces, and would find floor inside these.
  std::vector<NavSolid> obstacles;
  std::vector<const BakedTerrain*> terrains;
};

/// Data for dtNavMesh::addTile, or none if nothing in the tile is walkable. Throws Error if Recast fails.
[[nodiscard]] std::vector<unsigned char> BakeTile(const TileGrid& grid, std::size_t tile,
                                                  const TileInput& input);

}  // namespace tumbler::detail::ai
