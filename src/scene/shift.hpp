#pragma once

#include <span>

#include <glm/vec3.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler::detail {

/// Subtracts `offset` from the world positions that these entities hold in this module's components.
void ShiftEntities(World& world, std::span<const EntityID> entities, const glm::dvec3& offset);

/// The same for every entity.
void ShiftWorld(World& world, const glm::dvec3& offset);

}  // namespace tumbler::detail
