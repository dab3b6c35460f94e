#pragma once

#include <tumbler/ai.hpp>
#include <tumbler/animation.hpp>
#include <tumbler/appearance.hpp>
#include <tumbler/assets.hpp>
#include <tumbler/game/game.hpp>
#include <tumbler/game/rewind_system.hpp>
#include <tumbler/game/world_edit.hpp>
#include <tumbler/gameplay.hpp>
#include <tumbler/input.hpp>
#include <tumbler/jobs.hpp>
#include <tumbler/physics.hpp>
#include <tumbler/reflect.hpp>
#include <tumbler/scene.hpp>
#include <tumbler/script.hpp>
#include <tumbler/state.hpp>
