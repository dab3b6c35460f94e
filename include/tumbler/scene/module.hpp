#pragma once

#include <tumbler/ecs.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler {

/// Wires the whole module in: its types into `schema`, its systems into their phases, and the hierarchy and a
/// Random into `world`. The schema must stay where it is for as long as it or the systems are used.
void RegisterSceneModule(Schema& schema, World& world, SystemManager& systems);

/// The Schema's part of that alone, for a program that picks its own systems. A tween that names an unknown
/// field is then reported when it plays, not when it loads.
void DescribeSceneModule(Schema& schema);

}  // namespace tumbler
