#pragma once

// The upkeep of cover and tactical points.

#include "checks.hpp"

namespace tumbler::detail::ai {

/// How many candidates a search tests with rays and paths.
inline constexpr std::size_t kMostPostsTried = 16;

/// Derives points from the regions whose walls have changed, frees the places of the dead, and lists the
/// points that cannot be used.
void TendCover(World& world, ErrorLog& errors);
void TendTacticalPoints(World& world, ErrorLog& errors);

/// Whether the agent has reserved this cover point and stands at it.
[[nodiscard]] bool IsAtCover(const World& world, EntityID agent, const glm::vec3& feet, EntityID point);

}  // namespace tumbler::detail::ai
