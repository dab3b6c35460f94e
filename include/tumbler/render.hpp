#pragma once

#include <tumbler/render/debug_lines.hpp>
#include <tumbler/render/drawn_light.hpp>
#include <tumbler/render/game_window.hpp>
#include <tumbler/render/graphics_engine.hpp>
#include <tumbler/render/lighting_system.hpp>
#include <tumbler/render/material_system.hpp>
#include <tumbler/render/orbit_camera.hpp>
#include <tumbler/render/reactive_systems.hpp>
#include <tumbler/render/render_system.hpp>
#include <tumbler/render/render_view.hpp>
#include <tumbler/render/sprite_list.hpp>
#include <tumbler/render/sprite_systems.hpp>
#include <tumbler/render/texture_system.hpp>
