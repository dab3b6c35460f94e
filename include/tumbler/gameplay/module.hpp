#pragma once

#include <tumbler/ecs.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler {

/// Wires the whole module in: its types into `schema`, and its systems into their phases.
/// It needs the types of the input, scene, assets and appearance modules. Register it after the scene module,
/// and before physics, whose step must follow AbilityUpdateSystem.
void RegisterGameplayModule(Schema& schema, World& world, SystemManager& systems);

/// The Schema's part of that alone, for a program that picks its own systems.
void DescribeGameplayModule(Schema& schema);

}  // namespace tumbler
