#pragma once

// Following a path: when to plan, which corner is next, and how a link is crossed.

#include "walkers.hpp"

namespace tumbler::detail::ai {

void ForgetRoute(MovementComponent::Route& route);

/// Whether the next corner is reached by a link, which is then crossed to its end whatever else happens.
[[nodiscard]] bool IsOnLink(const MovementComponent::Route& route);

/// Fits the route to the walker's goal where that takes no search, and says whether it needs one.
[[nodiscard]] bool NeedsPlan(const Walker& walker, std::uint64_t meshDigest);
void PlanRoute(const World& world, Navigator& navigator, const Walker& walker, std::uint64_t meshDigest);

/// Passes the corners that it has reached, and returns how it would walk with nobody in the way.
[[nodiscard]] CrowdWish Steer(const Walker& walker, float deltaTime);

/// Returns where its feet are after a tick on the link.
[[nodiscard]] glm::vec3 CrossLink(const Walker& walker, float deltaTime);

}  // namespace tumbler::detail::ai
