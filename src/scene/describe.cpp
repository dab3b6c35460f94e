#include "describe.hpp"

#include <tumbler/scene.hpp>

#include "family.hpp"
#include "tween_field.hpp"

namespace tumbler::detail {
namespace {

void DescribeLabels(Schema& schema) {
  schema.AddComponent<TagComponent>("TagComponent").Field("tag", &TagComponent::tag);
  schema.AddComponent<ActiveComponent>("ActiveComponent")
      .Describe("Parks the entity while isActive is false.")
      .Field("isActive", &ActiveComponent::isActive);
  schema.AddComponent<FocusComponent>("FocusComponent")
      .Describe("Areas load around this entity, and the world's origin stays near it.");
}

/// Beside `parent`, a scene's Transform is relative to the parent.
void AttachStaged(StagedEntity& child, const StagedEntity& parent) {
  const Transform local = child.GetOrAdd<Transform>();
  const auto* parentPose = parent.TryGet<Transform>();
  child.Set(parentPose != nullptr ? Compose(*parentPose, local) : local);
  child.Set(Parent{parent.GetID(), local});
}

EntityID GetStagedParent(const StagedEntity& child) {
  const auto* parent = child.TryGet<Parent>();
  return parent != nullptr ? parent->entity : EntityID{};
}

void DescribeHierarchy(Schema& schema) {
  schema.AddComponent<Transform>("Transform")
      .Describe("A pose in world space; beside \"parent\", or in \"children\", relative to the parent.")
      .Field("position", &Transform::position)
      .Field("rotation", &Transform::rotation)
      .Describe("Degrees: roll about Z, then pitch about X, then yaw about Y.")
      .Field("scale", &Transform::scale);
  schema.AddComponent<Parent>("Parent")
      .Field("entity", &Parent::entity)
      .Field("local", &Parent::local)
      .Field("link", &Parent::link)
      .Describe("Written by dumps. Leave it out.");
  schema.AddStruct<Parent::Link>("ParentLink")
      .Field("entity", &Parent::Link::entity)
      .Field("index", &Parent::Link::index)
      .Field("pose", &Parent::Link::pose);
  schema.AddComponent<Children>("Children")
      .Describe("Written by dumps. Leave it out.")
      .Field("entities", &Children::entities);
  schema.MarkTransient<HierarchyEnabled>();
  schema.MarkTransient<FreeChildRule>();
  schema.SetHierarchy({AttachStaged, GetStagedParent});
}

void DescribeSplines(Schema& schema) {
  using Type = SplineComponent::Type;
  schema.AddEnum<Type>(
      "SplineType",
      {{"Linear", Type::Linear}, {"CatmullRom", Type::CatmullRom}, {"CubicBezier", Type::CubicBezier}});
  schema.AddComponent<SplineComponent>("SplineComponent")
      .Field("points", &SplineComponent::points)
      .Describe("Relative to the entity's Transform, if it has one.")
      .Field("type", &SplineComponent::type)
      .Field("closed", &SplineComponent::closed);

  using Follower = SplineFollowerComponent;
  schema.AddComponent<Follower>("SplineFollowerComponent")
      .Field("splineEntity", &Follower::splineEntity)
      .Field("speed", &Follower::speed)
      .Describe("Metres a second along the curve.")
      .Field("loopMode", &Follower::loopMode)
      .Field("orientToPath", &Follower::orientToPath)
      .Field("distance", &Follower::distance)
      .Describe("Metres along the curve from its first point.")
      .Field("reversed", &Follower::reversed)
      .Field("remainder", &Follower::remainder);
}

void DescribeTweens(Schema& schema, const Schema* targets) {
  schema.AddEnum<Ease>("Ease")
      .Value("Linear", Ease::Linear)
      .Value("QuadIn", Ease::QuadIn)
      .Value("QuadOut", Ease::QuadOut)
      .Value("QuadInOut", Ease::QuadInOut)
      .Value("CubicIn", Ease::CubicIn)
      .Value("CubicOut", Ease::CubicOut)
      .Value("CubicInOut", Ease::CubicInOut)
      .Value("ElasticIn", Ease::ElasticIn)
      .Value("ElasticOut", Ease::ElasticOut)
      .Value("ElasticInOut", Ease::ElasticInOut)
      .Value("BounceIn", Ease::BounceIn)
      .Value("BounceOut", Ease::BounceOut)
      .Value("BounceInOut", Ease::BounceInOut);
  auto step = schema.AddStruct<Tween>("Tween");
  step.Field("target", &Tween::target)
      .Describe("Null for the entity that has the tween.")
      .Field("component", &Tween::component)
      .Field("field", &Tween::field)
      .Describe("Such as \"position\" or \"rotation.y\".")
      .Field("from", &Tween::from)
      .Describe("Empty to start from the field's value.")
      .Field("to", &Tween::to)
      .Field("duration", &Tween::duration)
      .AtLeast(0)
      .Field("delay", &Tween::delay)
      .AtLeast(0)
      .Field("ease", &Tween::ease)
      .Field("together", &Tween::together)
      .Describe("Begins with the step before it.");
  if (targets != nullptr) {
    step.Validate([targets](const Tween& tween) {
      TweenField field;
      return ResolveTweenField(*targets, tween, field);
    });
  }
  schema.AddComponent<TweenComponent>("TweenComponent")
      .Field("steps", &TweenComponent::steps)
      .Field("rate", &TweenComponent::rate)
      .AtLeast(0)
      .Field("loopMode", &TweenComponent::loopMode)
      .Field("paused", &TweenComponent::paused)
      .Field("onEndEvent", &TweenComponent::onEndEvent)
      .Field("elapsed", &TweenComponent::elapsed)
      .AtLeast(0)
      .Field("finished", &TweenComponent::finished);
  schema.AddEvent<TweenEnded>("TweenEnded")
      .Field("entity", &TweenEnded::entity)
      .Field("name", &TweenEnded::name)
      .Field("cancelled", &TweenEnded::cancelled);
}

void DescribeTriggers(Schema& schema) {
  using Trigger = TriggerVolumeComponent;
  schema.AddEnum<Trigger::Shape>("TriggerShape",
                                 {{"Sphere", Trigger::Shape::Sphere}, {"AABB", Trigger::Shape::AABB}});
  schema.AddComponent<Trigger>("TriggerVolumeComponent")
      .Field("shape", &Trigger::shape)
      .Field("radius", &Trigger::radius)
      .AtLeast(0)
      .Field("extents", &Trigger::extents)
      .AtLeast(0)
      .Describe("Half-sizes of an AABB.")
      .Field("onEnterEvent", &Trigger::onEnterEvent)
      .Field("onExitEvent", &Trigger::onExitEvent)
      .Field("oneShot", &Trigger::oneShot)
      .Field("targetTag", &Trigger::targetTag)
      .Describe("If not empty, only entities with this tag are noticed.")
      .Field("spent", &Trigger::spent)
      .Field("inside", &Trigger::inside);

  using Type = TriggerEvent::Type;
  schema.AddEnum<Type>("TriggerEventType", {{"Enter", Type::Enter}, {"Exit", Type::Exit}});
  schema.AddEvent<TriggerEvent>("TriggerEvent")
      .Field("type", &TriggerEvent::type)
      .Field("trigger", &TriggerEvent::trigger)
      .Field("entity", &TriggerEvent::entity)
      .Field("name", &TriggerEvent::name);
}

std::string CheckBounds(const Bounds& bounds) {
  return glm::any(glm::greaterThan(bounds.min, bounds.max)) ? "min must not be above max on any axis" : "";
}

std::string CheckArea(const AreaBoundaryComponent& area) {
  return area.unloadRadius < area.loadRadius ? "unloadRadius must be at least loadRadius" : "";
}

void DescribeAreas(Schema& schema) {
  using Area = AreaBoundaryComponent;
  schema.AddStruct<Bounds>("Bounds")
      .Field("min", &Bounds::min)
      .Field("max", &Bounds::max)
      .Validate(CheckBounds);
  schema.AddComponent<Area>("AreaBoundaryComponent")
      .Field("scenePath", &Area::scenePath)
      .Asset("scene")
      .Field("bounds", &Area::bounds)
      .Field("loadRadius", &Area::loadRadius)
      .AtLeast(0)
      .Field("unloadRadius", &Area::unloadRadius)
      .AtLeast(0)
      .Field("priority", &Area::priority)
      .Field("alwaysLoaded", &Area::alwaysLoaded)
      .Field("loaded", &Area::loaded)
      .Validate(CheckArea);
  schema.AddComponent<AreaMemberComponent>("AreaMemberComponent").Field("area", &AreaMemberComponent::area);
  schema.AddResource<AreaStreaming>("AreaStreaming")
      .Field("maxLoadsPerTick", &AreaStreaming::maxLoadsPerTick)
      .AtLeast(1);

  using Type = AreaEvent::Type;
  schema.AddEnum<Type>("AreaEventType", {{"Loaded", Type::Loaded}, {"Unloaded", Type::Unloaded}});
  schema.AddEvent<AreaEvent>("AreaEvent").Field("type", &AreaEvent::type).Field("area", &AreaEvent::area);
}

void DescribeWind(Schema& schema) {
  using Zone = WindZoneComponent;
  schema.AddEnum<Zone::Type>(
      "WindType", {{"Directional", Zone::Type::Directional}, {"Spherical", Zone::Type::Spherical}});
  schema.AddComponent<Zone>("WindZoneComponent")
      .Field("type", &Zone::type)
      .Field("direction", &Zone::direction)
      .Field("mainStrength", &Zone::mainStrength)
      .Range(-1000, 1000)
      .Describe("Metres a second.")
      .Field("turbulence", &Zone::turbulence)
      .Range(0, 10)
      .Field("pulseFrequency", &Zone::pulseFrequency)
      .Range(0, 100)
      .Describe("Gusts a second.")
      .Field("radius", &Zone::radius)
      .Above(0)
      .Field("affectsParticles", &Zone::affectsParticles)
      .Field("affectsPlants", &Zone::affectsPlants)
      .Field("affectsCloth", &Zone::affectsCloth)
      .Field("time", &Zone::time);
}

void DescribeWeather(Schema& schema) {
  using Weather = WeatherComponent;
  schema.AddEnum<Weather::Type>("WeatherType")
      .Value("Clear", Weather::Type::Clear)
      .Value("Cloudy", Weather::Type::Cloudy)
      .Value("Rain", Weather::Type::Rain)
      .Value("Snow", Weather::Type::Snow)
      .Value("Fog", Weather::Type::Fog)
      .Value("Storm", Weather::Type::Storm);
  schema.AddStruct<WeatherState>("WeatherState")
      .Describe("Written by dumps. Leave it out.")
      .Field("wind", &WeatherState::wind)
      .Field("rain", &WeatherState::rain)
      .Field("snow", &WeatherState::snow)
      .Field("cloudCover", &WeatherState::cloudCover)
      .Field("fogDensity", &WeatherState::fogDensity)
      .Field("light", &WeatherState::light)
      .Field("lightning", &WeatherState::lightning)
      .Field("flash", &WeatherState::flash);
  schema.AddComponent<Weather>("WeatherComponent")
      .Field("type", &Weather::type)
      .Field("intensity", &Weather::intensity)
      .Range(0, 1)
      .Field("wind", &Weather::wind)
      .Range(0, 1000)
      .Describe("Metres a second, in place of the type's own.")
      .Field("windDirection", &Weather::windDirection)
      .Field("transitionTime", &Weather::transitionTime)
      .AtLeast(0)
      .Field("isGlobal", &Weather::isGlobal)
      .Field("extents", &Weather::extents)
      .AtLeast(0)
      .Describe("Half-sizes of a zone.")
      .Field("blendDistance", &Weather::blendDistance)
      .AtLeast(0)
      .Describe("Metres outside a zone over which it gives way.")
      .Field("isStarted", &Weather::isStarted)
      .Field("from", &Weather::from)
      .Field("to", &Weather::to)
      .Field("current", &Weather::current)
      .Field("elapsed", &Weather::elapsed)
      .AtLeast(0)
      .Field("time", &Weather::time);
  schema.AddEvent<LightningStruck>("LightningStruck").Field("weather", &LightningStruck::weather);
}

void DescribeResources(Schema& schema) {
  schema.AddResource<Random>("Random").Field("seed", &Random::seed).Field("draws", &Random::draws);
  schema.AddResource<TimeOfDay>("TimeOfDay")
      .Field("hour", &TimeOfDay::hour)
      .Range(0, 24)
      .Field("timeScale", &TimeOfDay::timeScale)
      .Describe("Seconds on the clock to a second of the game.")
      .Field("paused", &TimeOfDay::paused)
      .Field("dayCount", &TimeOfDay::dayCount)
      .Field("latitude", &TimeOfDay::latitude)
      .Range(-90, 90);
  schema.AddResource<SunState>("SunState")
      .Field("direction", &SunState::direction)
      .Field("color", &SunState::color)
      .Field("intensity", &SunState::intensity)
      .Field("ambientColor", &SunState::ambientColor);
  schema.AddResource<WorldOrigin>("WorldOrigin")
      .Field("threshold", &WorldOrigin::threshold)
      .Above(0)
      .Field("totalOffset", &WorldOrigin::totalOffset);
  schema.AddEvent<OriginShifted>("OriginShifted").Field("offset", &OriginShifted::offset);
}

}  // namespace

void DescribeSceneTypes(Schema& schema, const Schema* tweenTargets) {
  schema.AddEnum<LoopMode>(
      "LoopMode", {{"Once", LoopMode::Once}, {"Loop", LoopMode::Loop}, {"PingPong", LoopMode::PingPong}});
  DescribeLabels(schema);
  DescribeHierarchy(schema);
  DescribeSplines(schema);
  DescribeTweens(schema, tweenTargets);
  DescribeTriggers(schema);
  DescribeAreas(schema);
  DescribeWind(schema);
  DescribeWeather(schema);
  DescribeResources(schema);
}

std::shared_ptr<const Schema> MakeSceneSchema() {
  auto schema = std::make_shared<Schema>();
  DescribeSceneTypes(*schema, schema.get());
  return schema;
}

}  // namespace tumbler::detail
