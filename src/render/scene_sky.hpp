#pragma once

#include <tumbler/render/lighting_system.hpp>

#include "frame.hpp"

namespace tumbler::detail {

/// The first active SkyboxComponent's sky, or else one that suits the world's lights.
[[nodiscard]] Sky FindSky(const World& world, const LightingSystem& lighting, const AssetLibrary& library,
                          TextureSystem& textures);

}  // namespace tumbler::detail
