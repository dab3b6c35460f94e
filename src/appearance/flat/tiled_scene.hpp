#pragma once

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/reflect/scene_format.hpp>

namespace tumbler::detail {

/// Turns a Tiled map into a scene: an entity for each layer, and one for each object.
[[nodiscard]] SceneFormat MakeTiledFormat(const AssetLibrary& library);

}  // namespace tumbler::detail
