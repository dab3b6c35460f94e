tumbler_module(appearance
  SOURCES describe.cpp module.cpp sound.cpp
  USES ecs reflect scene assets)
