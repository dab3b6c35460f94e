#include <gtest/gtest.h>
#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include <tumbler/game.hpp>
#include <tumbler/state/input_tape.hpp>

#include "support/battle.hpp"

// The sanitizers bring their own operator new.
#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define TUMBLER_SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define TUMBLER_SANITIZED
#endif

#ifndef TUMBLER_SANITIZED

namespace {
std::atomic<std::size_t> allocations{0};
}  // namespace

// Out of line, or the optimiser takes the malloc and free inside them for a mismatched pair.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  void* memory = std::malloc(bytes + 1);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
[[gnu::noinline]] void* operator new(std::size_t bytes, std::align_val_t alignment) {
  ++allocations;
  const auto step = static_cast<std::size_t>(alignment);
  void* memory = std::aligned_alloc(step, (bytes / step + 1) * step);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/,
                                       std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace tumbler::test {
namespace {

TEST(Game, SteadyTickAllocatesNothing) {
  Game game;
  game.SetThreadCount(1);
  game.LoadScene(TUMBLER_SOURCE_DIR "/examples/traffic/traffic.json");
  game.GetWorld().AddComponent<FocusComponent>(FindByName(game.GetWorld(), "Taxi"));
  game.GetWorld().SetResource(WorldOrigin{.threshold = 20});
  for (int tick = 0; tick < 600; ++tick) game.Tick();

  const std::size_t before = allocations;
  ASSERT_GT(before, 0U);
  for (int tick = 0; tick < 600; ++tick) game.Tick();
  EXPECT_EQ(allocations - before, 0U);
}

TEST(Game, SteadyPhysicsAllocatesNothingInOurCodeToTickOrRewind) {
  Game game;
  game.SetThreadCount(1);
  for (const std::string scene : {"characters", "cloth", "joints", "planar", "vehicles"})
    game.LoadScene(TUMBLER_SOURCE_DIR "/tests/physics/scenes/" + scene + ".json");
  for (int tick = 0; tick < 600; ++tick) game.Tick();
  Snapshot start;
  const auto run = [&] {
    game.GetState().TakeSnapshot(start);
    for (int tick = 0; tick < 60; ++tick) game.Tick();
    game.Restore(start);
  };
  run();
  run();
  const std::size_t before = allocations;
  run();
  EXPECT_EQ(allocations - before, 0U);
}

/// Enough of them, and far enough apart, that a grid finds their pairs.
TEST(Game, ManyScatteredBodiesAllocateNothing) {
  Game game;
  game.SetThreadCount(1);
  game.GetWorld().SetResource<InputTape>(1U);  // Each of its places allocates when first used.
  Random dice{1};
  for (int i = 0; i < 600; ++i) {
    game.GetWorld().Spawn(Transform{100.0f * dice.InsideSphere()}, ColliderComponent{}, RigidBodyComponent{});
  }
  for (int tick = 0; tick < 10; ++tick) game.Tick();

  const std::size_t before = allocations;
  for (int tick = 0; tick < 100; ++tick) game.Tick();
  EXPECT_EQ(allocations - before, 0U);
}

TEST(Game, SteadyAgentsAllocateNothing) {
  Game game;
  game.SetThreadCount(1);
  World& world = game.GetWorld();
  world.Spawn(Transform{{0, -0.5f, 0}}, ColliderComponent{.dimensions = {40, 1, 40}});
  world.Spawn(Transform{}, ColliderComponent{.dimensions = {8, 6, 1}});
  world.Spawn(Transform{}, NavRegionComponent{.extents = {20, 5, 20}});
  world.Spawn(Transform{{15, 0, 15}}, TagComponent{"Player"}, HealthComponent{1e6f, 1e6f});
  world.Spawn(Transform{{15, 0, -5}}, AIComponent{});
  for (const float x : {-2.0f, 0.0f, 2.0f})
    world.Spawn(Transform{{x, 0, 6}}, AIComponent{.targetTag = "", .waypoints = {{x, 0, -6}, {x, 0, 6}}});
  for (int tick = 0; tick < 1200; ++tick) game.Tick();

  const std::size_t before = allocations;
  for (int tick = 0; tick < 600; ++tick) game.Tick();
  EXPECT_EQ(allocations - before, 0U);
}

TEST(Game, SteadyBattleAllocatesNothing) {
  Battle battle(100, 1);
  for (int tick = 0; tick < 3600; ++tick) battle.Tick();
  const Battle::Tally start = battle.GetTally();
  const std::size_t before = allocations;
  for (int tick = 0; tick < 600; ++tick) battle.Tick();
  EXPECT_EQ(allocations - before, 0U);
  EXPECT_GT(battle.GetTally().deaths - start.deaths, 100U);
}

/// It counts all of the heap, so Jolt's and Detour's too.
TEST(Game, AnHourOfSpawningAndDyingEndsWithFlatMemory) {
  constexpr int kTicksAMinute = 3600;
  Battle battle(10, 1, Battle::Fallen::Replaced);
  const auto weighAfter = [&battle](int minutes) {
    for (int tick = 0; tick < minutes * kTicksAMinute; ++tick) battle.Tick();
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
  };
  const std::size_t warm = weighAfter(10);
  const std::uint64_t deaths = battle.GetTally().deaths;
  // Leaking the smallest block at each death would be more.
  const std::size_t last = weighAfter(50);
  EXPECT_LT(last, warm + 16 * (battle.GetTally().deaths - deaths));
  EXPECT_GT(battle.GetTally().deaths - deaths, 5000U);
}

TEST(Game, WarmRingOfSnapshotsAllocatesNothingToTakeRestoreOrHash) {
  Game game;
  game.SetThreadCount(1);
  game.LoadScene(TUMBLER_SOURCE_DIR "/examples/traffic/traffic.json");
  game.GetWorld().SetResource<InputMap>().actions = {{"An action with a long name", {}, {{Control::W}}}};
  game.GetLocalInput().Press(Control::W);
  game.GetWorld().Spawn(NameComponent{"A name too long to lie inline"});
  struct Spark {};
  game.GetSchema().AddComponent<Spark>("Spark");
  game.GetSystems().AddSystem(
      "Fade", [](EntityID spark, const Spark&, Commands& later) { later.DestroyEntity(spark); });
  game.GetSystems().AddSystem(
      "A reader with a long name",
      [](EventReader<TriggerEvent>, Changes<Spark>, Commands& later) { later.Spawn(Spark{}, Transform{}); });
  SnapshotRing ring(8);
  const auto run = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      game.Tick();
      ring.Push(game.GetState());
      const std::uint64_t hash = game.GetStateHash();
      if (const Snapshot* earlier = ring.Find(game.GetTickCount() - 3)) game.Restore(*earlier);
      while (game.IsResimulating()) game.Tick();
      ASSERT_EQ(game.GetStateHash(), hash);
    }
  };
  run(4000);
  const std::size_t before = allocations;
  run(1000);
  EXPECT_EQ(allocations - before, 0U);
}

}  // namespace
}  // namespace tumbler::test

#endif
