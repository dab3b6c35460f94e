#pragma once

#include <string>
#include <vector>

#include <tumbler/appearance/tilemap.hpp>

namespace tumbler::detail {

/// What is solid of a tilemap, in metres from its entity.
struct TileCollision {
  struct Side {
    glm::vec2 from;
    glm::vec2 to;  ///< The solid is on the left of the way here.
  };
  struct Block {
    glm::vec2 least;
    glm::vec2 most;
  };

  std::vector<Side> outline{};  ///< With nothing between touching tiles, and one side for each straight run.
  std::vector<Block> blocks{};  ///< The wholly solid cells of an orthogonal map, merged.
};

/// Whether anything says that a tile is solid. It reads the tilesets and not the rows.
[[nodiscard]] bool MayBeSolid(const TilemapComponent& map);

/// Throws Error if a size is out of range.
[[nodiscard]] TileCollision TraceSolidTiles(const TilemapComponent& map);

/// What is wrong with it, such as a tile that no tileset has, or an empty string.
[[nodiscard]] std::string FindTilemapFault(const TilemapComponent& map);

}  // namespace tumbler::detail
