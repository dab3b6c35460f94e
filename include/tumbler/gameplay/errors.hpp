#pragma once

#include <tumbler/ecs.hpp>
#include <tumbler/scene/entity_error.hpp>

namespace tumbler {

/// Called once for each fault that the gameplay systems meet as they run, in place of printing it to stderr.
/// The message starts with the file and line of what failed, or else with the entity's name. It is no part of
/// the simulation.
void SetGameplayErrorHandler(World& world, ErrorHandler handler);

}  // namespace tumbler
