tumbler_module(appearance
  SOURCES describe.cpp module.cpp
  USES ecs reflect scene assets)
