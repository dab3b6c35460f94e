#pragma once

#include <tumbler/ecs.hpp>

namespace tumbler {

/// A resource that holds the game's contest still while its world goes on, as during a cinematic. Agents and
/// players stand; shots, casts, cooldowns, crafting, interaction and scripts wait. Physics, animation, rules
/// and dialogue carry on. Unlike Level::SetPaused it is part of the simulation.
struct GameplayPause {
  bool isPaused = false;
};

[[nodiscard]] inline bool IsGameplayPaused(const World& world) {
  const auto* pause = world.TryGetResource<GameplayPause>();
  return pause != nullptr && pause->isPaused;
}

}  // namespace tumbler
