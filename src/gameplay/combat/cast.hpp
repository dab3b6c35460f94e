#pragma once

#include <string_view>

#include <tumbler/ecs.hpp>

namespace tumbler::detail::gameplay {

/// Counts a caster's cooldowns down and carries its cast on. Throws Error.
void UpdateCaster(World& world, EntityID entity, float deltaTime);

/// Whether a proc could cast it. Both throw as CheckCast.
[[nodiscard]] bool CanCastFreely(const World& world, EntityID caster, std::string_view ability,
                                 EntityID target);
void CastFreely(World& world, EntityID caster, std::string_view ability, EntityID target);

/// Interrupts its cast, if that is one that damage interrupts.
void DisturbCaster(World& world, EntityID entity);

}  // namespace tumbler::detail::gameplay
