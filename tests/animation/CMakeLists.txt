if(NOT TARGET tumbler::cli)
  return()
endif()
tumbler_tests(animation DETERMINISM
  SOURCES clip_test.cpp pose_test.cpp ragdoll_test.cpp
  LINK tumbler::game)
tumbler_uses_creature(animation_tests)
