#pragma once

#include <set>
#include <string>

#include <tumbler/scene/entity_error.hpp>

namespace tumbler::detail::gameplay {

/// A transient resource.
struct GameplayHooks {
  ErrorHandler errorHandler;
  std::set<std::string> reported;
  int depth = 0;             ///< Lists of actions that are running inside one another.
  bool isUnwinding = false;  ///< They went too deep, and all of them are to end.
};

}  // namespace tumbler::detail::gameplay
