#include <tumbler/gameplay/weather_rules.hpp>

#include <tumbler/gameplay/condition.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/transform.hpp>

#include "describe.hpp"
#include "scene/shared/checks.hpp"

namespace tumbler {
namespace {

EntityID FindGlobalWeather(const World& world) {
  for (const auto [entity, weather] : world.GetEntitiesWith<WeatherComponent>().each()) {
    if (weather.isGlobal && IsActive(world, entity)) return entity;
  }
  return {};
}

/// The last zone whose box holds the point, since that one lies over the others.
EntityID FindWeatherZoneAt(const World& world, const glm::vec3& point) {
  EntityID found;
  for (const auto [entity, weather] : world.GetEntitiesWith<WeatherComponent>().each()) {
    const auto* pose = world.TryGetComponent<Transform>(entity);
    const glm::vec3 away = glm::abs(pose != nullptr ? point - pose->position : point);
    if (!weather.isGlobal && IsActive(world, entity) && glm::all(glm::lessThanEqual(away, weather.extents)))
      found = entity;
  }
  return found;
}

}  // namespace

bool conditions::Weather::Test(const World& world, const Scope& scope) const {
  const auto* pose = world.TryGetComponent<Transform>(scope.subject);
  const EntityID zone = pose != nullptr ? FindWeatherZoneAt(world, pose->position) : EntityID{};
  const auto* weather = world.TryGetComponent<WeatherComponent>(zone ? zone : FindGlobalWeather(world));
  return type == (weather != nullptr ? weather->type : WeatherComponent::Type::Clear);
}

void actions::SetWeather::Run(ActionContext& context) const {
  detail::RequireRange(intensity, 0.0f, 1.0f, "intensity");
  if (transitionTime) detail::RequireRange(*transitionTime, 0.0f, detail::kLargest, "transitionTime");
  World& world = context.world;
  EntityID entity = context.scope.subject;
  if (!world.HasComponent<WeatherComponent>(entity)) entity = FindGlobalWeather(world);
  // Started already, so that it blends from the clear sky that there was.
  if (!entity) entity = world.Spawn(WeatherComponent{.isStarted = true});
  auto& weather = world.GetComponent<WeatherComponent>(entity);
  weather.type = type;
  weather.intensity = intensity;
  weather.transitionTime = transitionTime.value_or(weather.transitionTime);
}

void detail::gameplay::DescribeWeatherRules(Schema& schema) {
  AddCondition<conditions::Weather>(schema, "Weather")
      .Describe("The weather where the subject is, or else the global weather, is set to this type.")
      .Field("type", &conditions::Weather::type);
  AddAction<actions::SetWeather>(schema, "SetWeather")
      .Describe("Changes the subject's weather or, if it has none, the global weather.")
      .Field("type", &actions::SetWeather::type)
      .Field("intensity", &actions::SetWeather::intensity)
      .Range(0, 1)
      .Field("transitionTime", &actions::SetWeather::transitionTime)
      .Range(0, kLongest)
      .Describe("If null, it stays as it is.");
  AddTrigger<triggers::Lightning>(schema, "Lightning")
      .Describe("Lightning strikes in the subject's weather.");
}

}  // namespace tumbler
