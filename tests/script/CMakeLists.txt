if(NOT TARGET tumbler::cli)
  return()
endif()
tumbler_tests(script DETERMINISM SOURCES api_test.cpp sandbox_test.cpp state_test.cpp LINK tumbler::game)
