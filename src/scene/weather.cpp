#include <tumbler/scene/weather.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

#include <tumbler/scene/active.hpp>
#include <tumbler/scene/random.hpp>

#include "family.hpp"
#include "scene/shared/checks.hpp"
#include "weather_layers.hpp"

namespace tumbler {
namespace {

constexpr float kFlashSeconds = 0.25f;
constexpr float kFastestWeatherWind = 1000.0f;

/// Also makes NaN the least.
float Confine(float value, float least, float most) { return value > least ? std::min(value, most) : least; }

/// Its wind is along X.
WeatherState GetPreset(WeatherComponent::Type type) {
  using Type = WeatherComponent::Type;
  switch (type) {
    case Type::Clear:
      break;
    case Type::Cloudy:
      return {.wind = {3.0f, 0.0f, 0.0f}, .cloudCover = 0.7f, .light = 0.75f};
    case Type::Rain:
      return {
          .wind = {5.0f, 0.0f, 0.0f}, .rain = 0.6f, .cloudCover = 0.9f, .fogDensity = 0.003f, .light = 0.55f};
    case Type::Snow:
      return {
          .wind = {2.0f, 0.0f, 0.0f}, .snow = 1.0f, .cloudCover = 0.9f, .fogDensity = 0.008f, .light = 0.7f};
    case Type::Fog:
      return {.wind = {0.5f, 0.0f, 0.0f}, .cloudCover = 0.6f, .fogDensity = 0.03f, .light = 0.65f};
    case Type::Storm:
      return {.wind = {15.0f, 0.0f, 0.0f},
              .rain = 1.0f,
              .cloudCover = 1.0f,
              .fogDensity = 0.004f,
              .light = 0.35f,
              .lightning = 8.0f};
  }
  return {};
}

WeatherState MixWeather(const WeatherState& a, const WeatherState& b, float share) {
  return {.wind = glm::mix(a.wind, b.wind, share),
          .rain = glm::mix(a.rain, b.rain, share),
          .snow = glm::mix(a.snow, b.snow, share),
          .cloudCover = glm::mix(a.cloudCover, b.cloudCover, share),
          .fogDensity = glm::mix(a.fogDensity, b.fogDensity, share),
          .light = glm::mix(a.light, b.light, share),
          .lightning = glm::mix(a.lightning, b.lightning, share),
          .flash = glm::mix(a.flash, b.flash, share)};
}

/// Settings are held to their ranges and not refused, since a tween may overshoot.
WeatherState GetSettledState(const WeatherComponent& weather) {
  WeatherState state = MixWeather({}, GetPreset(weather.type), Confine(weather.intensity, 0.0f, 1.0f));
  const float speed = Confine(weather.wind.value_or(state.wind.x), 0.0f, kFastestWeatherWind);
  const float length = glm::length(weather.windDirection);
  const bool blows = speed > 0.0f && length > 0.0f && std::isfinite(length);
  state.wind = blows ? weather.windDirection / length * speed : glm::vec3(0.0f);
  return state;
}

void BlendWeather(WeatherComponent& weather, float deltaTime) {
  const WeatherState settled = GetSettledState(weather);
  const float flash = Confine(weather.current.flash - deltaTime / kFlashSeconds, 0.0f, 1.0f);
  if (!weather.isStarted || settled != weather.to) {
    weather.from = weather.isStarted ? weather.current : settled;
    weather.from.flash = 0.0f;
    weather.to = settled;
    weather.elapsed = 0.0;
    weather.isStarted = true;
  }
  if (weather.from != weather.to) weather.elapsed += deltaTime;
  if (weather.from != weather.to && weather.elapsed >= 0.0 && weather.elapsed < weather.transitionTime) {
    const auto share = static_cast<float>(weather.elapsed / weather.transitionTime);
    weather.current = MixWeather(weather.from, weather.to, share);
  } else {
    weather.current = weather.from = weather.to;
  }
  weather.current.flash = flash;
}

/// A function of the seed, the entity and the time, so it takes nothing from the world's Random.
bool DoesLightningStrike(const World& world, EntityID entity, const WeatherComponent& weather,
                         float deltaTime) {
  if (!(weather.current.lightning > 0.0f)) return false;
  const auto* random = world.TryGetResource<Random>();
  return Random{.seed = random != nullptr ? random->seed : 0}
      .Fork(entity.GetSlot())
      .Fork(std::bit_cast<std::uint64_t>(weather.time))
      .Chance(weather.current.lightning * deltaTime / 60.0f);
}

detail::WeatherLayer MakeWeatherLayer(const World& world, EntityID entity, const WeatherComponent& weather) {
  detail::WeatherLayer layer{.state = weather.isStarted ? weather.current : GetSettledState(weather),
                             .isGlobal = weather.isGlobal,
                             .center = detail::GetPoseOrOrigin(world, entity).position,
                             .blendDistance = Confine(weather.blendDistance, 0.001f, detail::kLargest),
                             .time = weather.time};
  for (int axis = 0; axis < 3; ++axis)
    layer.extents[axis] = Confine(weather.extents[axis], 0.0f, detail::kLargest);
  return layer;
}

}  // namespace

void detail::ForEachWeatherLayer(const World& world, FunctionRef<void(const WeatherLayer&)> visit) {
  bool hasGlobal = false;
  bool hasZones = false;
  world.GetEntitiesWith<WeatherComponent>().each([&](EntityID entity, const WeatherComponent& weather) {
    hasZones = hasZones || !weather.isGlobal;
    if (hasGlobal || !weather.isGlobal || !IsActive(world, entity)) return;
    hasGlobal = true;
    visit(MakeWeatherLayer(world, entity, weather));
  });
  if (!hasZones) return;
  world.GetEntitiesWith<WeatherComponent>().each([&](EntityID entity, const WeatherComponent& weather) {
    if (!weather.isGlobal && IsActive(world, entity)) visit(MakeWeatherLayer(world, entity, weather));
  });
}

float detail::GetZoneShare(const glm::vec3& away, const glm::vec3& extents, float blendDistance) {
  const float outside = glm::length(glm::max(glm::abs(away) - extents, 0.0f));
  return Confine(1.0f - outside / blendDistance, 0.0f, 1.0f);
}

WeatherState WeatherSystem::Sample(const World& world, const glm::vec3& position) {
  WeatherState state;
  detail::ForEachWeatherLayer(world, [&](const detail::WeatherLayer& layer) {
    const float share =
        layer.isGlobal ? 1.0f
                       : detail::GetZoneShare(position - layer.center, layer.extents, layer.blendDistance);
    state = MixWeather(state, layer.state, share);
  });
  return state;
}

void WeatherSystem::Update(World& world, float deltaTime) {
  world.GetEntitiesWith<WeatherComponent>().each([&](EntityID entity, WeatherComponent& weather) {
    if (!IsActive(world, entity)) return;
    weather.time += deltaTime;
    BlendWeather(weather, deltaTime);
    if (!DoesLightningStrike(world, entity, weather, deltaTime)) return;
    weather.current.flash = 1.0f;
    world.Send(LightningStruck{entity});
  });
}

}  // namespace tumbler
