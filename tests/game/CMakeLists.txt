tumbler_tests(game SOURCES allocation_test.cpp game_test.cpp old_files_test.cpp rewind_test.cpp)
tumbler_tests(rewind_key SOURCES rewind_key_test.cpp LINK tumbler::game)
