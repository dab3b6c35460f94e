#pragma once

#include <tumbler/gameplay/action.hpp>

namespace tumbler::detail::gameplay {

/// Lets time pass for the WaitingActions, and carries on with those that are due.
void ResumeActions(World& world, float deltaTime);

}  // namespace tumbler::detail::gameplay
