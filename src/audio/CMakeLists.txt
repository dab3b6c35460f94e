tumbler_module(audio
  SOURCES module.cpp
  USES ecs reflect scene assets appearance)
