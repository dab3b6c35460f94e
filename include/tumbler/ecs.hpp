#pragma once

#include "tumbler/ecs/archetype_world.hpp"
#include "tumbler/ecs/changes.hpp"
#include "tumbler/ecs/commands.hpp"
#include "tumbler/ecs/level.hpp"
#include "tumbler/ecs/registry.hpp"
#include "tumbler/ecs/system_manager.hpp"
#include "tumbler/ecs/world.hpp"
