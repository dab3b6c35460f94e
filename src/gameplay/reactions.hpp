#pragma once

#include <string>

#include <tumbler/gameplay/rules.hpp>

#include "timing.hpp"

namespace tumbler::detail::gameplay {

/// Neither spent nor cooling down. `States` is RuleStates or ResponseStates.
template <class States>
[[nodiscard]] bool IsReady(const Reaction& reaction, const std::string& name, const States& states) {
  const auto last = states.lastRunAt.find(name);
  return last == states.lastRunAt.end() ||
         (!reaction.oneShot && IsDue(last->second + reaction.cooldown - states.clock));
}

/// Throws Error if signals are sure to set each other off for ever.
void RefuseSignalLoops(const World& definitions);

}  // namespace tumbler::detail::gameplay
