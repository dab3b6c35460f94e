tumbler_tests(game SOURCES allocation_test.cpp game_test.cpp old_files_test.cpp rewind_test.cpp)
