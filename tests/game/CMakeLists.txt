tumbler_tests(game SOURCES allocation_test.cpp game_test.cpp)
