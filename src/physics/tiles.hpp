#pragma once

#include <tumbler/appearance/tilemap.hpp>

#include "shapes.hpp"

namespace tumbler::detail {

/// What a tilemap's recipe was made from. The map's lists are shared, so an edit always shows.
struct TileSource {
  TilemapComponent map;
  glm::vec2 scale;

  /// Whether it is certain to give the same recipe.
  [[nodiscard]] bool Matches(const TilemapComponent& other, glm::vec2 otherScale) const;
};

/// Fills in an empty recipe. Throws Error if the map cannot be used.
void DescribeTiles(const TilemapComponent& map, glm::vec2 scale, Recipe& recipe);

/// For the shapes TileOutline and TileBlocks.
[[nodiscard]] JPH::ShapeRefC MakeTileShape(PartShape shape, std::span<const glm::vec2> points);

}  // namespace tumbler::detail
