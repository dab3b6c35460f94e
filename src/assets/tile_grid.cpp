#include <tumbler/assets/tile_grid.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace tumbler {
namespace {

using Layout = TileGrid::Layout;

/// A staggered or hexagonal grid, with x along its unbroken lines of cells and y across them.
struct Stagger {
  explicit Stagger(const TileGrid& grid)
      : isSwapped(grid.staggerAxis == TileGrid::Axis::X),
        size(Turn(glm::max(grid.cellSize / 2 * 2, 2))),
        side(grid.layout == Layout::Hexagonal ? std::clamp(grid.hexSide, 0, size.y) : 0),
        tip((size.y - side) / 2) {}

  template <class Vector>
  [[nodiscard]] Vector Turn(Vector vector) const {
    return isSwapped ? Vector(vector.y, vector.x) : vector;
  }
  [[nodiscard]] glm::dvec2 GetPitch() const { return {size.x, tip + side}; }

  bool isSwapped;
  glm::ivec2 size;
  int side;
  int tip;
};

/// Far enough within an int that neighbours can be counted.
glm::ivec2 FloorToCell(glm::dvec2 place) {
  static constexpr double kFurthest = 1e9;
  const auto floor = [](double x) {
    return x > -kFurthest ? std::floor(std::min(x, kFurthest)) : -kFurthest;
  };
  return {floor(place.x), floor(place.y)};
}

}  // namespace

glm::dvec2 TileGrid::GetCorner(glm::ivec2 cell) const {
  const glm::dvec2 place(cell);
  if (layout == Layout::Orthogonal) return place * glm::dvec2(cellSize);
  if (layout == Layout::Isometric)
    return 0.5 * glm::dvec2(place.x - place.y - 1.0, place.x + place.y) * glm::dvec2(cellSize);
  const Stagger stagger(*this);
  const bool isShifted = ((stagger.Turn(cell).y & 1) != 0) != staggerEven;
  return stagger.Turn((stagger.Turn(place) + glm::dvec2(isShifted ? 0.5 : 0.0, 0.0)) * stagger.GetPitch());
}

CellRange TileGrid::GetCellsBetween(glm::dvec2 least, glm::dvec2 most) const {
  if (layout == Layout::Staggered || layout == Layout::Hexagonal) {
    const Stagger stagger(*this);
    const glm::dvec2 pitch = stagger.Turn(stagger.GetPitch());
    return {FloorToCell(least / pitch), FloorToCell(most / pitch)};
  }
  least /= glm::dvec2(cellSize);
  most /= glm::dvec2(cellSize);
  if (layout == Layout::Orthogonal) return {FloorToCell(least), FloorToCell(most)};
  return {FloorToCell({least.y + least.x, least.y - most.x - 0.5}),
          FloorToCell({most.y + most.x + 0.5, most.y - least.x})};
}

glm::ivec2 TileGrid::GetCellAt(glm::dvec2 point) const {
  const glm::dvec2 place = point / glm::dvec2(cellSize);
  if (layout == Layout::Orthogonal) return FloorToCell(place);
  if (layout == Layout::Isometric) return FloorToCell({place.y + place.x, place.y - place.x});

  // The cell whose outline the point is deepest inside.
  const Outline outline = GetOutline();
  const CellRange near = GetCellsBetween(point - glm::dvec2(cellSize), point);
  glm::ivec2 best = near.last;
  double deepest = std::numeric_limits<double>::lowest();
  for (int row = near.first.y; row <= near.last.y; ++row) {
    for (int column = near.first.x; column <= near.last.x; ++column) {
      const glm::dvec2 within = point - GetCorner({column, row});
      double depth = std::numeric_limits<double>::max();
      glm::dvec2 from = *std::rbegin(outline.points);
      for (const glm::dvec2& to : outline.points) {
        if (to != from)
          depth = std::min(depth,
                           glm::dot(glm::normalize(glm::dvec2(from.y - to.y, to.x - from.x)), within - to));
        from = to;
      }
      if (depth > deepest) best = {column, row};
      deepest = std::max(deepest, depth);
    }
  }
  return best;
}

TileGrid::Outline TileGrid::GetOutline() const {
  const glm::dvec2 size(cellSize);
  if (layout == Layout::Orthogonal) return {{{0, 0}, {size.x, 0}, size, {0, size.y}, {0, 0}, {0, 0}}};
  const Stagger stagger(*this);
  const bool isIsometric = layout == Layout::Isometric;
  const glm::dvec2 box = isIsometric ? size : glm::dvec2(stagger.size.x, 2 * stagger.tip + stagger.side);
  const double tip = isIsometric ? 0.5 * size.y : stagger.tip;
  Outline outline{{{0.5 * box.x, 0},
                   {box.x, tip},
                   {box.x, box.y - tip},
                   {0.5 * box.x, box.y},
                   {0, box.y - tip},
                   {0, tip}}};
  if (isIsometric || !stagger.isSwapped) return outline;
  for (glm::dvec2& point : outline.points) point = stagger.Turn(point);
  std::ranges::reverse(outline.points);
  return outline;
}

}  // namespace tumbler
