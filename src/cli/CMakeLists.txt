tumbler_module(cli
  SOURCES
    check_command.cpp
    frame_loop.cpp
    game_interface.cpp
    main.cpp
    network_run.cpp
    open_file.cpp
    options.cpp
    output.cpp
    player_folder.cpp
    presentation.cpp
    process.cpp
    profile.cpp
    run_command.cpp
    run_outputs.cpp
    scene_watcher.cpp
    schema_command.cpp
    script_watcher.cpp
    sound_outputs.cpp
  USES net game audio render inspect
  PACKAGES CLI11 nlohmann_json
  HEADERS_OF CLI11::CLI11 nlohmann_json::nlohmann_json)

if(TARGET tumbler_cli)
  target_compile_definitions(tumbler_cli PRIVATE TUMBLER_VERSION="${PROJECT_VERSION}")
endif()
