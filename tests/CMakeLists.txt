find_package(GTest REQUIRED)
include(GoogleTest)

# tumbler_tests(<module> [DETERMINISM] [AS_ONE [LAUNCHER word...]] SOURCES file... [LINK target...] [ENVIRONMENT name=value])
#
# One binary a module, <module>_tests, whose tests carry the module's name as their CTest label.
# DETERMINISM lets it use support/determinism.hpp, which runs the command line. With AS_ONE, CTest runs all its
# tests in one process, which LAUNCHER starts.
function(tumbler_tests module)
  cmake_parse_arguments(PARSE_ARGV 1 arg "DETERMINISM;AS_ONE" "ENVIRONMENT" "SOURCES;LINK;LAUNCHER")
  set(target ${module}_tests)
  add_executable(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE $<TARGET_NAME_IF_EXISTS:tumbler::${module}> GTest::gmock GTest::gtest_main ${arg_LINK})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${target} PRIVATE TUMBLER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  tumbler_warnings(${target})
  # Most of a test file's time goes on the headers, and on optimising code that runs once. The core is all headers,
  # so its tests are left at the level that users compile it at.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
  if(NOT module MATCHES "^(ecs|jobs)$" AND NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  if(arg_DETERMINISM)
    target_compile_definitions(${target} PRIVATE TUMBLER_PROGRAM="$<TARGET_FILE:tumbler_app>")
    add_dependencies(${target} tumbler_app)
  endif()
  set(properties LABELS ${module} TIMEOUT 600)
  if(arg_ENVIRONMENT)
    list(APPEND properties ENVIRONMENT "${arg_ENVIRONMENT}")
  endif()
  if(arg_AS_ONE)
    add_test(NAME ${module} COMMAND ${arg_LAUNCHER} $<TARGET_FILE:${target}> --gtest_brief=1)
    set_tests_properties(${module} PROPERTIES ${properties})
  else()
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES ${properties})
  endif()
endfunction()

# Has tests draw with Mesa's software driver, and fail on any message of the validation layers. The driver's own
# leaks are not ours to find.
function(tumbler_draws_in_software)
  file(GLOB drivers /usr/share/vulkan/icd.d/lvp_icd*.json)
  list(JOIN drivers ":" drivers)
  set_property(TEST ${ARGN} APPEND PROPERTY ENVIRONMENT VK_ICD_FILENAMES=${drivers}
               VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation ASAN_OPTIONS=detect_leaks=0)
  set_property(TEST ${ARGN} APPEND PROPERTY FAIL_REGULAR_EXPRESSION "Validation (Error|Warning|Performance)")
endfunction()

# Gives a test program TUMBLER_CREATURE: the path of assimp's 37-joint character, as glTF.
function(tumbler_uses_creature target)
  add_dependencies(${target} tumbler_creature)
  target_compile_definitions(${target} PRIVATE TUMBLER_CREATURE="${PROJECT_BINARY_DIR}/tests/creature.glb")
endfunction()
find_program(ASSIMP_EXECUTABLE assimp REQUIRED)
find_file(ASSIMP_CREATURE Testwuson.X PATH_SUFFIXES share/assimp/models/X REQUIRED)
add_custom_command(OUTPUT creature.glb DEPENDS ${ASSIMP_CREATURE}
                   COMMAND ${ASSIMP_EXECUTABLE} export ${ASSIMP_CREATURE} creature.glb -fglb2 > creature.log)
add_custom_target(tumbler_creature DEPENDS creature.glb)

foreach(module IN LISTS TUMBLER_ALL_MODULES)
  if(TARGET tumbler::${module})
    add_subdirectory(${module})
  endif()
endforeach()
if(TARGET tumbler::game)
  add_subdirectory(docs)
  add_subdirectory(fuzz)
endif()
