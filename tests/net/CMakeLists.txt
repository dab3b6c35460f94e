if(NOT TARGET tumbler::cli)
  return()
endif()
find_package(ENetLibrary REQUIRED)

add_executable(walking_player walking_player.cpp)
target_link_libraries(walking_player PRIVATE tumbler::cli)
tumbler_warnings(walking_player)

tumbler_tests(net DETERMINISM
  SOURCES arena_test.cpp authority_test.cpp fixture.cpp guard_test.cpp joining_test.cpp process_test.cpp rollback_test.cpp
          shim.cpp
  LINK tumbler::game ENetLibrary::ENetLibrary)
add_dependencies(net_tests walking_player)
target_compile_definitions(net_tests PRIVATE TUMBLER_WALKER="$<TARGET_FILE:walking_player>")
