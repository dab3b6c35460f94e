tumbler_module(appearance
  SOURCES module.cpp
  USES ecs reflect scene assets)
