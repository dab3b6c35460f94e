#include <memory>
#include <random>

#include "ecs/components.hpp"
#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Snapshots = StateTest;

TEST_F(Snapshots, RestoreBringsBackWhatWasChangedRemovedOrDestroyed) {
  const EntityID changed = world.Spawn(Place{1, 2}, Marked{});
  const EntityID destroyed = world.Spawn(MakeFullBag(changed));
  world.SetResource(Score{5});
  Step(3);
  const Snapshot snapshot = state.TakeSnapshot();

  world.GetComponent<Place>(changed).x = 9;
  world.RemoveComponent<Marked>(changed);
  world.AddComponent<Life>(changed);
  world.DestroyEntity(destroyed);
  const EntityID born = world.Spawn(Place{});
  world.RemoveResource<Score>();
  world.SetResource<Stick>();
  world.AddPrefab("Late", Prefab::Of(Place{}));
  Step(2);
  state.Restore(snapshot);

  EXPECT_EQ(world.GetComponent<Place>(changed), (Place{1, 2}));
  EXPECT_TRUE(world.HasComponent<Marked>(changed));
  EXPECT_FALSE(world.HasComponent<Life>(changed));
  EXPECT_EQ(world.GetComponent<Bag>(destroyed), MakeFullBag(changed));
  EXPECT_FALSE(world.IsAlive(born));
  EXPECT_EQ(world.GetResource<Score>().points, 5U);
  EXPECT_EQ(world.TryGetResource<Stick>(), nullptr);
  EXPECT_EQ(world.FindPrefab("Late"), nullptr);
  EXPECT_EQ(level.GetTickCount(), 3U);
  EXPECT_EQ(FindFault(), "");
}

TEST_F(Snapshots, ReferenceToWhatExistsOnBothSidesStaysGood) {
  Counted::Tally tally;
  const EntityID entity = world.Spawn(Place{1, 2}, Bag{.label = "before"}, Counted(tally));
  auto& place = world.GetComponent<Place>(entity);
  auto& bag = world.GetComponent<Bag>(entity);
  const auto& unassignable = world.GetComponent<Counted>(entity);
  auto& score = world.SetResource(Score{1});
  const Snapshot snapshot = state.TakeSnapshot();
  place.x = 7;
  bag.label = "after";
  score.points = 2;
  world.SpawnMany(10'000, Place{}, Bag{});

  state.Restore(snapshot);
  EXPECT_EQ(&place, &world.GetComponent<Place>(entity));
  EXPECT_EQ(&bag, &world.GetComponent<Bag>(entity));
  EXPECT_EQ(&unassignable, &world.GetComponent<Counted>(entity));
  EXPECT_EQ(&score, &world.GetResource<Score>());
  EXPECT_EQ(place.x, 1);
  EXPECT_EQ(bag.label, "before");
  EXPECT_EQ(score.points, 1U);
  world.Clear();
}

TEST_F(Snapshots, RestoreFiresNoObserver) {
  const EntityID old = world.Spawn(Bag{});
  const Snapshot snapshot = state.TakeSnapshot();
  world.DestroyEntity(old);
  world.SpawnMany(3, Bag{}, Marked{});
  int calls = 0;
  world.OnAdd<Bag>([&](World&, EntityID) { ++calls; });
  world.OnPatch<Bag>([&](World&, EntityID) { ++calls; });
  world.OnRemove<Bag>([&](World&, EntityID) { ++calls; });
  state.Restore(snapshot);
  EXPECT_EQ(calls, 0);
  world.DestroyEntity(old);
  EXPECT_EQ(calls, 1);
}

TEST_F(Snapshots, TransientStateIsLeftAloneUnlessItsEntityGoes) {
  const EntityID survivor = world.Spawn(Place{}, Trail{1});
  const Snapshot snapshot = state.TakeSnapshot();
  world.GetComponent<Trail>(survivor).length = 2;
  world.Spawn(Place{}, Trail{3});
  world.SetResource(Trail{4});
  world.SetResource(std::make_unique<int>(5));

  state.Restore(snapshot);
  EXPECT_EQ(world.GetComponent<Trail>(survivor).length, 2);
  EXPECT_THAT(ToVector(world.GetEntitiesWith<Trail>()), testing::ElementsAre(survivor));
  EXPECT_EQ(world.GetResource<Trail>().length, 4);
  EXPECT_EQ(*world.GetResource<std::unique_ptr<int>>(), 5);
  EXPECT_EQ(FindFault(), "");
}

TEST_F(Snapshots, WhetherEachSystemIsEnabledIsRestored) {
  ISystem* first = level.GetSystems().AddSystem("Twin", [] {});
  ISystem* second = level.GetSystems().AddSystem("Twin", [] {});
  second->SetEnabled(false);
  const Snapshot snapshot = state.TakeSnapshot();
  first->SetEnabled(false);
  second->SetEnabled(true);
  state.Restore(snapshot);
  EXPECT_TRUE(first->IsEnabled());
  EXPECT_FALSE(second->IsEnabled());
}

template <std::size_t Alignment>
struct alignas(Alignment) Picky {
  Picky() = default;
  Picky(const Picky& other) : wasAlwaysAligned(other.wasAlwaysAligned && IsAligned(*this)) {}
  Picky& operator=(const Picky&) = default;
  bool wasAlwaysAligned = true;
};

TEST_F(Snapshots, OverAlignedTypesStayAligned) {
  const auto ids = world.SpawnMany(3, Picky<32>(), Picky<64>(), Picky<256>());
  const Snapshot snapshot = state.TakeSnapshot();
  world.Clear();
  state.Restore(snapshot);
  for (const EntityID entity : ids) {
    EXPECT_TRUE(world.GetComponent<Picky<32>>(entity).wasAlwaysAligned);
    EXPECT_TRUE(world.GetComponent<Picky<64>>(entity).wasAlwaysAligned);
    EXPECT_TRUE(world.GetComponent<Picky<256>>(entity).wasAlwaysAligned);
  }
}

TEST(Snapshot, CopyThatThrowsAtAnyPointLeaksNothingAndLeavesASoundWorld) {
  for (int copies = 0; copies < 14; ++copies) {
    Counted::Tally tally;
    {
      Simulation sim;
      const auto ids = sim.world.SpawnMany(4, Place{}, Counted(tally));
      for (int i = 0; i < 3; ++i) sim.world.Send(Counted(tally));
      Snapshot snapshot;
      tally.copiesLeft = copies;
      EXPECT_THROW(
          {
            sim.state.TakeSnapshot(snapshot);
            sim.world.DestroyEntity(ids[1]);
            sim.state.Restore(snapshot);
          },
          std::runtime_error);
      EXPECT_EQ(snapshot.IsEmpty(), copies < 7);
      EXPECT_EQ(sim.FindFault(), "");
      sim.Step(3);
    }
    EXPECT_EQ(tally.alive, 0) << copies;
  }
}

TEST_F(Snapshots, ComponentThatCannotBeCopiedIsNamed) {
  world.Spawn(std::make_unique<int>());
  EXPECT_THAT([&] { return state.TakeSnapshot(); }, ThrowsError("unique_ptr", "MarkTransient"));
  schema.MarkTransient<std::unique_ptr<int>>();
  EXPECT_FALSE(state.TakeSnapshot().IsEmpty());
}

TEST_F(Snapshots, RestoreIsRefusedInsideALoopAnObserverOrASystem) {
  const Snapshot snapshot = state.TakeSnapshot();
  const auto restore = [&] { state.Restore(snapshot); };
  world.Spawn(Place{});
  EXPECT_THAT([&] { world.GetEntitiesWith<Place>().each([&](Place&) { restore(); }); }, ThrowsError("loop"));
  world.OnAdd<Marked>([&](World&, EntityID) { restore(); });
  EXPECT_THAT([&] { world.Spawn(Marked{}); }, ThrowsError("observer"));
  level.GetFrameSystems().AddSystem("Frame", [&] { restore(); });
  EXPECT_THAT([&] { level.Advance(0); }, ThrowsError("frame system", "Defer"));
  level.GetSystems().AddSystem("Tick", [&] { restore(); });
  EXPECT_THAT([&] { level.Tick(); }, ThrowsError("middle of a tick", "Defer"));
  EXPECT_THAT([&] { state.Restore({}); }, ThrowsError("empty"));
  EXPECT_EQ(world.GetEntityCount(), 2U);
}

TEST_F(Snapshots, TakingIntoASharedSnapshotLeavesItsCopies) {
  Snapshot reused = state.TakeSnapshot();
  const Snapshot copy = reused;
  Step(1);
  state.TakeSnapshot(reused);
  EXPECT_EQ(copy.GetTickCount(), 0U);
  EXPECT_EQ(reused.GetTickCount(), 1U);
}

TEST_F(Snapshots, RingKeepsTheLastTicksAndForgetsAnAbandonedFuture) {
  SnapshotRing ring(4);
  for (int tick = 0; tick < 6; ++tick) {
    level.Tick();
    ring.Push(state);
  }
  EXPECT_EQ(ring.Find(2), nullptr);
  state.Restore(*ring.Find(4));
  ring.Push(state);
  EXPECT_EQ(ring.Find(3)->GetTickCount(), 3U);
  EXPECT_EQ(ring.Find(5), nullptr);
}

TEST(Snapshot, ThousandRestoresWithSpawnsBetweenGiveOneHash) {
  BusySimulation sim;
  sim.Step(12);
  const Snapshot snapshot = sim.state.TakeSnapshot();
  const std::uint64_t hash = sim.Hash();
  std::mt19937 random(1);
  for (int i = 0; i < 1000; ++i) {
    sim.world.SpawnMany(random() % 300, Place{}, Marked{});
    sim.world.Spawn(MakeFullBag({}));
    sim.world.DestroyEntity(sim.ListEntities()[random() % 200]);
    if (i % 50 == 0) sim.Step(3);
    if (i % 70 == 0) sim.world.Compact();
    if (i % 90 == 0) sim.world.Clear();
    sim.state.Restore(snapshot);
    ASSERT_EQ(sim.Hash(), hash) << i;
  }
  EXPECT_EQ(sim.FindFault(), "");
}

void Churn(World& world, std::uint32_t seed) {
  std::mt19937 random(seed);
  std::vector<EntityID> ids = ToVector(world.GetEntitiesWith<>());
  for (int step = 0; step < 400; ++step) {
    const auto number = static_cast<float>(random() % 100);
    const EntityID some = ids.empty() ? EntityID() : ids[random() % ids.size()];
    switch (random() % 8) {
      case 0:
        ids.push_back(world.Spawn(Place{number}, Bag{.label = std::string(random() % 40, 'x')}));
        break;
      case 1:
        for (const EntityID id : world.SpawnMany(random() % 150, Place{number})) ids.push_back(id);
        break;
      case 2:
        if (world.IsAlive(some)) world.SetComponent(some, Life{.ticks = step});
        break;
      case 3:
        if (world.IsAlive(some)) world.SetComponent<Marked>(some);
        break;
      case 4:
        world.RemoveComponent<Place>(some);
        break;
      default:
        for (std::uint32_t i = 0; i < 30; ++i)
          world.DestroyEntity({some.GetSlot() + i, some.GetGeneration()});
    }
  }
}

TEST(Snapshot, AnyRestoredOrLoadedWorldCarriesOnLikeAClone) {
  Simulation source;
  Simulation restored;
  Simulation loaded;
  restored.world.Spawn(Marked{}, Life{});  // So that its pools and sets are numbered differently.
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    Churn(source.world, seed);
    restored.state.Restore(source.state.TakeSnapshot());
    source.CopyTo(loaded);
    Simulation clone;
    clone.world = source.world.Clone();
    Churn(clone.world, seed + 100);
    for (Simulation* other : {&restored, &loaded}) {
      ASSERT_EQ(other->FindFault(), "");
      Churn(other->world, seed + 100);
      ASSERT_EQ(other->ListEntities(), clone.ListEntities());
      ASSERT_EQ(other->Hash(), clone.Hash());
    }
  }
}

TEST(Snapshot, WorksOnABareWorldAndOutlivesItsMemory) {
  const Schema schema;
  Snapshot snapshot;
  EntityID entity;
  {
    std::pmr::monotonic_buffer_resource memory;
    World first(&memory);
    entity = first.Spawn(Undescribed{4});
    first.SetResource(std::string(100, 'r'));
    snapshot = SimulationState(first, schema).TakeSnapshot();
  }
  World second;
  SimulationState(second, schema).Restore(snapshot);
  EXPECT_EQ(second.GetComponent<Undescribed>(entity).value, 4);
  EXPECT_EQ(second.GetResource<std::string>(), std::string(100, 'r'));
}

}  // namespace
}  // namespace tumbler::test
