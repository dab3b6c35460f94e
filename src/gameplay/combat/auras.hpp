#pragma once

#include <memory>
#include <string_view>

#include <tumbler/gameplay/aura.hpp>

namespace tumbler::detail::gameplay {

/// Throws Error if it is unknown, or its numbers are unusable.
[[nodiscard]] std::shared_ptr<const Aura> GetUsableAura(const World& world, std::string_view name);

/// Null if the entity does not bear it. Good until an action runs.
[[nodiscard]] AurasComponent::Entry* FindBorneAura(World& world, EntityID entity, std::string_view name);

/// Lets time pass for an entity's auras, and runs their pulses and ends. It reports its own errors.
void UpdateAuras(World& world, EntityID entity, float deltaTime);

}  // namespace tumbler::detail::gameplay
