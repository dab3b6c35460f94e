tumbler_tests(ui SOURCES font_test.cpp)
