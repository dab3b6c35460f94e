#pragma once

#include <tumbler/gameplay/projectile.hpp>

namespace tumbler::detail::gameplay {

/// Throws Error, naming the field, for what would never fade or could not be drawn.
void CheckImpact(const ProjectileImpactComponent& impact);

/// Spawns the decal and sparks of one hit, if the projectile still asks for them. Throws as CheckImpact.
void LeaveImpact(World& world, EntityID projectile, const QueryHit& hit);

}  // namespace tumbler::detail::gameplay
