find_package(GTest REQUIRED)
include(GoogleTest)

# tumbler_tests(<module> SOURCES file... [LINK target...])
#
# One binary a module, <module>_tests, whose tests carry the module's name as their CTest label.
function(tumbler_tests module)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  set(target ${module}_tests)
  add_executable(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE tumbler::${module} GTest::gmock GTest::gtest_main ${arg_LINK})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${target} PRIVATE TUMBLER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  tumbler_warnings(${target})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${module} TIMEOUT 600)
endfunction()

foreach(module IN LISTS TUMBLER_ALL_MODULES)
  if(TARGET tumbler::${module} AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${module}/CMakeLists.txt)
    add_subdirectory(${module})
  endif()
endforeach()
