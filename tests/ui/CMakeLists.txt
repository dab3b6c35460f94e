tumbler_tests(ui SOURCES font_test.cpp localization_test.cpp shaping_test.cpp)

add_subdirectory(widgets)
