tumbler_module(gameplay
  SOURCES health.cpp module.cpp
  USES ecs reflect state scene physics animation)
