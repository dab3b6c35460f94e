#pragma once

// Projectiles, abilities, destruction and spawn points.

#include <tumbler/ecs.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler::detail::gameplay {

void DescribeCombat(Schema& schema);

/// Those of Phase::Late are to run before LifecycleSystem, so that a death is noticed in the tick of the
/// blow.
void AddCombatSystems(SystemManager& systems);

}  // namespace tumbler::detail::gameplay
