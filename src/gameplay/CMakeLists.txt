tumbler_module(gameplay
  SOURCES action_runner.cpp errors.cpp health.cpp health_animation.cpp module.cpp vocabulary.cpp
  USES ecs reflect state input scene assets appearance physics animation)
if(TARGET tumbler_gameplay)
  add_subdirectory(combat)
endif()
