#pragma once

#include <string_view>

#include <tumbler/ecs.hpp>
#include <tumbler/scene/entity_error.hpp>

namespace tumbler {

/// Called once for each fault that the gameplay systems meet as they run, in place of printing it to stderr.
/// The message starts with the file and line of what failed, or else with the entity's name. It is no part of
/// the simulation.
void SetGameplayErrorHandler(World& world, ErrorHandler handler);

namespace detail {

/// Says nothing if it has said the same before. `origin` may be empty, and `entity` null.
void ReportGameplayError(World& world, std::string_view origin, EntityID entity, std::string_view cause);

/// Runs `work`, and reports any Error that it throws. False if it did.
template <class Work>
bool TryGameplay(World& world, std::string_view origin, EntityID entity, const Work& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    ReportGameplayError(world, origin, entity, error.what());
    return false;
  }
}

}  // namespace detail

}  // namespace tumbler
