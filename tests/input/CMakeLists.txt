tumbler_tests(input SOURCES action_test.cpp record_test.cpp)
