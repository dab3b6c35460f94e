# The files of a new project become strings.
set(starter_names scene script source project settings)
set(starter_files game.json player.as main.cpp project.cmake settings.json)
foreach(name file IN ZIP_LISTS starter_names starter_files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS starter/${file})
  file(READ starter/${file} ${name})
endforeach()
configure_file(starter_files.hpp.in starter_files.hpp @ONLY)

tumbler_module(cli
  SOURCES
    check_command.cpp
    draft_folder.cpp
    frame_loop.cpp
    game_files.cpp
    game_interface.cpp
    main.cpp
    network_run.cpp
    new_command.cpp
    open_file.cpp
    options.cpp
    output.cpp
    pack_command.cpp
    player_folder.cpp
    presentation.cpp
    process.cpp
    profile.cpp
    run_command.cpp
    run_outputs.cpp
    scene_check.cpp
    scene_watcher.cpp
    schema_command.cpp
    script_watcher.cpp
    sound_outputs.cpp
  USES net game audio ui render inspect
  PACKAGES CLI11 nlohmann_json
  HEADERS_OF CLI11::CLI11 nlohmann_json::nlohmann_json)

if(TARGET tumbler_cli)
  target_compile_definitions(tumbler_cli PRIVATE TUMBLER_VERSION="${PROJECT_VERSION}"
                             TUMBLER_PACKAGE_FOLDER="${TUMBLER_PACKAGE_FOLDER}")
  target_include_directories(tumbler_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endif()
