cmake_minimum_required(VERSION 3.25)
project(tumbler VERSION 0.1.0 DESCRIPTION "An entity component system with a game's systems built in"
        LANGUAGES CXX)

option(TUMBLER_BUILD_TESTS "Build the tests" OFF)
option(TUMBLER_BUILD_EXAMPLES "Build the examples" OFF)
option(TUMBLER_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(TUMBLER_FUZZ "With the tests, link the fuzzers; needs clang" OFF)
option(TUMBLER_REQUIRE_ALL "Fail, instead of leaving a module out, when its library is absent" OFF)
option(TUMBLER_WARNINGS_AS_ERRORS "Treat warnings in Tumbler's own source as errors" OFF)
option(TUMBLER_INSTALL "Generate install and package rules" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

include(GNUInstallDirs)
set(TUMBLER_PACKAGE_FOLDER ${CMAKE_INSTALL_LIBDIR}/cmake/tumbler)
include(cmake/modules.cmake)
include(cmake/shaders.cmake)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake/find)

# Inside another project, only the modules that it links are built.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT TUMBLER_INSTALL)
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# Lowest layer first: a module may use only those before it.
set(TUMBLER_ALL_MODULES ecs jobs reflect state input scene assets appearance physics animation gameplay ai
                        script net game audio ui render inspect cli)
foreach(module IN LISTS TUMBLER_ALL_MODULES)
  add_subdirectory(src/${module})
endforeach()

if(TARGET tumbler::cli)
  add_subdirectory(apps/tumbler)
endif()
if(TUMBLER_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(TUMBLER_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(TUMBLER_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(TUMBLER_INSTALL)
  include(cmake/install.cmake)
endif()
