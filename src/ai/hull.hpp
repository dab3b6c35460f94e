#pragma once

#include <span>
#include <vector>

#include <glm/vec3.hpp>

namespace tumbler::detail::ai {

/// The triangles of the convex hull, three corners each and anticlockwise from outside, or none if the points
/// lie in one plane. Of a great many points, only those that stand out in some 300 directions count.
[[nodiscard]] std::vector<glm::vec3> WrapInHull(std::span<const glm::vec3> points);

}  // namespace tumbler::detail::ai
