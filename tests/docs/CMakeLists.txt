find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(sources readme_test.cpp)
foreach(page 2d ai animation assets audio combat effects gameplay guide input landscapes localization mods networking
             physics rendering state ui)
  set(input ${PROJECT_SOURCE_DIR}/docs/${page}.md)
  add_custom_command(OUTPUT ${page}.cpp DEPENDS ${input} extract.py
                     COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/extract.py ${input} ${page}.cpp)
  list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/${page}.cpp)
endforeach()
tumbler_tests(docs SOURCES ${sources} LINK tumbler::game tumbler::audio tumbler::render ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)

if(TARGET tumbler_app)
  add_test(NAME Manual.TutorialMakesAGameThatCanBeLostAndWon
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/tutorial.py ${PROJECT_SOURCE_DIR}/docs/tutorial.md
                   $<TARGET_FILE:tumbler_app>)
  add_test(NAME Manual.ComponentReferenceIsCurrent
           COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/scripts/reference.py $<TARGET_FILE:tumbler_app> --check)
endif()
