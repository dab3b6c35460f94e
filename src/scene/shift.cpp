#include "shift.hpp"

#include <type_traits>

#include <tumbler/scene/area.hpp>
#include <tumbler/scene/hierarchy.hpp>
#include <tumbler/scene/spline.hpp>
#include <tumbler/scene/trigger.hpp>
#include <tumbler/scene/tween.hpp>
#include <tumbler/scene/weather.hpp>
#include <tumbler/scene/wind.hpp>

#include "tween_field.hpp"

namespace tumbler::detail {
namespace {

/// Knows where each component keeps world positions.
struct Shifter {
  World& world;
  glm::dvec3 offset;

  void Move(glm::vec3& position) const { position = glm::dvec3(position) - offset; }

  // A trigger or zone with no Transform is at the origin, and needs one to be left behind there.
  void operator()(EntityID entity, TriggerVolumeComponent& /*trigger*/) const {
    if (!world.HasComponent<Transform>(entity)) world.AddComponent<Transform>(entity);
  }

  void operator()(EntityID entity, WeatherComponent& weather) const {
    if (!weather.isGlobal && !world.HasComponent<Transform>(entity)) world.AddComponent<Transform>(entity);
  }

  void operator()(EntityID entity, WindZoneComponent& /*zone*/) const {
    if (!world.HasComponent<Transform>(entity)) world.AddComponent<Transform>(entity);
  }

  void operator()(EntityID /*entity*/, Transform& pose) const { Move(pose.position); }

  // Moved by the same sum as the Transform, so that the hierarchy does not take the shift for a write.
  void operator()(EntityID /*entity*/, Parent& parent) const { Move(parent.link.pose.position); }

  void operator()(EntityID entity, SplineComponent& spline) const {
    if (world.HasComponent<Transform>(entity)) return;
    for (glm::vec3& point : spline.points) Move(point);
  }

  void operator()(EntityID entity, AreaBoundaryComponent& area) const {
    if (world.HasComponent<Transform>(entity)) return;
    Move(area.bounds.min);
    Move(area.bounds.max);
  }

  void operator()(EntityID /*entity*/, TweenComponent& tween) const {
    for (Tween& step : tween.steps) {
      const auto [name, rest] = SplitPath(step.field);
      if (step.component != "Transform" || name != "position") continue;
      const std::size_t firstAxis = rest.empty() ? 0 : FindElementIndex(rest);
      for (std::vector<float>* values : {&step.from, &step.to}) {
        for (std::size_t i = 0; i < values->size() && firstAxis + i < 3; ++i) {
          (*values)[i] = static_cast<float>((*values)[i] - offset[static_cast<int>(firstAxis + i)]);
        }
      }
    }
  }
};

template <class Visitor>
void ForEachShiftedType(Visitor visit) {
  visit(std::type_identity<TriggerVolumeComponent>());  // These three first, as they may add a Transform.
  visit(std::type_identity<WeatherComponent>());
  visit(std::type_identity<WindZoneComponent>());
  visit(std::type_identity<Transform>());
  visit(std::type_identity<Parent>());
  visit(std::type_identity<SplineComponent>());
  visit(std::type_identity<AreaBoundaryComponent>());
  visit(std::type_identity<TweenComponent>());
}

}  // namespace

void ShiftEntities(World& world, std::span<const EntityID> entities, const glm::dvec3& offset) {
  const Shifter shift{world, offset};
  ForEachShiftedType([&]<class T>(std::type_identity<T>) {
    for (const EntityID entity : entities) {
      if (T* component = world.TryGetComponent<T>(entity)) shift(entity, *component);
    }
  });
}

void ShiftWorld(World& world, const glm::dvec3& offset) {
  const Shifter shift{world, offset};
  ForEachShiftedType([&]<class T>(std::type_identity<T>) {
    world.GetEntitiesWith<T>().each([&](EntityID entity, T& component) { shift(entity, component); });
  });
}

}  // namespace tumbler::detail
