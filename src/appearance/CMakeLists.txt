tumbler_module(appearance
  SOURCES decal.cpp describe.cpp describe_effects.cpp effect_clock.cpp fog.cpp foliage.cpp module.cpp
          particle_emitter.cpp particle_motion.cpp particle_system.cpp post_process.cpp sound.cpp terrain.cpp trail.cpp water.cpp
  USES ecs reflect input scene assets)

if(TARGET tumbler_appearance)
  add_subdirectory(flat)
  add_subdirectory(widgets)
endif()
