#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/assets/height_field.hpp>
#include <tumbler/ecs.hpp>

namespace tumbler {

/// Bakes walkable space from the terrains and the static, solid colliders in a box about the entity's
/// position, less what lies under deep water. The box is neither turned nor scaled. Where regions overlap,
/// the one with the lowest id is used.
struct NavRegionComponent {
  glm::vec3 extents{50.0f, 10.0f, 50.0f};
  float agentRadius = 0.3f;  ///< Rounded up to whole cells.
  float agentHeight = 1.8f;
  float maxSlope = 45.0f;
  float maxClimb = 0.35f;  ///< The highest step. It is at least what maxSlope rises in one cell.
  float cellSize = 0.3f;
  bool autoRebuild = true;    ///< If false, only Navigation::Bake takes in changes after the first bake.
  float coverSpacing = 0.0f;  ///< Metres between the cover points derived from its walls; 0 for none.

  friend bool operator==(const NavRegionComponent&, const NavRegionComponent&) = default;
};

/// Cuts a hole in walkable space, about the entity's position. It stays upright, and turns with its yaw.
struct NavObstacleComponent {
  enum class Shape { Box, Cylinder };

  Shape shape = Shape::Box;
  glm::vec3 size{1.0f};  ///< In full, times the entity's scale. A cylinder takes x as its diameter.
  /// The hole follows it, half a cell at a time. If false, it stays where it was cut until Navigation::Bake.
  bool carveOnMove = true;
};

/// A way from the walkable space at the entity's position to that at another, however far and in any region.
struct NavLinkComponent {
  enum class Type { Walk, Jump, Drop, Climb, Teleport };

  glm::vec3 endOffset{0.0f, 0.0f, -2.0f};  ///< In the entity's own coordinates.
  Type type = Type::Walk;
  float cost = 1.0f;  ///< Times its length, in metres of walking. A teleport counts as a metre long.
  bool bidirectional = true;
};

/// A collider or an obstacle as it was baked.
struct NavSolid {
  enum class Shape { Box, Sphere, Capsule, Mesh, ConvexHull, Cylinder };

  EntityID entity{};
  Shape shape = Shape::Box;
  glm::vec3 position{0.0f};  ///< From the region's.
  glm::vec3 rotation{0.0f};
  glm::vec3 size{1.0f};
  int meshIndex = -1;
};

/// A terrain as it was baked.
struct NavTerrain {
  EntityID entity{};
  glm::vec3 position{0.0f};  ///< From the region's.
  std::string heightmap{};
  int resolution = 0;
  float size = 0.0f;
  float heightScale = 0.0f;
  std::vector<TerrainEdit> edits{};
};

/// What a region was last baked from. The mesh is a function of this alone, so it rewinds without being
/// stored. AIUpdateSystem adds it; only read it.
struct NavBakeComponent {
  NavRegionComponent settings{};
  std::vector<NavSolid> colliders{};  ///< In order of id.
  std::vector<NavSolid> obstacles{};
  std::vector<NavSolid> waters{};  ///< Boxes round what is too deep to wade.
  std::vector<NavTerrain> terrains{};
  std::uint64_t digest = 0;  ///< Of all the above.
  bool isCoverStale = false;
};

struct NavPath {
  enum class Status {
    Complete,
    Unreachable,  ///< It ends as near to the goal as walking gets.
    Truncated,    ///< There is a way, but too long for one search. Ask again from the end.
    OffMesh,      ///< There is no walkable space at the start, and there are no corners.
  };

  struct Corner {
    glm::vec3 position{0.0f};
    std::optional<NavLinkComponent::Type> link{};  ///< How it is reached from the one before, if not on foot.

    friend bool operator==(const Corner&, const Corner&) = default;
  };

  Status status = Status::Complete;
  std::vector<Corner> corners{};  ///< The first is the start.

  [[nodiscard]] float GetLength() const;

  friend bool operator==(const NavPath&, const NavPath&) = default;
};

/// Queries of a world's walkable space, as last baked. A point is taken to the mesh from up to a metre beside
/// it, or an agent's height above or below. In a world with no region everywhere is walkable.
///
/// Any number of threads may ask, one at a time. A point that is not finite throws Error.
class Navigation {
 public:
  Navigation() = delete;

  /// Bakes every region from the world as it is now. This is part of the simulation. Throws Error, naming the
  /// entity, if a region or an obstacle is out of range.
  static void Bake(World& world);

  [[nodiscard]] static NavPath FindPath(const World& world, const glm::vec3& from, const glm::vec3& to);
  [[nodiscard]] static bool IsReachable(const World& world, const glm::vec3& from, const glm::vec3& to);
  /// Whether a straight walk gets there.
  [[nodiscard]] static bool IsClear(const World& world, const glm::vec3& from, const glm::vec3& to);
  [[nodiscard]] static std::optional<glm::vec3> FindNearestPoint(const World& world, const glm::vec3& point);

  /// Visits each side of each polygon. Seen from above, the polygon is on the right of the way from `from`
  /// to `to`. `visit` must make no query.
  static void ForEachEdge(const World& world,
                          FunctionRef<void(const glm::vec3& from, const glm::vec3& to, bool isBorder)> visit);

  /// How many tiles this process has baked for the world's present regions. It is for profiling, and no part
  /// of the simulation.
  [[nodiscard]] static std::size_t CountBakedTiles(const World& world);
};

}  // namespace tumbler
