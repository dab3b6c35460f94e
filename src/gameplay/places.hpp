#pragma once

// Who is near what.

#include <algorithm>
#include <vector>

#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/player.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/transform.hpp>

namespace tumbler::detail::gameplay {

/// False unless both have a Transform.
[[nodiscard]] inline bool AreWithin(const World& world, EntityID a, EntityID b, float radius) {
  const auto* first = world.TryGetComponent<Transform>(a);
  const auto* second = world.TryGetComponent<Transform>(b);
  return first != nullptr && second != nullptr && glm::distance(first->position, second->position) <= radius;
}

/// Neither destroyed, parked nor dead.
[[nodiscard]] inline bool IsTakingPart(const World& world, EntityID entity) {
  return IsActive(world, entity) && !IsDead(world.TryGetComponent<HealthComponent>(entity));
}

/// Drops from `inside` those that have left, and returns the first player that is near and not in it, or
/// null.
[[nodiscard]] inline EntityID FindNewcomer(const World& world, EntityID place, float radius,
                                           std::vector<EntityID>& inside) {
  std::erase_if(inside, [&](EntityID player) { return !AreWithin(world, player, place, radius); });
  for (const EntityID player : world.GetEntitiesWith<PlayerComponent>()) {
    if (player != place && IsTakingPart(world, player) && AreWithin(world, player, place, radius) &&
        std::ranges::find(inside, player) == inside.end())
      return player;
  }
  return {};
}

}  // namespace tumbler::detail::gameplay
