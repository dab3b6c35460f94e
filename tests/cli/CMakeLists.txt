find_package(nlohmann_json REQUIRED)

add_executable(flawed_game flawed_game.cpp)
target_link_libraries(flawed_game PRIVATE tumbler::cli)
tumbler_warnings(flawed_game)

# So that it is compiled and linted with the rest.
add_library(starter_game OBJECT ${PROJECT_SOURCE_DIR}/src/cli/starter/main.cpp)
target_link_libraries(starter_game PRIVATE tumbler::cli)
tumbler_warnings(starter_game)

tumbler_tests(cli DETERMINISM
  SOURCES audio_test.cpp determinism_test.cpp main_test.cpp project_test.cpp run_test.cpp state_test.cpp
  LINK nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE TUMBLER_FLAWED_GAME="$<TARGET_FILE:flawed_game>")
add_dependencies(cli_tests flawed_game)
