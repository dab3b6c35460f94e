if(NOT TARGET tumbler::cli)
  return()
endif()
tumbler_tests(physics DETERMINISM
  SOURCES body_test.cpp character_test.cpp error_test.cpp field_test.cpp joint_test.cpp landscape_test.cpp
          many_rays_test.cpp medium_test.cpp planar_test.cpp query_test.cpp rewind_test.cpp tile_test.cpp
          vehicle_test.cpp
  LINK tumbler::game)

# Apart, since it is compiled with Jolt's options.
tumbler_tests(physics_native SOURCES many_bodies_test.cpp LINK tumbler::game)
