#include <memory>
#include <string>

#include "components.hpp"

namespace tumbler::test {
namespace {

struct Follows {
  EntityID leader;
  EntityID rival;
};

TEST(Commands, DoNothingUntilAppliedAndThenRunInOrder) {
  World world;
  const EntityID entity = world.Spawn(Position{});
  Commands later;
  later.AddComponent<Number>(entity, 1);
  later.SetComponent(entity, Number{2});
  later.RemoveComponent<Position>(entity);
  later.Spawn(Velocity{}, std::make_unique<int>(3));
  later.Run([entity](World& now) { now.GetComponent<Number>(entity).value *= 10; });
  EXPECT_FALSE(world.HasComponent<Number>(entity));
  EXPECT_EQ(later.Apply(world), 0U);
  EXPECT_TRUE(later.IsEmpty());
  EXPECT_EQ(world.GetComponent<Number>(entity).value, 20);
  EXPECT_FALSE(world.HasComponent<Position>(entity));
  EXPECT_EQ(*world.GetComponent<std::unique_ptr<int>>(world.GetEntitiesWith<Velocity>().First()), 3);
}

TEST(Commands, WhoseTargetDiedAreDroppedDestroyedAndCounted) {
  Counted::Tally tally;
  World world;
  world.Spawn(Number{});
  SystemManager systems;
  systems.AddSystem("Doom", [&](EntityID entity, const Number&, Commands& later) {
    later.DestroyEntity(entity);
    later.Spawn(Number{});
    later.AddComponent<Counted>(entity, tally);
    later.SetComponent<Counted>(entity, tally);
    later.RemoveComponent<Number>(entity);
    later.DestroyEntity(entity);
  });
  systems.UpdateAll(world, 0);
  EXPECT_EQ(systems.GetDroppedCommandCount(), 4U);
  EXPECT_EQ(tally.alive, 0);
  EXPECT_EQ(world.GetEntitiesWith<Number>().Without<Counted>().Count(), 1U);
}

TEST(Commands, DestroyWhatTheyCarryWhenDiscardedOrWhenOneThrows) {
  Counted::Tally tally;
  World world;
  {
    Commands later;
    later.Spawn(Counted(tally));
    const Commands moved = std::move(later);
    EXPECT_EQ(tally.alive, 1);
  }
  Commands later;
  later.Run([held = Counted(tally)](World&) { throw std::runtime_error("stop"); });
  later.Spawn(Counted(tally));
  EXPECT_THROW(later.Apply(world), std::runtime_error);
  EXPECT_EQ(tally.alive, 0);
  EXPECT_TRUE(later.IsEmpty());
}

TEST(Commands, KeepTheirPayloadsAligned) {
  World world;
  Commands later;
  int aligned = 0;
  for (int i = 0; i < 100; ++i) {
    later.Run([&aligned, a = Aligned<32>()](World&) { aligned += IsAligned(a) ? 1 : 0; });
    later.Run([&aligned, a = Aligned<256>()](World&) { aligned += IsAligned(a) ? 1 : 0; });
    later.Run([&aligned, a = Aligned<64>()](World&) { aligned += IsAligned(a) ? 1 : 0; });
  }
  later.Apply(world);
  EXPECT_EQ(aligned, 300);
}

TEST(Commands, MayQueueMoreWhileBeingApplied) {
  World world;
  Commands later;
  later.Run([&](World&) {
    for (int i = 0; i < 1000; ++i) later.Spawn(Large{i});
  });
  later.Apply(world);
  EXPECT_EQ(world.GetEntityCount(), 1000U);
}

TEST(Commands, KeepTheirOwnCopyOfAPrefabsName) {
  World world;
  world.AddPrefab("a rather long name for a prefab", Prefab::Of(Number{1}, Position{}));
  Commands later;
  later.Instantiate(std::string("a rather long name for a prefab"), Number{2});
  later.Apply(world);
  EXPECT_EQ(world.GetComponent<Number>(world.GetEntitiesWith<Position>().First()).value, 2);
}

TEST(Prefabs, OverridesReplaceOrAddAndInstancesLieWhereSpawnPutsThem) {
  World world;
  world.AddPrefab("crate", Prefab::Of(Number{1}, Position{1, 2, 3}));
  const EntityID spawned = world.Spawn(Position{}, Number{});
  const EntityID plain = world.Instantiate("crate");
  const EntityID changed = world.Instantiate("crate", Number{5}, Frozen{});
  EXPECT_EQ(plain.GetSlot(), spawned.GetSlot() + 1);
  EXPECT_EQ(world.Spawn(Frozen{}, Number{}, Position{}).GetSlot(), changed.GetSlot() + 1);
  EXPECT_EQ(world.GetComponent<Number>(plain).value, 1);
  EXPECT_EQ(world.GetComponent<Number>(changed).value, 5);
  EXPECT_EQ(world.GetComponent<Position>(changed), (Position{1, 2, 3}));
}

TEST(Prefabs, ReferencesAreLocalToEachInstanceAndValidBeforeObserversRun) {
  Prefab squad = Prefab::Of(Follows{});
  for (int i = 0; i < 40; ++i) squad.Refer(squad.AddEntity(Follows{}, Number{}), &Follows::leader, 0);
  squad.Refer(0, &Follows::leader, 40);
  squad.Refer(0, &Follows::rival, 1);
  World world;
  world.AddPrefab("squad", squad);
  int valid = 0;
  world.OnAdd<Follows>([&](World& now, EntityID entity) {
    valid += now.IsAlive(now.GetComponent<Follows>(entity).leader) ? 1 : 0;
  });
  const EntityID first = world.Instantiate("squad");
  const EntityID second = world.Instantiate("squad");
  EXPECT_EQ(valid, 82);
  EXPECT_EQ(world.GetComponent<Follows>(world.GetComponent<Follows>(second).rival).leader, second);
  EXPECT_EQ(world.GetComponent<Follows>(world.Instantiate("squad", Follows{first, {}})).leader, first);
}

TEST(Prefabs, FailureMidwayLeavesNoEntity) {
  Prefab prefab = Prefab::Of(Number{});
  prefab.AddEntity(std::make_unique<int>(4));
  World world;
  world.AddPrefab("unique", std::move(prefab));
  EXPECT_THAT([&] { world.Instantiate("unique"); }, ThrowsError("unique_ptr", "cannot be copied"));
  EXPECT_THAT([&] { world.Instantiate("ghost"); }, ThrowsError("Instantiate", "\"ghost\""));
  EXPECT_THAT([&] { world.AddPrefab("void", Prefab()); }, ThrowsError("\"void\" has no entity"));
  EXPECT_EQ(world.CreateEntity(), World().CreateEntity());
}

TEST(Prefabs, SpawnAllMovesTheComponentsIn) {
  World world;
  const std::vector<EntityID> ids = world.SpawnAll(Prefab::Of(std::make_unique<int>(4)));
  EXPECT_EQ(*world.GetComponent<std::unique_ptr<int>>(ids.at(0)), 4);
}

TEST(Prefabs, AreListedReplacedAndRemovedByName) {
  World world;
  for (const char* name : {"b", "c", "a"}) world.AddPrefab(name, Prefab::Of(Number{1}));
  world.AddPrefab("b", Prefab::Of(Number{2}));
  EXPECT_TRUE(world.RemovePrefab("c"));
  EXPECT_EQ(world.FindPrefab("c"), nullptr);
  World copy = world.Clone();
  EXPECT_EQ(copy.GetPrefabNames(), (std::vector<std::string>{"a", "b"}));
  EXPECT_EQ(copy.GetComponent<Number>(copy.Instantiate("b")).value, 2);
}

}  // namespace
}  // namespace tumbler::test
