#pragma once

#include <compare>
#include <functional>
#include <string>

#include <tumbler/ecs/entity_id.hpp>

namespace tumbler {

/// Something that a system cannot use. It is left out until it is mended, and the rest goes on.
struct EntityError {
  EntityID entity{};
  std::string message{};  ///< It starts with the entity's name.

  friend auto operator<=>(const EntityError&, const EntityError&) = default;
};

/// Told of each new error. Without one, a system prints the message to stderr.
using ErrorHandler = std::function<void(const EntityError&)>;

}  // namespace tumbler
