tumbler_module(state
  SOURCES
    archive.cpp
    asset_paths.cpp
    bytes.cpp
    capture.cpp
    change_finder.cpp
    comparison.cpp
    coverage.cpp
    difference_list.cpp
    fingerprint.cpp
    freeze_system.cpp
    input_tape.cpp
    migrations.cpp
    replay.cpp
    replay_playing.cpp
    replay_recording.cpp
    restore.cpp
    rollback_check.cpp
    save_reader.cpp
    save_system.cpp
    save_writer.cpp
    saved_layout.cpp
    saved_value.cpp
    simulation_state.cpp
    snapshot.cpp
    state_hash.cpp
    value_array.cpp
    value_codec.cpp
    value_comparison.cpp
    value_conversion.cpp
    value_decoder.cpp
    value_plan.cpp
    write_marks.cpp
    write_watch.cpp
  USES ecs reflect
  PACKAGES Zstd XxHash
  PRIVATE Zstd::Zstd XxHash::XxHash)
