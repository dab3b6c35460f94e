#pragma once

#include <tumbler/gameplay/player.hpp>
#include <tumbler/input/input.hpp>

namespace tumbler::detail::gameplay {

/// In a world with no Input, a player does nothing.
[[nodiscard]] const PlayerInput& GetInputOf(const World& world, const PlayerComponent& player);

}  // namespace tumbler::detail::gameplay
