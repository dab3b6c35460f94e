tumbler_tests(appearance SOURCES effects_test.cpp flat_test.cpp landscape_test.cpp scene_test.cpp LINK tumbler::state)
