#include "scene_sky.hpp"

#include <tumbler/appearance/skybox.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/time_of_day.hpp>

namespace tumbler::detail {
namespace {

using Kind = SkyUniforms::Kind;

/// For looking at a model: neutral, and bright enough to show metal.
constexpr SkyUniforms kStudio{
    .top = {0.6f, 0.62f, 0.66f}, .horizon = {0.3f, 0.31f, 0.33f}, .ground = {0.1f, 0.1f, 0.11f}};
/// For a world that has its own lights, which should stand out.
constexpr SkyUniforms kDusk{
    .top = {0.04f, 0.045f, 0.06f}, .horizon = {0.04f, 0.045f, 0.06f}, .ground = {0.02f, 0.02f, 0.022f}};

SkyUniforms MakeSolid(const glm::vec3& color, float exposure) {
  return {.top = color, .horizon = color, .exposure = exposure, .ground = color};
}

Sky MakeSky(const SkyboxComponent& sky, const LightingSystem& lighting, const AssetLibrary& library,
            TextureSystem& textures) {
  using Type = SkyboxComponent::Type;
  if (sky.type == Type::SolidColor) return {MakeSolid(sky.color, sky.exposure)};
  if (sky.type == Type::Gradient)
    return {{.top = sky.topColor,
             .horizon = sky.horizonColor,
             .exposure = sky.exposure,
             .ground = sky.groundColor}};
  if (sky.type == Type::Procedural) {
    const std::span<const DrawnLight> lights = lighting.GetLights();
    const bool hasSun = !lights.empty() && lights[0].type == LightComponent::Type::Directional;
    return {{.kind = Kind::Air,
             .exposure = sky.exposure,
             .ground = sky.groundColor,
             .turbidity = std::clamp(sky.turbidity, 1.0f, 10.0f),
             .toSun = hasSun ? -lights[0].direction : glm::vec3(0.0f, 1.0f, 0.0f),
             .cloudCover = std::clamp(sky.cloudCover, 0.0f, 1.0f)}};
  }
  const TextureID cube = textures.LoadCube(library, sky.images);
  if (SDL_GPUTexture* image = textures.Use(cube)) {
    return {{.kind = Kind::Image, .exposure = sky.exposure, .rotation = glm::radians(sky.rotation)},
            image,
            {cube, textures.GetRevision(cube)}};
  }
  return {textures.GetState(cube) == TextureState::Failed ? MakeSolid({1.0f, 0.0f, 1.0f}, 1.0f) : kStudio};
}

}  // namespace

Sky FindSky(const World& world, const LightingSystem& lighting, const AssetLibrary& library,
            TextureSystem& textures) {
  for (const auto [entity, sky] : world.GetEntitiesWith<SkyboxComponent>().each()) {
    if (IsActive(world, entity)) return MakeSky(sky, lighting, library, textures);
  }
  if (world.TryGetResource<SunState>() != nullptr) return MakeSky({}, lighting, library, textures);
  return {lighting.UsesDefaultSun() ? kStudio : kDusk};
}

Sky AddWeather(Sky sky, const WeatherState& weather, const glm::dvec3& drift) {
  constexpr double kCloudWidth = 400.0;
  constexpr double kLongestDrift = 4096.0;  // In clouds. Floats would soon show their steps beyond it.
  sky.uniforms.exposure *= weather.light;
  if (sky.uniforms.kind != Kind::Air) return sky;
  sky.uniforms.cloudCover = std::max(sky.uniforms.cloudCover, weather.cloudCover);
  sky.uniforms.cloudDrift = glm::dvec2(std::fmod(drift.x / kCloudWidth, kLongestDrift),
                                       std::fmod(drift.z / kCloudWidth, kLongestDrift));
  return sky;
}

}  // namespace tumbler::detail
