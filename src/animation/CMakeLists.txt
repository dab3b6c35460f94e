tumbler_module(animation
  SOURCES module.cpp
  USES ecs reflect state scene assets appearance physics)
