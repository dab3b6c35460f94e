#pragma once

#include <span>
#include <vector>

#include <glm/vec2.hpp>

namespace tumbler::detail {

/// Convex polygons that together cover an outline, which may run either way and repeat a point.
/// Throws Error if it crosses itself or has no area.
[[nodiscard]] std::vector<std::vector<glm::vec2>> SplitIntoConvex(std::span<const glm::vec2> outline);

}  // namespace tumbler::detail
