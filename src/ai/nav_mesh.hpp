#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tile_baker.hpp"

class dtNavMesh;       // NOLINT(readability-identifier-naming)
class dtNavMeshQuery;  // NOLINT(readability-identifier-naming)

namespace tumbler::detail::ai {

class NavMesh;

/// A point of walkable space. It is good only until the mesh next changes, and is never stored.
struct NavPlace {
  NavMesh* mesh = nullptr;
  std::uint32_t polygon = 0;
  glm::vec3 point{0.0f};

  explicit operator bool() const { return mesh != nullptr; }
};

using EdgeVisitor = FunctionRef<void(const glm::vec3&, const glm::vec3&, bool)>;

/// The walkable space of one region: a cache of its NavBakeComponent. Points go in and out in the world's
/// coordinates. Locate, Slide and IsClear may be called from several threads.
class NavMesh {
 public:
  NavMesh();
  ~NavMesh();

  /// Bakes the tiles whose solids are not what they were.
  void Update(const NavBakeComponent& bake, const glm::vec3& centre, SolidShapes& shapes);

  /// Why there is no mesh, or nothing.
  [[nodiscard]] const std::string& GetFailure() const { return m_failure; }
  [[nodiscard]] std::size_t CountBakedTiles() const { return m_bakedTiles; }
  /// For the benchmark's peer. It is centred on the region.
  [[nodiscard]] dtNavMesh* GetDetourMesh() { return m_mesh.get(); }

  [[nodiscard]] NavPlace Locate(const glm::vec3& point);
  /// The nearest to `point`, at any distance, of all the places that walking leads to from `from`.
  [[nodiscard]] NavPlace FindNearestJoined(const NavPlace& from, const glm::vec3& point);
  /// Whether walking alone leads from one to the other.
  [[nodiscard]] static bool AreJoined(const NavPlace& a, const NavPlace& b);

  /// Where a short step towards `to` ends, sliding along any border.
  [[nodiscard]] glm::vec3 Slide(const NavPlace& from, const glm::vec3& to) const;
  [[nodiscard]] bool IsClear(const glm::vec3& from, const glm::vec3& to);
  /// Adds the corners after `from`. False if they stop short of `to`.
  bool Walk(const NavPlace& from, const NavPlace& to, std::vector<NavPath::Corner>& corners);

  void ForEachEdge(EdgeVisitor visit) const;

 private:
  struct Tile {
    std::uint64_t digest = 0;
    std::vector<unsigned char> data{};
  };

  void BakeTiles(const NavBakeComponent& bake, SolidShapes& shapes);
  void Assemble();
  void FindIslands();
  [[nodiscard]] std::size_t GetIndex(std::uint32_t polygon) const;
  /// The polygons follow a terrain only roughly, so a point on one is moved to its exact height.
  void SetOnGround(std::uint32_t polygon, glm::vec3& point) const;
  NavPlace LocateWithin(const glm::vec3& point, const glm::vec3& reach);

  std::optional<std::uint64_t> m_digest;
  std::optional<TileGrid> m_grid;
  glm::vec3 m_centre{0.0f};
  std::string m_failure;
  /// The present version of each tile, and then a few earlier ones for a rollback to find.
  std::vector<std::vector<Tile>> m_tiles;
  std::size_t m_bakedTiles = 0;
  std::vector<BakedTerrain> m_terrains;

  std::unique_ptr<dtNavMesh> m_mesh;  ///< It points into m_tiles. Null if nothing is walkable.
  std::unique_ptr<dtNavMeshQuery> m_query;
  std::vector<std::size_t> m_firstOfTile;  ///< In m_islands, by Detour's index of the tile.
  std::vector<std::uint32_t> m_islands;
  std::vector<std::uint32_t> m_corridor;
  std::vector<glm::vec3> m_turns;
};

}  // namespace tumbler::detail::ai
