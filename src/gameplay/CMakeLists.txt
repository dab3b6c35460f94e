tumbler_module(gameplay
  SOURCES health.cpp health_animation.cpp module.cpp
  USES ecs reflect animation)
