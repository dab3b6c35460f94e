#pragma once

// Projectiles, abilities, destruction and spawn points.

#include <tumbler/ecs.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler::detail::gameplay {

void DescribeCombat(Schema& schema);

/// With LifecycleSystem among them.
void AddCombatSystems(SystemManager& systems);

}  // namespace tumbler::detail::gameplay
