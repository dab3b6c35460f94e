tumbler_module(physics
  SOURCES blueprint.cpp body_freezing.cpp body_sync.cpp body_table.cpp body_writer.cpp bounds_grid.cpp
          characters.cpp cloth.cpp cloth_contacts.cpp collision_system.cpp engine.cpp euler_angles.cpp
          fast_bodies.cpp forces.cpp hooks.cpp joints.cpp links.cpp module.cpp pair_finder.cpp
          physics_system.cpp polygon.cpp queries.cpp shapes.cpp simulation.cpp space.cpp spring_arms.cpp
          swell.cpp terrain.cpp tiles.cpp touches.cpp update_system.cpp vehicles.cpp
  USES ecs reflect state scene assets appearance
  PACKAGES JoltLibrary
  PRIVATE JoltLibrary::JoltLibrary
  NATIVE JoltLibrary::JoltLibrary)

if(TARGET tumbler_physics)
  set_source_files_properties(hooks.cpp pair_finder.cpp PROPERTIES COMPILE_OPTIONS
                              $<IF:$<CXX_COMPILER_ID:MSVC>,/GR-,-fno-rtti>)
  # Or GCC would not vectorise its square root and its choices.
  set_source_files_properties(euler_angles.cpp PROPERTIES COMPILE_OPTIONS
                              "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-math-errno;-fno-trapping-math>")
endif()
