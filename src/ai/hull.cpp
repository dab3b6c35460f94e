#include "hull.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <glm/geometric.hpp>

namespace tumbler::detail::ai {
namespace {

using Points = std::vector<glm::dvec3>;

struct HullFace {
  HullFace(const Points& points, std::size_t a, std::size_t b, std::size_t c)
      : corners{a, b, c},
        normal(glm::normalize(glm::cross(points[b] - points[a], points[c] - points[a]))),
        level(glm::dot(normal, points[a])) {}

  [[nodiscard]] double GetHeight(const glm::dvec3& point) const { return glm::dot(normal, point) - level; }

  std::array<std::size_t, 3> corners;
  glm::dvec3 normal;
  double level;
};

template <class Measure>
std::size_t FindGreatest(const Points& points, Measure measure) {
  return static_cast<std::size_t>(std::ranges::max_element(points, {}, measure) - points.begin());
}

Points KeepOutermost(const Points& points) {
  constexpr int kSteps = 3;
  Points kept;
  for (int x = -kSteps; x <= kSteps; ++x) {
    for (int y = -kSteps; y <= kSteps; ++y) {
      for (int z = -kSteps; z <= kSteps; ++z) {
        const glm::dvec3 direction(x, y, z);
        kept.push_back(points[FindGreatest(points, [&](const auto& p) { return glm::dot(p, direction); })]);
      }
    }
  }
  return kept;
}

/// Replaces the faces that can see a point with a fan from their outline to it.
void GrowTo(std::vector<HullFace>& faces, const Points& points, std::size_t apex, double tolerance) {
  std::vector<std::pair<std::size_t, std::size_t>> outline;
  std::erase_if(faces, [&](const HullFace& face) {
    if (!(face.GetHeight(points[apex]) > tolerance)) return false;
    for (std::size_t i = 0; i < 3; ++i) {
      const std::size_t from = face.corners[i];
      const std::size_t to = face.corners[(i + 1) % 3];
      if (std::erase(outline, std::pair(to, from)) == 0) outline.emplace_back(from, to);
    }
    return true;
  });
  for (const auto& [from, to] : outline) faces.emplace_back(points, from, to, apex);
}

}  // namespace

std::vector<glm::vec3> WrapInHull(std::span<const glm::vec3> points) {
  constexpr std::size_t kMostPoints = 512;
  if (points.size() < 4) return {};
  Points all(points.begin(), points.end());
  if (all.size() > kMostPoints) all = KeepOutermost(all);

  const std::size_t a = FindGreatest(all, [](const auto& p) { return p.x; });
  std::size_t b = FindGreatest(all, [&](const auto& p) { return glm::distance(p, all[a]); });
  const glm::dvec3 axis = all[b] - all[a];
  const auto offAxis = [&](const glm::dvec3& p) { return glm::length(glm::cross(axis, p - all[a])); };
  std::size_t c = FindGreatest(all, offAxis);
  const double tolerance = 1e-9 * glm::length(axis);
  if (!(offAxis(all[c]) > tolerance * glm::length(axis))) return {};
  const HullFace base(all, a, b, c);
  const std::size_t d = FindGreatest(all, [&](const auto& p) { return std::abs(base.GetHeight(p)); });
  if (!(std::abs(base.GetHeight(all[d])) > tolerance)) return {};
  if (base.GetHeight(all[d]) > 0.0) std::swap(b, c);

  std::vector<HullFace> faces = {{all, a, b, c}, {all, b, a, d}, {all, c, b, d}, {all, a, c, d}};
  for (std::size_t i = 0; i < all.size(); ++i) GrowTo(faces, all, i, tolerance);
  std::vector<glm::vec3> triangles;
  for (const HullFace& face : faces) {
    for (const std::size_t corner : face.corners) triangles.emplace_back(all[corner]);
  }
  return triangles;
}

}  // namespace tumbler::detail::ai
