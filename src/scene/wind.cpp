#include <tumbler/scene/wind.hpp>

#include <cmath>

#include <tumbler/scene/active.hpp>
#include <tumbler/scene/math.hpp>

#include "family.hpp"
#include "finite.hpp"
#include "scene/shared/pose.hpp"
#include "weather_layers.hpp"

namespace tumbler {
namespace {

// Unrelated rates, so that the pattern takes long to repeat.
constexpr glm::dvec3 kEddiesPerSecond{0.83, 1.31, 1.07};
constexpr double kWeatherGustsPerSecond = 0.21;
constexpr float kWeatherGustShare = 0.2f;
constexpr float kWeatherTurbulence = 0.3f;

float Fraction(double turns) { return static_cast<float>(turns - std::floor(turns)); }

glm::vec3 GetEddyPhases(double time) {
  const glm::dvec3 turns = time * kEddiesPerSecond;
  return {Fraction(turns.x), Fraction(turns.y), Fraction(turns.z)};
}

/// Two parabolas that pass for a sine, at a tenth of the cost.
glm::vec3 Wave(const glm::vec3& turns) {
  const glm::vec3 x = 2.0f * (turns - glm::floor(turns)) - 1.0f;
  return 4.0f * x * (glm::abs(x) - 1.0f);
}

bool Affects(const WindZoneComponent& zone, WindTarget target) {
  if (target == WindTarget::Particles) return zone.affectsParticles;
  return target == WindTarget::Plants ? zone.affectsPlants : zone.affectsCloth;
}

}  // namespace

void WindField::Gather(const World& world, WindTarget target) {
  m_sources.clear();
  detail::ForEachWeatherLayer(world, [&](const detail::WeatherLayer& layer) {
    // A calm zone still shelters from the weather round it.
    if (layer.state.wind == glm::vec3(0.0f) && m_sources.empty()) return;
    const float gust = 1.0f + kWeatherGustShare * Sin(360.0f * Fraction(layer.time * kWeatherGustsPerSecond));
    m_sources.push_back({.kind = layer.isGlobal ? Source::Kind::Directional : Source::Kind::WeatherZone,
                         .center = layer.center,
                         .direction = detail::UnitOrZero(layer.state.wind),
                         .phases = GetEddyPhases(layer.time),
                         .strength = glm::length(layer.state.wind) * gust,
                         .turbulence = kWeatherTurbulence,
                         .radius = layer.blendDistance,
                         .extents = layer.extents});
  });
  world.GetEntitiesWith<WindZoneComponent>().each([&](EntityID entity, const WindZoneComponent& zone) {
    if (!Affects(zone, target) || !IsActive(world, entity)) return;
    const Transform pose = detail::GetPoseOrOrigin(world, entity);
    const float gust = 1.0f + 0.5f * Sin(360.0f * Fraction(zone.time * zone.pulseFrequency));
    m_sources.push_back({.kind = zone.type == WindZoneComponent::Type::Spherical ? Source::Kind::Spherical
                                                                                 : Source::Kind::Directional,
                         .center = pose.position,
                         .direction = detail::UnitOrZero(pose.GetQuaternion() * zone.direction),
                         .phases = GetEddyPhases(zone.time),
                         .strength = zone.mainStrength * gust,
                         .turbulence = zone.turbulence,
                         .radius = zone.radius});
  });
}

glm::vec3 WindField::Sample(const glm::vec3& position) const {
  glm::vec3 wind(0.0f);
  for (const Source& source : m_sources) {
    const bool isSpherical = source.kind == Source::Kind::Spherical;
    const glm::vec3 away = position - source.center;
    const float share = isSpherical ? 1.0f - glm::length(away) / source.radius : 1.0f;
    if (!(share > 0.0f)) continue;
    // Each part of an eddy varies only across its own direction, so eddies neither gather nor spread the air.
    const glm::vec3 across(away.y + away.z, away.z + away.x, away.x + away.y);
    const glm::vec3 eddy = 0.5f * source.turbulence * Wave(across * kEddiesPerMetre - source.phases);
    const glm::vec3 part =
        source.strength * share * ((isSpherical ? detail::UnitOrZero(away) : source.direction) + eddy);
    if (!detail::IsFinite(part)) continue;
    wind = source.kind == Source::Kind::WeatherZone
               ? glm::mix(wind, part, detail::GetZoneShare(away, source.extents, source.radius))
               : wind + part;
  }
  return wind;
}

void WindSystem::Update(World& world, float deltaTime) {
  world.GetEntitiesWith<WindZoneComponent, Optional<const ActiveComponent>>().each(
      [deltaTime](WindZoneComponent& zone, const ActiveComponent* active) {
        if (IsActive(active)) zone.time += deltaTime;
      });
}

}  // namespace tumbler
