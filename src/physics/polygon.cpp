#include "polygon.hpp"

#include <algorithm>

#include <tumbler/ecs/error.hpp>

namespace tumbler::detail {
namespace {

using Outline = std::vector<glm::vec2>;

/// Jolt's hulls hold 256 points, and each of ours makes two.
constexpr std::size_t kMaxPiecePoints = 128;

/// Positive for a turn to the left.
double Turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

const glm::vec2& At(const Outline& ring, std::size_t index) { return ring[index % ring.size()]; }

double TurnAt(const Outline& ring, std::size_t index) {
  return Turn(At(ring, index + ring.size() - 1), At(ring, index), At(ring, index + 1));
}

void DropStraightCorners(Outline& ring) {
  for (std::size_t i = 0, kept = 0; ring.size() >= 3 && kept < ring.size();) {
    i %= ring.size();
    if (TurnAt(ring, i) == 0) {
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
      kept = 0;
    } else {
      ++i;
      ++kept;
    }
  }
}

bool CrossesItself(const Outline& ring) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    for (std::size_t k = i + 2; k < ring.size(); ++k) {
      const glm::vec2 a = ring[i], b = At(ring, i + 1), c = ring[k], d = At(ring, k + 1);
      if (Turn(a, b, c) * Turn(a, b, d) < 0 && Turn(c, d, a) * Turn(c, d, b) < 0) return true;
    }
  }
  return false;
}

/// Whether the points from `first` to `last`, closed by a straight line, are convex and hold no other.
bool CanCutOff(const Outline& ring, std::size_t first, std::size_t last) {
  const glm::vec2& start = At(ring, first);
  const glm::vec2& end = At(ring, last);
  if (TurnAt(ring, last - 1) <= 0 || Turn(At(ring, last - 1), end, start) <= 0 ||
      Turn(end, start, At(ring, first + 1)) <= 0)
    return false;
  // The points before `last` have passed already, so only the newest triangle is in question.
  for (std::size_t i = last + 1; i < first + ring.size(); ++i) {
    const glm::vec2& point = At(ring, i);
    if (point != start && point != end && point != At(ring, last - 1) &&
        Turn(start, At(ring, last - 1), point) >= 0 && Turn(At(ring, last - 1), end, point) >= 0 &&
        Turn(end, start, point) >= 0)
      return false;
  }
  return true;
}

/// Takes an ear off the ring, with as many of the following points as keep it convex.
Outline CutPiece(Outline& ring) {
  for (std::size_t first = 0; first < ring.size(); ++first) {
    std::size_t count = 2;
    while (count < std::min(ring.size(), kMaxPiecePoints) && CanCutOff(ring, first, first + count)) ++count;
    if (count == 2) continue;
    std::rotate(ring.begin(), ring.begin() + static_cast<std::ptrdiff_t>(first), ring.end());
    const auto end = ring.begin() + static_cast<std::ptrdiff_t>(count);
    Outline piece(ring.begin(), end);
    ring.erase(ring.begin() + 1, end - 1);
    return piece;
  }
  Fail({"its polygon crosses itself"});
}

}  // namespace

std::vector<Outline> SplitIntoConvex(std::span<const glm::vec2> outline) {
  Outline ring(outline.begin(), outline.end());
  DropStraightCorners(ring);
  if (CrossesItself(ring)) Fail({"its polygon crosses itself"});
  double area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) area += Turn(ring[0], ring[i - 1], ring[i]);
  if (area == 0) Fail({"its polygon is degenerate: it has no area"});
  if (area < 0) std::ranges::reverse(ring);

  std::vector<Outline> pieces;
  for (; ring.size() >= 3; DropStraightCorners(ring)) pieces.push_back(CutPiece(ring));
  return pieces;
}

}  // namespace tumbler::detail
