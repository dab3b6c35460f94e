#pragma once

#include <string_view>

#include <tumbler/gameplay/errors.hpp>

namespace tumbler::detail {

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

}  // namespace tumbler::detail
