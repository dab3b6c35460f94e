find_path(ENTT_INCLUDE_DIR entt/entity/registry.hpp REQUIRED)
find_package(XxHash REQUIRED)
find_package(Zstd REQUIRED)

# Not part of the default build: scripts/bench asks for it by name.
add_executable(tumbler_bench EXCLUDE_FROM_ALL
  main.cpp harness.cpp heap.cpp
  arrays.cpp entt_view.cpp entt_group.cpp entt_small_game.cpp
  world.cpp world_sets.cpp world_small_game.cpp registry.cpp registry_sets.cpp archetype_world.cpp
  systems.cpp runtime.cpp state.cpp entt_snapshot.cpp)
target_include_directories(tumbler_bench SYSTEM PRIVATE ${ENTT_INCLUDE_DIR})
target_link_libraries(tumbler_bench PRIVATE tumbler::game XxHash::XxHash Zstd::Zstd)
tumbler_warnings(tumbler_bench)
