tumbler_tests(gameplay SOURCES health_test.cpp)
add_subdirectory(combat)
