#include <tumbler/scene.hpp>

#include "describe.hpp"

namespace tumbler {

void RegisterSceneModule(Schema& schema, World& world, SystemManager& systems) {
  detail::DescribeSceneTypes(schema, &schema);

  EnableHierarchy(world);
  if (world.TryGetResource<Random>() == nullptr) world.SetResource<Random>();

  systems.In(Phase::Update).AddSystem<TimeOfDaySystem>();
  systems.In(Phase::Update).AddSystem<WeatherSystem>();
  systems.In(Phase::Update).AddSystem<WindSystem>();
  systems.In(Phase::Update).AddSystem<TweenSystem>(schema);
  systems.In(Phase::Update).AddSystem<SplineFollowerSystem>();
  systems.In(Phase::Physics).AddSystem<HierarchySystem>();
  systems.In(Phase::Late).AddSystem<WorldOriginSystem>();
  systems.In(Phase::Late).AddSystem<AreaStreamingSystem>(schema);
  systems.In(Phase::Late).AddSystem<ProximityTriggerSystem>();
}

void DescribeSceneModule(Schema& schema) { detail::DescribeSceneTypes(schema, nullptr); }

}  // namespace tumbler
