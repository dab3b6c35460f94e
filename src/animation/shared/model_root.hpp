#pragma once

#include <tumbler/ecs/world.hpp>

namespace tumbler::detail {

/// The nearest of the entity's ancestors that has a ModelComponent with this mesh index, or null.
[[nodiscard]] EntityID FindModelRoot(const World& world, EntityID entity, int meshIndex);

}  // namespace tumbler::detail
