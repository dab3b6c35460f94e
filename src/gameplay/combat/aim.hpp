#pragma once

// Where a cast goes, and whom it reaches.

#include <vector>

#include <tumbler/gameplay/ability_system.hpp>

namespace tumbler::detail::gameplay {

// Each throws Error if nothing has the name that the ability aims by.

/// The first living or destructible thing along the aim and within range, unless something else is in the
/// way.
[[nodiscard]] EntityID PickTarget(const World& world, const Ability& ability, EntityID caster);

/// Those on whom its effects run at once, in slot order, before the targetConditions have their say.
[[nodiscard]] std::vector<EntityID> FindAffected(const World& world, const Ability& ability, EntityID caster,
                                                 EntityID target);

/// From the muzzle, with a direction of unit length.
struct AimLine {
  glm::vec3 origin{0.0f};
  glm::vec3 direction{0.0f};
};

[[nodiscard]] AimLine GetAimLine(const World& world, const Ability& ability, EntityID caster,
                                 EntityID target);

void LaunchProjectiles(World& world, const Ability& ability, EntityID caster, const AimLine& line);

}  // namespace tumbler::detail::gameplay
