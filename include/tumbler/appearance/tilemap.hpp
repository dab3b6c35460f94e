#pragma once

#include <cstdint>
#include <vector>

#include <tumbler/appearance/sprite.hpp>
#include <tumbler/assets/tileset.hpp>
#include <tumbler/reflect/shared_list.hpp>

namespace tumbler {

struct Transform;

/// One layer of tiles. The grid's origin is at the entity, and its rows run down, along -Y. Copies share
/// their rows, so a snapshot costs the same whatever the size.
struct TilemapComponent {
  /// Which way an orthogonal map is painted, which shows where tiles overlap.
  enum class RenderOrder { RightDown, RightUp, LeftDown, LeftUp };

  /// The furthest that a cell may be from (0, 0) along either axis.
  static constexpr int kMaxCell = 1'000'000;

  SharedList<TilesetInfo> tilesets{};
  SharedList<SharedList<TileID>> tiles{};  ///< Rows from the top. They may differ in length.
  glm::ivec2 firstCell{0};                 ///< The cell of `tiles[0][0]`.
  TileGrid grid{};
  float pixelsPerUnit = 16.0f;

  glm::vec4 color{1.0f};  ///< Linear.
  int sortingLayer = 0;
  int orderInLayer = 0;
  RenderOrder renderOrder = RenderOrder::RightDown;
  SpriteFilter filter = SpriteFilter::Nearest;
  glm::vec2 scrollSpeed{1.0f};  ///< As a ParallaxLayer's. It does not move what is solid.
  bool isVisible = true;

  /// Which tiles 2D bodies meet.
  enum class Solid { Flagged, All, None };
  Solid solid = Solid::Flagged;
  float friction = 0.3f;
  std::uint32_t layer = 0;
  std::uint32_t layerMask = 0xFFFFFFFF;

  /// 0 for a cell that is outside the rows.
  [[nodiscard]] TileID GetTile(glm::ivec2 cell) const;
  /// Adds rows and columns as needed. Throws Error for a cell past kMaxCell.
  void SetTile(glm::ivec2 cell, TileID tile);

  // `pose` is the entity's.
  [[nodiscard]] glm::ivec2 GetCellAt(const Transform& pose, glm::vec2 point) const;
  [[nodiscard]] glm::vec2 GetCellCenter(const Transform& pose, glm::ivec2 cell) const;
};

}  // namespace tumbler
