#pragma once

#include <cstdint>

#include <glm/vec2.hpp>

namespace tumbler {

/// What a cell holds: 0 for nothing, or a tileset's `firstGID` plus a tile's number in it, with any of the
/// bits below. They are Tiled's.
using TileID = std::uint32_t;

inline constexpr TileID kTileFlipX = 0x80000000;
inline constexpr TileID kTileFlipY = 0x40000000;
/// Swaps x and y, before the flips. On a hexagonal grid it turns by 60 degrees clockwise, after them.
inline constexpr TileID kTileFlipDiagonal = 0x20000000;
inline constexpr TileID kTileTurn120 = 0x10000000;  ///< On a hexagonal grid only.
inline constexpr TileID kTileNumberBits = 0x0FFFFFFF;

/// A rectangle of cells, with `last` inside it.
struct CellRange {
  glm::ivec2 first{0};
  glm::ivec2 last{-1};
};

/// Where cells lie, in pixels to the right and down. A cell is a column and a row.
struct TileGrid {
  enum class Layout {
    Orthogonal,
    Isometric,  ///< Diamonds. Columns run down to the right and rows down to the left, from (0, 0).
    Staggered,  ///< Diamonds, with every other row or column shifted by a half.
    Hexagonal,
  };
  enum class Axis { X, Y };

  Layout layout = Layout::Orthogonal;
  glm::ivec2 cellSize{16};
  Axis staggerAxis = Axis::Y;  ///< With Y it is rows that are shifted.
  bool staggerEven = false;    ///< Shifts the even ones and not the odd.
  int hexSide = 0;             ///< The length of a hexagon's two sides that run along the stagger axis.

  /// The top left of the box round a cell.
  [[nodiscard]] glm::dvec2 GetCorner(glm::ivec2 cell) const;
  /// At least those cells whose corners are between two points.
  [[nodiscard]] CellRange GetCellsBetween(glm::dvec2 least, glm::dvec2 most) const;
  [[nodiscard]] glm::ivec2 GetCellAt(glm::dvec2 point) const;

  struct Outline {
    glm::dvec2 points[6];  ///< Clockwise as seen, from the cell's corner. Neighbours may be the same.
  };
  [[nodiscard]] Outline GetOutline() const;

  friend bool operator==(const TileGrid&, const TileGrid&) = default;
};

}  // namespace tumbler
