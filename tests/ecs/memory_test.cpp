#include <functional>
#include <memory_resource>
#include <string>

#include "components.hpp"
#include "invariants.hpp"

namespace tumbler::test {
namespace {

/// Counts what is allocated, and fails once when told to.
class Meter : public std::pmr::memory_resource {
 public:
  std::size_t bytes = 0;
  std::size_t calls = 0;
  std::size_t failingCall = 0;

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    if (++calls == failingCall) throw std::bad_alloc();
    bytes += size;
    return std::pmr::new_delete_resource()->allocate(size, alignment);
  }
  void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
    bytes -= size;
    std::pmr::new_delete_resource()->deallocate(block, size, alignment);
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

TEST(Memory, OnlyTheGenerationsRemainAfterAMillionDieAndCompact) {
  constexpr std::size_t kCount = 1'000'000;
  Meter meter;
  {
    World world(&meter);
    const std::vector<EntityID> ids = world.SpawnMany(kCount, Position{}, Velocity{});
    EXPECT_LE(meter.bytes, 32 * kCount);
    for (std::size_t i = 0; i < kCount; i += 100) world.AddComponent<Large>(ids[i]);
    world.GetEntitiesWith<Large>().each([&](Large&) { world.DestroyEntity(world.CreateEntity()); });
    for (const EntityID entity : ids) world.DestroyEntity(entity);
    world.Compact();
    EXPECT_LE(meter.bytes, 4 * (kCount + 4096) + 4096);
  }
  EXPECT_EQ(meter.bytes, 0U);
}

TEST(Memory, EmptyTypeTakesBitsOnly) {
  Meter meter;
  World world(&meter);
  const std::vector<EntityID> ids = world.SpawnMany(100'000);
  const std::size_t before = meter.bytes;
  for (const EntityID entity : ids) world.AddComponent<Frozen>(entity);
  EXPECT_LT(meter.bytes - before, ids.size() / 5);
}

TEST(Memory, SteadyChurnAllocatesNothing) {
  Meter meter;
  World world(&meter);
  world.AddPrefab("spark", Prefab::Of(Number{}, Large{}));
  SystemManager systems;
  systems.AddSystem("Replace", [](EntityID entity, Number&, Commands& later, EventWriter<Number> events) {
    later.DestroyEntity(entity);
    later.Instantiate("spark");
    events.Send({});
  });
  systems.AddSystem("Listen", [](EventReader<Number>, Changes<Number>) {});
  for (int i = 0; i < 1000; ++i) world.Instantiate("spark");
  for (int tick = 0; tick < 20; ++tick) systems.UpdateAll(world, 0);
  const std::size_t warm = meter.calls;
  for (int tick = 0; tick < 100; ++tick) systems.UpdateAll(world, 0);
  EXPECT_EQ(meter.calls, warm);
}

/// Everything that a user could tell two worlds apart by, the next ids included.
std::string Describe(const World& original) {
  World world = original.Clone();
  std::string text = std::to_string(world.GetResourceTypes().size());
  world.GetEntitiesWith<Optional<Number>, Optional<Large>, Optional<NameComponent>>().each(
      [&](EntityID entity, Number* number, Large* large, NameComponent* name) {
        text.append(entity.ToString())
            .append(number ? "n" : "")
            .append(large ? "l" : "")
            .append(name ? name->name : "");
      });
  text += std::to_string(world.ReadEvents<Number>(ReaderID("test")).size());
  text += world.SpawnMany(300, Number{}).back().ToString();
  text += world.SpawnMany(300, Number{}, Large{}).back().ToString();
  return text + world.CreateEntity().ToString();
}

TEST(Memory, FailureOfAnyAllocationChangesNothing) {
  Prefab pair = Prefab::Of(Velocity{}, Number{});
  pair.AddEntity(Large{}, NameComponent{"child"});
  const std::function<void(World&)> steps[] = {
      [](World& world) { world.CreateEntity(); },
      [](World& world) { world.Spawn(Number{}); },
      [](World& world) { world.AddComponent<Large>(EntityID(0, 1)); },
      [](World& world) { world.SetComponent<NameComponent>(EntityID(0, 1), "named"); },
      [](World& world) { world.SpawnMany(4500, Number{}); },
      [](World& world) { world.SpawnMany(200, Number{}, Large{}); },
      [](World& world) { world.Instantiate("pair", Position{}); },
      [](World& world) {
        world.GetEntitiesWith<Velocity>().each([&](Velocity&) { world.SpawnMany(70, Frozen{}); });
      },
      [](World& world) { world.SetResource<Large>(); },
      [](World& world) { world.Send(Number{}); },
      [](World& world) { world.OnAdd<Frozen>([](World&, EntityID) {}); },
      [](World& world) { static_cast<void>(world.Clone()); },
      [](World& world) { world.Compact(); },
  };

  World expected;
  expected.AddPrefab("pair", pair);
  std::size_t failures = 0;
  for (const auto& step : steps) {
    const std::string before = Describe(expected);
    for (std::size_t nth = 1;; ++nth) {
      Meter meter;
      bool failed = false;
      {
        World world(&meter);
        world.AddPrefab("pair", pair);
        for (const auto* earlier = steps; earlier != &step; ++earlier) (*earlier)(world);
        meter.failingCall = meter.calls + nth;
        try {
          step(world);
        } catch (const std::bad_alloc&) {
          failed = true;
          ASSERT_EQ(FindFault(StoreOf(world)), "") << "step " << &step - steps << ", allocation " << nth;
          ASSERT_TRUE(Describe(world) == before) << "step " << &step - steps << ", allocation " << nth;
          step(world);
        }
      }
      ASSERT_EQ(meter.bytes, 0U);
      if (!failed) break;
      ++failures;
    }
    step(expected);
  }
  EXPECT_GT(failures, 100U);
}

}  // namespace
}  // namespace tumbler::test
