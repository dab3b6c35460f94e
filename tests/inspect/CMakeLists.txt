if(NOT TARGET tumbler::cli)
  return()
endif()
find_package(HttpLibrary REQUIRED)
find_package(nlohmann_json REQUIRED)

tumbler_tests(inspect DETERMINISM SOURCES api_test.cpp browser_test.cpp
              LINK HttpLibrary::HttpLibrary nlohmann_json::nlohmann_json)
