if(NOT TARGET tumbler::cli)
  return()
endif()
tumbler_tests(gameplay DETERMINISM
  SOURCES arena_test.cpp bad_input_test.cpp fight_test.cpp game_test.cpp health_test.cpp item_test.cpp quest_test.cpp rule_test.cpp story_test.cpp
          vocabulary_test.cpp
  LINK tumbler::game)
add_subdirectory(combat)
