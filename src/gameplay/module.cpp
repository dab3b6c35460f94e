#include <tumbler/gameplay.hpp>
#include <tumbler/gameplay/button_signals.hpp>

#include "combat/module.hpp"
#include "describe.hpp"

namespace tumbler {

void DescribeGameplayModule(Schema& schema) {
  using namespace detail::gameplay;
  DescribeVocabulary(schema);
  DescribeConditions(schema);
  DescribeFlowActions(schema);
  DescribeWorldActions(schema);
  DescribeWeatherRules(schema);
  DescribeHealth(schema);
  DescribePlayers(schema);
  DescribeRules(schema);
  DescribeInventory(schema);
  DescribeLoot(schema);
  DescribeCrafting(schema);
  DescribeQuests(schema);
  DescribeAchievements(schema);
  DescribeInteraction(schema);
  DescribeDialogue(schema);
  DescribeCinematics(schema);
  DescribeCombat(schema);
}

void RegisterGameplayModule(Schema& schema, World& /*world*/, SystemManager& systems) {
  DescribeGameplayModule(schema);
  systems.In(Phase::Input).AddSystem<PlayerSystem>();
  systems.In(Phase::Input).AddSystem<ButtonSignalSystem>();
  detail::gameplay::AddCombatSystems(systems);
  const SystemManager::InPhase late = systems.In(Phase::Late);
  late.AddSystem<HealthAnimationSystem>();
  late.AddSystem<InteractionSystem>();
  late.AddSystem<DialogueSystem>();
  late.AddSystem<CinematicSystem>();
  late.AddSystem<CraftingSystem>();
  late.AddSystem<QuestSystem>();
  late.AddSystem<EventResponseSystem>();
  late.AddSystem<DynamicResponseSystem>();
}

}  // namespace tumbler
