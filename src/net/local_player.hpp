#pragma once

#include <tumbler/ecs/world.hpp>

namespace tumbler::detail::net {

/// Brings NetworkIdentity::isLocalPlayer and ForOtherPlayer up to date.
void MarkLocalPlayer(World& world, int player);

}  // namespace tumbler::detail::net
