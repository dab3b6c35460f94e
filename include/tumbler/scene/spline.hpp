#pragma once

#include <cstddef>
#include <vector>

#include <glm/vec3.hpp>

namespace tumbler {

/// A curve. Its points are relative to the entity's Transform, or in world space if it has none.
struct SplineComponent {
  enum class Type {
    Linear,       ///< Straight from point to point.
    CatmullRom,   ///< Smoothly through every point; centripetal, so uneven spacing makes no loops.
    CubicBezier,  ///< Through every third point, with two handles between. A short last span has fewer.
  };

  std::vector<glm::vec3> points{};
  Type type = Type::Linear;
  bool closed = false;  ///< Whether it goes on from the last point to the first.

  friend bool operator==(const SplineComponent&, const SplineComponent&) = default;
};

/// A spline measured along its length, so that a distance can be turned into a place.
class SplinePath {
 public:
  struct Sample {
    glm::vec3 position{0.0f};
    glm::vec3 direction{0.0f};  ///< The unit tangent; zero on a path with no length.
  };

  SplinePath() = default;
  explicit SplinePath(const SplineComponent& spline) { Measure(spline); }

  /// Replaces the path with `spline`, its points multiplied by `scale`. Reuses the path's memory.
  void Measure(const SplineComponent& spline, const glm::vec3& scale = glm::vec3(1.0f));

  /// In metres.
  [[nodiscard]] double GetLength() const { return m_distances.empty() ? 0.0 : m_distances.back(); }

  /// The place `distance` metres from the first point, clamped to the ends.
  [[nodiscard]] Sample GetSample(double distance) const;

 private:
  /// The cubic start + t (linear + t (quadratic + t cubic)), for t from 0 to 1.
  struct Segment {
    glm::dvec3 start;
    glm::dvec3 linear;
    glm::dvec3 quadratic;
    glm::dvec3 cubic;

    [[nodiscard]] glm::dvec3 GetPosition(double t) const;
    [[nodiscard]] glm::dvec3 GetVelocity(double t) const;
    [[nodiscard]] double GetArcLength(double from, double to) const;
    [[nodiscard]] double FindParameter(double from, double to, double spanLength, double distance) const;
  };

  class Points;

  void AddLines(const Points& points);
  void AddCatmullRom(const Points& points);
  void AddBeziers(const Points& points);
  void AddSegment(const Segment& segment);

  std::vector<Segment> m_segments;
  std::vector<double> m_distances;    ///< From the first point to the end of each span.
  std::size_t m_spansPerSegment = 1;  ///< Spans divide a segment's parameter evenly.
  glm::vec3 m_firstPoint{0.0f};
};

}  // namespace tumbler
