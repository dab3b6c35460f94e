#pragma once

#include <string>

#include <tumbler/ecs.hpp>

namespace tumbler::detail {

/// An entity for an error message: by its name if it has one, or else by its id.
[[nodiscard]] inline std::string NameForError(const World& world, EntityID entity) {
  const auto* label = world.TryGetComponent<NameComponent>(entity);
  return "entity " + (label != nullptr ? '"' + label->name + '"' : entity.ToString());
}

}  // namespace tumbler::detail
