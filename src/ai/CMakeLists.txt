tumbler_module(ai
  SOURCES actions.cpp agent_animation.cpp ai_system.cpp avoidance.cpp baked_terrain.cpp bodies.cpp cover.cpp
          formation.cpp goals.cpp hull.cpp minds.cpp module.cpp nav_mesh.cpp nav_survey.cpp navigator.cpp route.cpp
          senses.cpp solid_shapes.cpp tactical_point.cpp thinker.cpp tile_baker.cpp tree_library.cpp
          update_system.cpp walkers.cpp
  USES ecs reflect state scene assets appearance physics animation gameplay
  PACKAGES RecastLibrary DetourLibrary
  PRIVATE RecastLibrary::RecastLibrary DetourLibrary::DetourLibrary)
