tumbler_tests(appearance SOURCES scene_test.cpp LINK tumbler::state)
