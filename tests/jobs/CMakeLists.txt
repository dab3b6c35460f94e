tumbler_tests(jobs SOURCES job_system_test.cpp parallel_system_test.cpp)
