#include <tumbler/gameplay.hpp>

#include "combat/module.hpp"
#include "describe.hpp"

namespace tumbler {

void DescribeGameplayModule(Schema& schema) {
  using namespace detail::gameplay;
  DescribeVocabulary(schema);
  DescribeHealth(schema);
  DescribeCombat(schema);
}

void RegisterGameplayModule(Schema& schema, World& /*world*/, SystemManager& systems) {
  DescribeGameplayModule(schema);
  detail::gameplay::AddCombatSystems(systems);
  const SystemManager::InPhase late = systems.In(Phase::Late);
  late.AddSystem<LifecycleSystem>();
  late.AddSystem<HealthAnimationSystem>();
}

}  // namespace tumbler
