find_package(nlohmann_json REQUIRED)

tumbler_tests(cli SOURCES main_test.cpp run_test.cpp LINK nlohmann_json::nlohmann_json)
