if(NOT TARGET tumbler::cli)
  return()
endif()
tumbler_tests(ai DETERMINISM
  SOURCES agent_test.cpp arena_test.cpp drawing_test.cpp movement_test.cpp navigation_test.cpp rewind_test.cpp
          tactics_test.cpp terrain_test.cpp tree_test.cpp
  LINK tumbler::game tumbler::render)
