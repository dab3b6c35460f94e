// Every kind of spline becomes a list of cubic segments. Each segment is cut into spans whose lengths are
// summed once; a look-up finds its span by bisection and its place in the span by Newton's method.

#include <tumbler/scene/spline.hpp>

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace tumbler {
namespace {

constexpr std::size_t kSpansPerCurve = 16;
constexpr double kTolerance = 1e-5;  ///< Of a look-up, as a fraction of its span's length.
constexpr int kMaxRefinements = 12;  ///< One or two are usual; a cusp needs more.

/// The velocity at `at` of a centripetal Catmull-Rom curve, per unit of knot time.
glm::dvec3 CentripetalVelocity(const glm::dvec3& before, const glm::dvec3& at, const glm::dvec3& after) {
  const double timeIn = std::sqrt(glm::distance(before, at));
  const double timeOut = std::sqrt(glm::distance(at, after));
  // A missing or repeated neighbour leaves the curve heading straight for the other.
  if (timeIn == 0.0 || timeOut == 0.0) {
    return timeIn == timeOut ? glm::dvec3(0.0) : (after - before) / (timeIn + timeOut);
  }
  return ((at - before) * (timeOut / timeIn) + (after - at) * (timeIn / timeOut)) / (timeIn + timeOut);
}

}  // namespace

/// A spline's scaled points, whose indices wrap round if it is closed and stop at the ends if not.
class SplinePath::Points {
 public:
  Points(const SplineComponent& spline, const glm::vec3& scale) : m_spline(spline), m_scale(scale) {}

  /// The index at which the curve ends.
  [[nodiscard]] std::ptrdiff_t GetLast() const {
    return std::ssize(m_spline.points) - (m_spline.closed ? 0 : 1);
  }

  glm::dvec3 operator[](std::ptrdiff_t index) const {
    const std::ptrdiff_t count = std::ssize(m_spline.points);
    index = m_spline.closed ? (index + count) % count : std::clamp<std::ptrdiff_t>(index, 0, count - 1);
    return glm::dvec3(m_spline.points[static_cast<std::size_t>(index)]) * m_scale;
  }

 private:
  const SplineComponent& m_spline;
  glm::dvec3 m_scale;
};

glm::dvec3 SplinePath::Segment::GetPosition(double t) const {
  return start + t * (linear + t * (quadratic + t * cubic));
}

glm::dvec3 SplinePath::Segment::GetVelocity(double t) const {
  return linear + t * (2.0 * quadratic + 3.0 * t * cubic);
}

double SplinePath::Segment::GetArcLength(double from, double to) const {
  // Three-point Gauss-Legendre quadrature of the speed.
  constexpr double kNode = 0.7745966692414834;  // The square root of 3/5.
  const double half = 0.5 * (to - from);
  const double middle = from + half;
  const double outer =
      glm::length(GetVelocity(middle - kNode * half)) + glm::length(GetVelocity(middle + kNode * half));
  return half * (5.0 * outer + 8.0 * glm::length(GetVelocity(middle))) / 9.0;
}

double SplinePath::Segment::FindParameter(double from, double to, double spanLength, double distance) const {
  double low = from;
  double high = to;
  double t = from + (to - from) * distance / spanLength;
  for (int i = 0; i < kMaxRefinements; ++i) {
    const double excess = GetArcLength(from, t) - distance;
    if (std::abs(excess) <= kTolerance * spanLength) break;
    (excess > 0.0 ? high : low) = t;
    const double speed = glm::length(GetVelocity(t));
    if (speed > 0.0) t -= excess / speed;
    if (t <= low || t >= high) t = 0.5 * (low + high);
  }
  return t;
}

void SplinePath::Measure(const SplineComponent& spline, const glm::vec3& scale) {
  m_segments.clear();
  m_distances.clear();
  m_firstPoint = spline.points.empty() ? glm::vec3(0.0f) : spline.points.front() * scale;
  m_spansPerSegment = spline.type == SplineComponent::Type::Linear ? 1 : kSpansPerCurve;

  const Points points(spline, scale);
  switch (spline.type) {
    case SplineComponent::Type::Linear:
      AddLines(points);
      break;
    case SplineComponent::Type::CatmullRom:
      AddCatmullRom(points);
      break;
    case SplineComponent::Type::CubicBezier:
      AddBeziers(points);
      break;
  }
}

void SplinePath::AddLines(const Points& points) {
  for (std::ptrdiff_t i = 0; i < points.GetLast(); ++i) {
    AddSegment({points[i], points[i + 1] - points[i], glm::dvec3(0.0), glm::dvec3(0.0)});
  }
}

void SplinePath::AddCatmullRom(const Points& points) {
  for (std::ptrdiff_t i = 0; i < points.GetLast(); ++i) {
    const glm::dvec3 chord = points[i + 1] - points[i];
    const double time = std::sqrt(glm::length(chord));
    const glm::dvec3 leaving = time * CentripetalVelocity(points[i - 1], points[i], points[i + 1]);
    const glm::dvec3 arriving = time * CentripetalVelocity(points[i], points[i + 1], points[i + 2]);
    AddSegment(
        {points[i], leaving, 3.0 * chord - 2.0 * leaving - arriving, leaving + arriving - 2.0 * chord});
  }
}

void SplinePath::AddBeziers(const Points& points) {
  for (std::ptrdiff_t i = 0; i < points.GetLast(); i += 3) {
    const std::ptrdiff_t degree = std::min<std::ptrdiff_t>(3, points.GetLast() - i);
    const glm::dvec3 first = points[i + 1] - points[i];
    Segment segment{points[i], static_cast<double>(degree) * first, glm::dvec3(0.0), glm::dvec3(0.0)};
    if (degree >= 2) {
      const glm::dvec3 second = points[i + 2] - points[i + 1];
      segment.quadratic = (degree == 3 ? 3.0 : 1.0) * (second - first);
      if (degree == 3) segment.cubic = (points[i + 3] - points[i + 2] - second) - (second - first);
    }
    AddSegment(segment);
  }
}

void SplinePath::AddSegment(const Segment& segment) {
  // Repeated points, and ones that are not finite, make segments with no length to travel along.
  const double roughLength = segment.GetArcLength(0.0, 1.0);
  if (roughLength == 0.0 || !std::isfinite(roughLength)) return;

  m_segments.push_back(segment);
  const double step = 1.0 / static_cast<double>(m_spansPerSegment);
  for (std::size_t span = 0; span < m_spansPerSegment; ++span) {
    const double from = step * static_cast<double>(span);
    m_distances.push_back(GetLength() + segment.GetArcLength(from, from + step));
  }
}

SplinePath::Sample SplinePath::GetSample(double distance) const {
  if (m_segments.empty()) return {.position = m_firstPoint};
  distance = distance > 0.0 ? std::min(distance, GetLength()) : 0.0;

  // The first span to reach the distance; it starts short of it, so its length is not zero.
  const auto end = std::lower_bound(m_distances.begin(), m_distances.end(), distance);
  const auto span = static_cast<std::size_t>(end - m_distances.begin());
  const double start = span == 0 ? 0.0 : m_distances[span - 1];
  const Segment& segment = m_segments[span / m_spansPerSegment];
  const double step = 1.0 / static_cast<double>(m_spansPerSegment);
  const double from = step * static_cast<double>(span % m_spansPerSegment);
  const double t = m_spansPerSegment == 1
                       ? (distance - start) / (*end - start)
                       : segment.FindParameter(from, from + step, *end - start, distance - start);

  glm::dvec3 velocity = segment.GetVelocity(t);
  if (glm::length(velocity) <= kTolerance * (*end - start)) {
    // The curve stands still where a handle lies on its point, so look across the span.
    velocity = segment.GetPosition(from + step) - segment.GetPosition(from);
  }
  const double speed = glm::length(velocity);
  return {glm::vec3(segment.GetPosition(t)), speed > 0.0 ? glm::vec3(velocity / speed) : glm::vec3(0.0f)};
}

}  // namespace tumbler
