tumbler_tests(appearance SOURCES landscape_test.cpp scene_test.cpp LINK tumbler::state)
