tumbler_module(ai
  SOURCES module.cpp
  USES ecs reflect state scene assets physics animation gameplay)
