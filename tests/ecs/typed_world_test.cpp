#include <functional>
#include <mutex>
#include <string>

#include "components.hpp"

namespace tumbler::test {
namespace {

using Mover = Archetype<Position, Velocity>;
using Prop = Archetype<Position>;
using Statue = Mover::With<Frozen>;
using Park = ArchetypeWorld<Mover, Prop, Statue>;
using Small = Registry<Position, Number, NameComponent, Frozen>;

static_assert(std::is_same_v<Mover, Archetype<Velocity, Position>>);
static_assert(std::is_same_v<Prop::With<Velocity, Position>, Mover>);
static_assert(std::is_same_v<Statue::Without<Velocity, Frozen, Number>, Prop>);
static_assert(Mover::Has<Velocity> && !Prop::Has<Velocity>);
static_assert(Park::Entity<Mover>::Has<Velocity>());

TEST(Registry, HasTheWorldsCallsAndGivesTheSameIds) {
  Small registry;
  World world;
  const auto play = [](auto& any) {
    std::vector<EntityID> removed;
    any.template OnRemove<Number>([&](auto&, EntityID entity) { removed.push_back(entity); });
    const EntityID scout = any.CreateEntity("Scout");
    any.template AddComponent<Number>(scout, 1);
    any.template AddComponent<Frozen>(any.SpawnMany(100, Number{2}, Position{})[3]);
    any.template GetEntitiesWith<const Number>().template Without<Frozen>().each(
        [&](EntityID entity, const Number&) {
          any.DestroyEntity(entity);
          any.Spawn(Position{}, Number{});
        });
    return removed;
  };
  const std::vector<EntityID> removed = play(registry);
  EXPECT_EQ(removed.size(), 100U);
  EXPECT_EQ(removed, play(world));
  EXPECT_EQ(ToVector(registry.GetEntitiesWith<>()), ToVector(world.GetEntitiesWith<>()));
  EXPECT_THAT([&] { registry.GetComponent<Number>(removed[0]); }, ThrowsError("GetComponent", "not alive"));
}

TEST(Registry, CopiesAndMovesLikeAValue) {
  Small registry;
  EXPECT_TRUE(registry.GetEntitiesWith<Number>().IsEmpty());
  registry.OnAdd<Number>([](Small& self, EntityID entity) { self.AddComponent<Frozen>(entity); });
  const EntityID entity = registry.Spawn(Number{1}, NameComponent{"one"});
  registry.Send(Number{9});
  auto copy = registry;
  registry.GetComponent<Number>(entity).value = 2;
  EXPECT_EQ(copy.GetComponent<Number>(entity).value, 1);
  EXPECT_EQ(copy.ReadEvents<Number>(ReaderID("test")).begin()->value, 9);
  EXPECT_EQ(copy.Spawn(Number{}), registry.Spawn(Number{}));
  EXPECT_EQ(copy.GetEntitiesWith<Frozen>().Count(), 2U);
  copy = registry;
  const Small moved = std::move(copy);
  EXPECT_EQ(moved.GetComponent<Number>(entity).value, 2);
  EXPECT_EQ(copy.GetComponent<Number>(copy.Spawn(Number{3})).value, 3);  // NOLINT(bugprone-use-after-move)
}

TEST(ArchetypeWorld, HandleSetsAndGetsUntilTheEntityIsRemoved) {
  Park park;
  auto entity = park.Add<Archetype<Velocity, Position>>(Velocity{4, 0, 0});
  EXPECT_EQ(entity.Get<Position>(), Position{});
  entity.Set<Position>(1.f, 2.f, 3.f);
  EXPECT_EQ(entity.Get<Position>(), (Position{1, 2, 3}));
  EXPECT_EQ(entity.Get<Velocity>().x, 4);
  EXPECT_TRUE(park.Remove(entity));
  EXPECT_FALSE(park.Remove(entity));
  park.Add<Mover>();
  EXPECT_THAT([&] { entity.Get<Position>(); }, ThrowsError("not alive"));
}

TEST(ArchetypeWorld, HandleFromALoopLooksAgainAfterTheWorldIsAssignedTo) {
  Park park;
  const EntityID mover = park.Add<Mover>();
  std::function<const Position*()> find;
  park.Run<Mover>([&find](auto& entity) { find = [entity] { return &entity.template Get<Position>(); }; });
  park = Park(park);
  EXPECT_EQ(find(), &park.GetComponent<Position>(mover));
}

TEST(ArchetypeWorld, RunOverOneArchetypeLeavesOutLargerOnes) {
  Park park;
  park.AddMany<Statue>(30);
  const std::vector<EntityID> movers = park.AddMany<Mover>(200, Position{1, 0, 0});
  const EntityID prop = park.Add<Prop>();
  std::vector<EntityID> seen;
  park.Run<Mover>([&](auto& entity) { seen.push_back(entity); });
  EXPECT_EQ(seen, movers);
  std::as_const(park).Run<Prop>([&](auto& entity) {
    static_assert(std::is_same_v<decltype(entity.template Get<Position>()), const Position&>);
    seen = {entity};
  });
  EXPECT_EQ(seen, std::vector{prop});
  EXPECT_EQ(park.GetEntitiesWith<Velocity>().Count(), 230U);
}

TEST(ArchetypeWorld, RunOverEverythingKnowsEachEntitysComponentsAtCompileTime) {
  Park park;
  park.Add<Statue>();
  park.Add<Prop>();
  park.Add<Mover>();
  std::string log;
  park.Run([&log, turn = '0'](auto entity) mutable {
    log += turn++;
    if constexpr (entity.template Has<Velocity>()) log += entity.template Get<Velocity>().x == 0 ? "v" : "?";
    if (entity.template TryGet<Frozen>() != nullptr) log += "f";
  });
  EXPECT_EQ(log, "0v12vf");
}

TEST(ArchetypeWorld, RunMayAddAndRemoveInAnyArchetype) {
  Park park;
  park.AddMany<Mover>(100);
  const std::vector<EntityID> props = park.AddMany<Prop>(100);
  std::size_t turns = 0;
  park.Run([&](auto& entity) {
    park.Remove(props[turns++ % 50]);
    park.Add<Statue>();
    entity.template Get<Position>().x = 1;
    park.Remove(entity);
    EXPECT_THROW(entity.template Get<Position>(), Error);
  });
  EXPECT_EQ(turns, 150U);
  EXPECT_EQ(park.GetEntityCount(), 150U);
}

TEST(ArchetypeWorld, CopiesWithItsObserversAndEvents) {
  Park park;
  park.OnRemove<Position>(
      [](Park& self, EntityID entity) { self.Send(self.GetComponent<Position>(entity)); });
  const EntityID entity = park.Add<Prop>(Position{1, 2, 3});
  Park copy = park;
  copy.Remove(entity);
  EXPECT_TRUE(park.IsAlive(entity));
  EXPECT_EQ(ToVector(copy.ReadEvents<Position>(ReaderID("test"))), (std::vector{Position{1, 2, 3}}));
}

TEST(ArchetypeWorld, HoldsImmovableAndOverAlignedComponents) {
  struct Guarded : Archetype<std::mutex, Aligned<64>, Number> {};
  ArchetypeWorld<Guarded> world;
  const auto entity = world.Add<Guarded>(Number{3});
  const std::lock_guard lock(entity.Get<std::mutex>());
  EXPECT_EQ(entity.Get<Number>().value, 3);
  EXPECT_TRUE(IsAligned(entity.Get<Aligned<64>>()));
}

}  // namespace
}  // namespace tumbler::test
