#pragma once

#include <array>
#include <cmath>
#include <limits>

#include <glm/glm.hpp>

namespace tumbler::detail {

/// Along the axes. It starts empty.
struct Bounds {
  glm::vec3 min{std::numeric_limits<float>::max()};
  glm::vec3 max{std::numeric_limits<float>::lowest()};

  [[nodiscard]] bool IsEmpty() const { return !(min.x <= max.x); }
  [[nodiscard]] glm::vec3 GetCentre() const { return 0.5f * (min + max); }
  [[nodiscard]] glm::vec3 GetExtents() const { return 0.5f * (max - min); }

  void Add(const Bounds& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }

  /// `rows` are the first three of a matrix.
  [[nodiscard]] Bounds Place(const glm::mat3x4& rows) const {
    const glm::vec3 centre = glm::vec4(GetCentre(), 1.0f) * rows;
    const glm::vec3 extents =
        glm::vec4(GetExtents(), 0.0f) * glm::mat3x4(glm::abs(rows[0]), glm::abs(rows[1]), glm::abs(rows[2]));
    return {centre - extents, centre + extents};
  }
};

struct Frustum {
  static constexpr std::size_t kNear = 4;

  std::array<glm::vec4, 6> planes{};  ///< Positive inside.

  explicit Frustum(const glm::mat4& viewProjection) {
    const glm::mat4 row = glm::transpose(viewProjection);
    planes = {row[3] + row[0], row[3] - row[0], row[3] + row[1], row[3] - row[1], row[3] - row[2], row[2]};
  }

  [[nodiscard]] bool Touches(const Bounds& bounds) const {
    if (bounds.IsEmpty()) return false;
    const glm::vec4 centre(bounds.GetCentre(), 1.0f);
    bool isInside = true;
    for (const glm::vec4& plane : planes)
      isInside =
          isInside && glm::dot(plane, centre) >= -glm::dot(glm::abs(glm::vec3(plane)), bounds.GetExtents());
    return isInside;
  }
};

/// From the world to the coordinates of something at `position` with these axes.
inline glm::mat4 MakeViewMatrix(const glm::vec3& position, const glm::mat3& axes) {
  glm::mat4 view(glm::transpose(axes));
  view[3] = glm::vec4(-(position * axes), 1.0f);
  return view;
}

/// Depth runs from 1 at the near plane to 0 at the far, where floats are finest. `spread` is the tangent of
/// half the field of view each way.
inline glm::mat4 MakePerspective(glm::vec2 spread, float nearPlane, float farPlane) {
  const float scale = nearPlane / (farPlane - nearPlane);
  return {{1 / spread.x, 0, 0, 0}, {0, 1 / spread.y, 0, 0}, {0, 0, scale, -1}, {0, 0, scale * farPlane, 0}};
}

template <class Vector>
bool IsFinite(const Vector& vector) {
  return std::isfinite(glm::dot(vector, Vector(0.0f)));
}

}  // namespace tumbler::detail
