#pragma once

#include <tumbler/gameplay/destruction.hpp>

namespace tumbler::detail::gameplay {

/// Spawns the pieces of an entity, and leaves the entity itself. Throws Error, before it spawns any, if the
/// pattern is unknown or unusable.
void ScatterDebris(World& world, EntityID entity, const DestructibleComponent& object);

/// Destroys what has had its time.
void AgeDebris(World& world, float deltaTime);

/// Destroys the oldest, down to DebrisSettings::maxDebris.
void CapDebris(World& world);

}  // namespace tumbler::detail::gameplay
