#pragma once

#include <tumbler/render/lighting_system.hpp>
#include <tumbler/scene/weather.hpp>

#include "frame.hpp"

namespace tumbler::detail {

/// The first active SkyboxComponent's sky, or else one that suits the world's lights.
[[nodiscard]] Sky FindSky(const World& world, const LightingSystem& lighting, const AssetLibrary& library,
                          TextureSystem& textures);

/// Clouds and dims it. `drift` is how far the clouds have blown.
[[nodiscard]] Sky AddWeather(Sky sky, const WeatherState& weather, const glm::dvec3& drift);

}  // namespace tumbler::detail
