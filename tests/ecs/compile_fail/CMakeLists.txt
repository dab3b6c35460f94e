add_library(ecs_compile_fail_control OBJECT cases.cpp)
target_link_libraries(ecs_compile_fail_control PRIVATE tumbler::ecs)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cases.cpp)
file(STRINGS cases.cpp lines REGEX "^#.*says: ")
foreach(line IN LISTS lines)
  string(REGEX MATCH "defined\\(([A-Za-z]+)\\) +// says: (.*)" _ "${line}")
  add_test(NAME CompileError.${CMAKE_MATCH_1}
           COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DINCLUDE=${PROJECT_SOURCE_DIR}/include
                   -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/cases.cpp -DCASE=${CMAKE_MATCH_1} "-DWORDS=${CMAKE_MATCH_2}"
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
  set_tests_properties(CompileError.${CMAKE_MATCH_1} PROPERTIES LABELS compile-error)
endforeach()
