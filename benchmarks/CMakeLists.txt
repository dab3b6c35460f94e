option(TUMBLER_BENCH_CORE_ONLY "Benchmark only the entity component system" OFF)
find_path(ENTT_INCLUDE_DIR entt/entity/registry.hpp REQUIRED)

# Not part of the default build: scripts/bench asks for it by name.
add_executable(tumbler_bench EXCLUDE_FROM_ALL
  main.cpp harness.cpp heap.cpp
  arrays.cpp entt_view.cpp entt_group.cpp entt_small_game.cpp
  world.cpp world_sets.cpp world_small_game.cpp registry.cpp registry_sets.cpp archetype_world.cpp
  systems.cpp)
target_include_directories(tumbler_bench SYSTEM PRIVATE ${ENTT_INCLUDE_DIR})
target_link_libraries(tumbler_bench PRIVATE tumbler::jobs)
tumbler_warnings(tumbler_bench)

if(TUMBLER_BENCH_CORE_ONLY)
  target_compile_definitions(tumbler_bench PRIVATE TUMBLER_BENCH_CORE_ONLY)
else()
  find_package(XxHash REQUIRED)
  find_package(Zstd REQUIRED)
  target_sources(tumbler_bench PRIVATE runtime.cpp state.cpp entt_snapshot.cpp physics.cpp render.cpp flat.cpp
                 animation.cpp ai.cpp particles.cpp projectiles.cpp rules.cpp script.cpp net.cpp inspect.cpp
                 battle.cpp unused_modules.cpp)
  set_source_files_properties(flat.cpp inspect.cpp
                              PROPERTIES COMPILE_DEFINITIONS TUMBLER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set_source_files_properties(ai.cpp PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/src)
  find_package(AngelScriptLibrary REQUIRED)
  target_link_libraries(tumbler_bench PRIVATE AngelScriptLibrary::AngelScriptLibrary)
  find_package(DetourCrowdLibrary REQUIRED)
  find_package(DetourLibrary REQUIRED)
  target_link_libraries(tumbler_bench PRIVATE DetourCrowdLibrary::DetourCrowdLibrary DetourLibrary::DetourLibrary)
  # Apart, or Jolt's AVX2 flags would reach every contender.
  find_package(JoltLibrary REQUIRED)
  add_library(tumbler_bench_jolt STATIC EXCLUDE_FROM_ALL jolt_direct.cpp)
  target_compile_features(tumbler_bench_jolt PRIVATE cxx_std_20)
  target_link_libraries(tumbler_bench_jolt PRIVATE JoltLibrary::JoltLibrary)
  tumbler_warnings(tumbler_bench_jolt)
  target_link_libraries(tumbler_bench PRIVATE tumbler::game tumbler::render tumbler::inspect tumbler_bench_jolt
                        XxHash::XxHash Zstd::Zstd)
endif()
