#pragma once

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/render/render_system.hpp>

namespace tumbler::detail {

/// Outlines what `debug` asks for, as the last tick left it.
void AddDebugShapes(const World& world, const AssetLibrary& library, const DebugView& debug,
                    DebugLines& lines);

/// Outlines the navigation meshes, their links, and what is left of each walker's path.
void AddNavigationShapes(const World& world, DebugLines& lines);

}  // namespace tumbler::detail
