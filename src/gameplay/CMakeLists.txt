tumbler_module(gameplay
  SOURCES achievement.cpp action_runner.cpp bag.cpp button_signals.cpp cinematic.cpp conditions.cpp crafting.cpp cycles.cpp
          describe_dialogue.cpp describe_quests.cpp describe_rules.cpp dialogue.cpp dynamic_response_system.cpp
          errors.cpp event_response_system.cpp flow_actions.cpp health.cpp health_animation.cpp interaction.cpp
          inventory.cpp loot.cpp module.cpp player.cpp quest.cpp rule_index.cpp signal_loops.cpp vocabulary.cpp
          weather_rules.cpp world_actions.cpp
  USES ecs reflect state input scene assets appearance physics animation)
if(TARGET tumbler_gameplay)
  add_subdirectory(combat)
endif()
