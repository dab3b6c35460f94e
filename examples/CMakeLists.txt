# Registers a test that passes if the command prints something that matches `expected`.
function(tumbler_example_test name expected)
  if(TUMBLER_BUILD_TESTS)
    add_test(NAME examples.${name} COMMAND ${ARGN})
    set_tests_properties(examples.${name} PROPERTIES LABELS examples PASS_REGULAR_EXPRESSION "${expected}")
  endif()
endfunction()

add_executable(hello hello.cpp)
target_link_libraries(hello PRIVATE tumbler::ecs)
tumbler_warnings(hello)
tumbler_example_test(hello "^After 2 s the ball is at \\(6\\.0, 2\\.0\\)\n$" hello)

if(TARGET tumbler::physics)
  add_executable(own_loop own_loop.cpp)
  target_link_libraries(own_loop PRIVATE tumbler::physics_native)
  tumbler_warnings(own_loop)
  tumbler_example_test(own_loop "Shot: 8 bodies.* 0\\.5 m\nRewound: 7 bodies.* 5\\.[45] m\nIt fell the same way" own_loop)
endif()

if(TARGET tumbler::cli)
  tumbler_example_test(arena_fight "\"killer\": \"Hero\".*\"killer\": \"Runaway\""
                       tumbler_app run ${PROJECT_SOURCE_DIR}/tests/ai/scenes/skirmish.json --headless --ticks 60 --dump -)

  add_executable(own_shaders shaders/main.cpp)
  target_link_libraries(own_shaders PRIVATE tumbler::cli)
  tumbler_shaders(own_shaders FILES shaders/ripples.frag shaders/vignette.frag)
  tumbler_warnings(own_shaders)

  tumbler_example_test(own_shaders "^Simulated 1 tick" own_shaders run ${CMAKE_CURRENT_SOURCE_DIR}/shaders/scene.json
                       --headless --ticks 1 --size 160x90 --screenshot own_shaders.png)
  tumbler_example_test(split_screen "^Simulated 1 tick" tumbler_app run ${CMAKE_CURRENT_SOURCE_DIR}/arena/two_players.json
                       --headless --ticks 1 --size 160x90 --screenshot two_players.png)
  tumbler_example_test(island "^Simulated 1 tick[^\n]*\n$" tumbler_app run ${CMAKE_CURRENT_SOURCE_DIR}/island/storm.json
                       --headless --ticks 1 --size 160x90 --screenshot island.png)
  tumbler_example_test(platformer "^Simulated 1 tick[^\n]*\n$" tumbler_app run
                       ${CMAKE_CURRENT_SOURCE_DIR}/platformer/platformer.json --headless --ticks 1 --screenshot platformer.png)
  if(TUMBLER_BUILD_TESTS)
    tumbler_draws_in_software(examples.own_shaders examples.split_screen examples.island examples.platformer)
  endif()

  add_executable(traffic traffic/main.cpp)
  target_link_libraries(traffic PRIVATE tumbler::cli)
  tumbler_warnings(traffic)

  # In ten seconds four vehicles pass each booth.
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/traffic)
  tumbler_example_test(traffic "East toll, which has taken 8\n.*West toll, which has taken 20\n"
                       traffic run ${folder}/tolls.json --headless --ticks 600)
  # The clock has gone from 05:30 to 06:30.
  tumbler_example_test(traffic_scene "\"hour\": 6\\.5000"
                       tumbler_app run ${folder}/traffic.json --headless --ticks 600 --dump -)
endif()
