#pragma once

#include <tumbler/physics/physics_system.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler {

/// Wires the whole module in: its types into `schema`, both update systems into Phase::Physics, and its
/// state into `freeze`. `tickSeconds` is split into equal steps if it is longer than a thirtieth of a second.
/// Register the scene and assets modules first. `physics` must outlive the systems' last update.
void RegisterPhysicsModule(Schema& schema, World& world, SystemManager& systems, FreezeSystem& freeze,
                           PhysicsSystem& physics, float tickSeconds = 1.0f / 60);

/// The Schema's part of that alone, for a program that picks its own systems.
void DescribePhysicsModule(Schema& schema, const World& world);

}  // namespace tumbler
