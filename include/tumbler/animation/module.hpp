#pragma once

#include <tumbler/ecs/system_manager.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler {

/// Wires the whole module in: its types into `schema`, and its systems into Phase::Animation. Register the
/// scene, assets and physics modules first.
void RegisterAnimationModule(Schema& schema, World& world, SystemManager& systems);

}  // namespace tumbler
