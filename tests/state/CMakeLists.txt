tumbler_tests(state
  SOURCES
    ../ecs/invariants.cpp
    bad_file_test.cpp
    change_finder_test.cpp
    event_test.cpp
    fingerprint_test.cpp
    fixture.cpp
    freeze_test.cpp
    hash_test.cpp
    migration_test.cpp
    replay_test.cpp
    rollback_test.cpp
    save_system_test.cpp
    save_test.cpp
    snapshot_test.cpp
    write_watch_test.cpp
  LINK tumbler::jobs)
