find_package(Threads REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

add_library(ecs_test_plugin SHARED plugin.cpp)
target_link_libraries(ecs_test_plugin PRIVATE tumbler::ecs)
set_target_properties(ecs_test_plugin PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
tumbler_warnings(ecs_test_plugin)

tumbler_tests(ecs
  SOURCES commands_test.cpp component_test.cpp entity_test.cpp event_test.cpp invariants.cpp memory_test.cpp
          model_test.cpp observer_test.cpp other_file.cpp system_test.cpp type_identity_test.cpp
          typed_world_test.cpp view_test.cpp
  LINK ecs_test_plugin Threads::Threads ${RAPIDCHECK_LIBRARY}
  ENVIRONMENT "RC_PARAMS=seed=1 max_success=200")
# It shows that types of one name in different files are told apart.
set_source_files_properties(other_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT MSVC)
  add_executable(ecs_no_exceptions no_exceptions.cpp)
  target_link_libraries(ecs_no_exceptions PRIVATE tumbler::ecs)
  target_compile_options(ecs_no_exceptions PRIVATE -fno-exceptions -fno-rtti)
  tumbler_warnings(ecs_no_exceptions)
  add_test(NAME NoExceptions.MisusePrintsTheErrorAndAborts COMMAND ecs_no_exceptions)
  set_tests_properties(NoExceptions.MisusePrintsTheErrorAndAborts PROPERTIES LABELS ecs
    PASS_REGULAR_EXPRESSION "^counted 4, with 4 entities\ntumbler: GetComponent<Life>: entity 0v1 is not alive\n$")

  add_subdirectory(compile_fail)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(debugger)
endif()
