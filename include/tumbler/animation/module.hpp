#pragma once

#include <vector>

#include <tumbler/ecs/system_manager.hpp>
#include <tumbler/reflect/schema.hpp>
#include <tumbler/scene/entity_error.hpp>

namespace tumbler {

/// Wires the whole module in: its types into `schema`, and its systems into Phase::Animation. Register the
/// scene, assets, appearance and physics modules first.
void RegisterAnimationModule(Schema& schema, World& world, SystemManager& systems);

/// The Schema's part of that alone, for a program that picks its own systems.
void DescribeAnimationModule(Schema& schema);

/// Every clip, bone, morph target and state that is named but not there, whether or not it is in use yet.
[[nodiscard]] std::vector<EntityError> CheckAnimations(const World& world);

}  // namespace tumbler
