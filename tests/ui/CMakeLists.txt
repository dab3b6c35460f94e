tumbler_tests(ui SOURCES font_test.cpp)

add_subdirectory(widgets)
