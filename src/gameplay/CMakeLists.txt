tumbler_module(gameplay
  SOURCES module.cpp
  USES ecs reflect state scene physics animation)
