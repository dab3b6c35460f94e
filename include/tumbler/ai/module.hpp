#pragma once

#include <tumbler/ecs.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler {

/// Wires the whole module in: its types and the scene key "behaviorTrees" into `schema`, and its systems
/// into Phase::AI. Register the scene and assets modules first.
void RegisterAIModule(Schema& schema, World& world, SystemManager& systems);

/// The Schema's part of that alone, for a program that picks its own systems.
void DescribeAIModule(Schema& schema, const World& world);

}  // namespace tumbler
