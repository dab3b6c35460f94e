#pragma once

#include <tumbler/ecs.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler {

/// Wires the whole module in: its types into `schema`, and its systems into their phases.
/// Register the input, scene, appearance and physics modules first.
void RegisterGameplayModule(Schema& schema, World& world, SystemManager& systems);

/// The Schema's part of that alone, for a program that picks its own systems.
void DescribeGameplayModule(Schema& schema);

}  // namespace tumbler
