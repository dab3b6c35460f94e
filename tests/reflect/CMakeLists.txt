find_package(nlohmann_json REQUIRED)

tumbler_tests(reflect
  SOURCES
    dump_test.cpp
    file_test.cpp
    fixture.cpp
    include_test.cpp
    json_schema_test.cpp
    limits_test.cpp
    one_of_test.cpp
    prefab_test.cpp
    reference_test.cpp
    schema_test.cpp
    syntax_test.cpp
    value_test.cpp
  LINK nlohmann_json::nlohmann_json)
