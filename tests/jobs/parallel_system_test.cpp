#include <algorithm>
#include <latch>
#include <string>
#include <tumbler/jobs.hpp>

#include "ecs/components.hpp"

namespace tumbler::test {
namespace {

/// Runs tasks last first, and notes how many came in each call.
class BackwardsExecutor : public IExecutor {
 public:
  std::size_t GetThreadCount() const override { return 2; }
  void Run(std::size_t count, FunctionRef<void(std::size_t)> task) override {
    batches.push_back(count);
    while (count > 0) task(--count);
  }

  std::vector<std::size_t> batches;
};

struct Life {
  int ticks = 0;
  EntityID friendOf;
};
struct Death {
  EntityID entity;
};

struct Drift {
  void operator()(Position& position, const Velocity& velocity, DeltaTime dt) const {
    position.x += velocity.x * dt;
  }
};

/// Births, deaths, events and lookups all at once. Returns everything that happened, as text.
std::string Simulate(IExecutor* executor) {
  World world;
  world.SetResource<std::string>();
  world.SetResource<Number>();
  for (int i = 0; i < 10'000; ++i) {
    const Life life{1 + i % 17, EntityID(static_cast<std::uint32_t>(i * 7 % 9000), 1)};
    i % 3 == 0 ? world.Spawn(life, Position{})
               : world.Spawn(life, Position{}, Velocity{static_cast<float>(i), 0, 0});
  }
  SystemManager systems;
  systems.SetExecutor(executor);
  systems.AddSystem<ParallelSystem<Drift>>("Drift");
  systems.AddParallelSystem("Follow", [](Velocity& velocity, const Life& life, Lookup<const Position> others,
                                         Res<const Number> toll) {
    if (const Position* other = others.TryGet(life.friendOf))
      velocity.x = other->x + static_cast<float>(toll->value);
  });
  systems.AddParallelSystem(
      "Age", [](EntityID entity, Life& life, Commands& later, EventWriter<Death> deaths) {
        if (--life.ticks > 0) return;
        deaths.Send({entity});
        later.DestroyEntity(entity);
        later.SetComponent<Frozen>(life.friendOf);
        later.Spawn(Life{static_cast<int>(1 + entity.GetSlot() % 5), entity}, Position{}, Velocity{1, 0, 0});
      });
  systems.AddParallelSystem("Toll", [](EventReader<Death> deaths, Res<Number> toll) {
    toll->value = static_cast<int>(deaths.size());
  });
  systems.AddParallelSystem("Mourn", [](EventReader<Death> deaths, Res<std::string> log) {
    for (const Death& death : deaths) *log += death.entity.ToString();
  });
  for (int tick = 0; tick < 20; ++tick) systems.UpdateAll(world, 0.25f);

  std::string text = world.GetResource<std::string>() + std::to_string(systems.GetDroppedCommandCount());
  for (auto [entity, position, frozen] : world.GetEntitiesWith<Position, Optional<Frozen>>().each()) {
    text.append(entity.ToString()).append(std::to_string(position.x)).append(frozen != nullptr ? "f" : "");
  }
  return text;
}

TEST(ParallelSystems, GiveTheSerialResultAndIdsOnAnyThreads) {
  const std::string serial = Simulate(nullptr);
  EXPECT_GT(serial.size(), 300'000U);
  for (const std::size_t threads : {1U, 2U, 8U, 16U}) {
    JobSystem jobs(threads);
    EXPECT_TRUE(Simulate(&jobs) == serial) << threads << " threads";
  }
  BackwardsExecutor backwards;
  EXPECT_TRUE(Simulate(&backwards) == serial);
}

TEST(ParallelSystems, ShareABatchOnlyWithNeighboursTheyDoNotConflictWith) {
  World world;
  world.Spawn(Position{}, Velocity{}, Number{});
  world.SetResource<Position>();
  BackwardsExecutor executor;
  SystemManager systems;
  systems.SetExecutor(&executor);
  systems.AddParallelSystem("a", [](Position&, const Number&) {});
  systems.AddParallelSystem("b", [](Velocity&, const Number&) {});
  systems.AddParallelSystem("a resource is not a component", [](Res<Position>) {});
  systems.AddParallelSystem("reads what a wrote", [](Lookup<const Position>, EventWriter<Death>) {});
  systems.AddParallelSystem("reads those events", [](EventReader<Death>) {});
  systems.AddParallelSystem("takes commands", [](Commands&) {});
  systems.AddParallelSystem("after commands", [] {});
  systems.AddSystem("serial", [] {});
  systems.AddParallelSystem("after serial", [] {});
  systems.UpdateAll(world, 0);
  EXPECT_EQ(executor.batches, (std::vector<std::size_t>{3, 1, 2, 1, 1}));
  for (const SystemTiming& timing : systems.GetTimings()) EXPECT_EQ(timing.runs, 1U);
}

TEST(ParallelSystems, AreSplitByWhereTheMatchesLie) {
  World world;
  world.SpawnMany(100'000, Position{});
  world.SpawnMany(std::size_t{64} * 32, Number{});
  BackwardsExecutor executor;
  SystemManager systems;
  systems.SetExecutor(&executor);
  systems.AddParallelSystem("Count", [](Number& number) { ++number.value; });
  systems.UpdateAll(world, 0);
  EXPECT_EQ(executor.batches, std::vector<std::size_t>{16});
  for (auto [entity, number] : world.GetEntitiesWith<Number>().each()) ASSERT_EQ(number.value, 1);
}

TEST(ClassSystems, HaveTheExecutorOfTheirManager) {
  struct Idle : ISystem {
    void Update(World& /*world*/, float /*deltaTime*/) override {}
    const char* GetName() const override { return "Idle"; }
  };
  BackwardsExecutor executor;
  SystemManager systems;
  const Idle* earlier = systems.AddSystem<Idle>();
  systems.SetExecutor(&executor);
  const Idle* later = systems.AddSystem<Idle>();
  EXPECT_EQ(earlier->GetExecutor(), &executor);
  EXPECT_EQ(later->GetExecutor(), &executor);
  systems.SetExecutor(nullptr);
  EXPECT_EQ(later->GetExecutor(), nullptr);
}

TEST(ParallelSystems, ReallyRunAtTheSameTime) {
  World world;
  world.SpawnMany(128, Number{});
  JobSystem jobs(3);
  SystemManager systems;
  systems.SetExecutor(&jobs);
  std::latch all(3);
  systems.AddParallelSystem("Split", [&](EntityID entity, Number&) {
    if (entity.GetSlot() % 64 == 0) all.arrive_and_wait();
  });
  systems.AddParallelSystem("Beside", [&] { all.arrive_and_wait(); });
  systems.UpdateAll(world, 0);
  EXPECT_TRUE(all.try_wait());
}

TEST(ParallelSystems, ThrowReachesTheCallerAndDiscardsTheCommands) {
  World world;
  world.SpawnMany(5000, Number{});
  JobSystem jobs(4);
  SystemManager systems;
  systems.SetExecutor(&jobs);
  bool fails = true;
  systems.AddParallelSystem("Fail", [&](EntityID entity, const Number&, Commands& later) {
    if (!fails) return;
    later.DestroyEntity(entity);
    if (entity.GetSlot() >= 3000) throw Error("at " + entity.ToString());
  });
  EXPECT_THAT([&] { systems.UpdateAll(world, 0); }, ThrowsError("at 3000v1"));
  fails = false;
  systems.UpdateAll(world, 0);
  EXPECT_EQ(world.GetEntityCount(), 5000U);
}

}  // namespace
}  // namespace tumbler::test
