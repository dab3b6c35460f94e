#include <functional>
#include <string>

#include "components.hpp"
#include "invariants.hpp"

namespace tumbler::test {
namespace {

/// Runs user code in its constructor and its destructor.
struct Meddler {
  using Action = std::function<void()>;
  Meddler(const Action& onBirth, Action onDeath) : atDeath(std::move(onDeath)) {
    if (onBirth) onBirth();
  }
  Meddler(Meddler&&) = delete;
  ~Meddler() {
    if (atDeath) atDeath();
    EXPECT_EQ(canary, 42);
  }
  Action atDeath;
  int canary = 42;
};

/// The same, small enough to lie in the page.
struct SmallMeddler {
  explicit SmallMeddler(const Meddler::Action& onBirth) { onBirth(); }
  int value = 1;
};

class Observers : public testing::Test {
 protected:
  void TearDown() override { EXPECT_EQ(FindFault(StoreOf(m_world)), ""); }

  auto Note(const char* word) {
    return [this, word](World&, EntityID) { m_log += word; };
  }

  std::string m_log;
  World m_world;
};
using ReEntry = Observers;

TEST_F(Observers, HearOfEveryWayToAddPatchAndRemove) {
  m_world.OnAdd<Number>(Note("+"));
  m_world.OnPatch<Number>(Note("~"));
  m_world.OnRemove<Number>(Note("-"));
  m_world.AddPrefab("one", Prefab::Of(Number{}));
  const EntityID entity = m_world.CreateEntity();
  m_world.AddComponent<Number>(entity);
  m_world.Patch<Number>(entity, [](Number& number) { number.value = 1; });
  m_world.SetComponent<Number>(entity, 2);
  m_world.GetComponent<Number>(entity).value = 3;
  m_world.RemoveComponent<Number>(entity);
  m_world.SetComponent<Number>(entity, 4);
  m_world.DestroyEntity(entity);
  EXPECT_EQ(m_log, "+~~-+-");
  m_world.Spawn(Number{});
  m_world.Spawn(Number{});
  m_world.SpawnMany(2, Number{});
  m_world.Instantiate("one");
  m_world.Clear();
  EXPECT_EQ(m_log, "+~~-+-+++++-----");
}

TEST_F(Observers, SeeAWholeEntityAndRunInRegistrationOrder) {
  m_world.Spawn(Number{}, Position{});
  const auto read = [this](World& world, EntityID entity) {
    m_log += std::to_string(world.GetComponent<Number>(entity).value);
  };
  m_world.OnAdd<Position>(read);
  m_world.OnAdd<Number>(Note("n"));
  m_world.OnRemove<Position>(Note("p"));
  m_world.OnRemove<Number>(read);
  m_world.DestroyEntity(m_world.Spawn(Number{7}, Position{}));
  EXPECT_EQ(m_log, "7np7");
}

TEST_F(Observers, MayBeAddedAndRemovedFromInsideOne) {
  ObserverID first{};
  first = m_world.OnAdd<Number>([&](World& world, EntityID) {
    EXPECT_TRUE(world.RemoveObserver(first));
    for (int i = 0; i < 50; ++i) world.OnAdd<Position>(Note("p"));
    world.OnAdd<Number>(Note("b"));
    m_log += "a";
  });
  m_world.Spawn(Number{});
  m_world.Spawn(Number{});
  EXPECT_EQ(m_log, "ab");
  EXPECT_FALSE(m_world.RemoveObserver(first));
}

TEST_F(Observers, FollowACloneOrAMoveAndAreGivenThatWorld) {
  m_world.OnAdd<Number>([](World& world, EntityID entity) { world.AddComponent<Frozen>(entity); });
  World copy = m_world.Clone();
  World moved = std::move(copy);
  EXPECT_TRUE(moved.HasComponent<Frozen>(moved.Spawn(Number{})));
  EXPECT_EQ(m_world.GetEntityCount(), 0U);
}

TEST_F(Observers, ThrowInOnRemoveRemovesNothing) {
  const EntityID entity = m_world.Spawn(Number{}, Position{});
  m_world.OnRemove<Number>([](World&, EntityID) { throw std::runtime_error("no"); });
  EXPECT_THROW(m_world.RemoveComponent<Number>(entity), std::runtime_error);
  EXPECT_THROW(m_world.DestroyEntity(entity), std::runtime_error);
  EXPECT_TRUE((m_world.GetEntitiesWith<Number, Position>().Contains(entity)));
}

TEST_F(ReEntry, OnAddMayDestroyTheEntity) {
  m_world.OnAdd<Number>([](World& world, EntityID entity) { world.DestroyEntity(entity); });
  m_world.OnAdd<Position>(Note("unreachable"));
  m_world.SpawnMany(100, Number{}, Position{});
  EXPECT_EQ(m_world.GetEntityCount(), 0U);
  EXPECT_EQ(m_log, "");
}

TEST_F(ReEntry, EachOnRemoveFiresOnceThoughObserversRemoveAndDestroy) {
  m_world.OnRemove<Number>([&](World& world, EntityID entity) {
    m_log += "a";
    world.RemoveComponent<Position>(entity);
    world.RemoveComponent<Number>(entity);
  });
  m_world.OnRemove<Position>([&](World& world, EntityID entity) {
    m_log += "b";
    world.DestroyEntity(entity);
  });
  m_world.OnRemove<Number>(Note("c"));
  EXPECT_TRUE(m_world.RemoveComponent<Number>(m_world.Spawn(Number{}, Position{})));
  EXPECT_TRUE(m_world.DestroyEntity(m_world.Spawn(Number{}, Position{})));
  EXPECT_EQ(m_log, "abcabc");
  EXPECT_EQ(m_world.GetEntityCount(), 0U);
}

TEST_F(ReEntry, TwoEntitiesMayDestroyEachOther) {
  const std::vector<EntityID> ids = m_world.SpawnMany(2, Number{});
  m_world.OnRemove<Number>([&](World& world, EntityID entity) {
    m_log += "x";
    world.DestroyEntity(ids[1 - entity.GetSlot()]);
  });
  m_world.DestroyEntity(ids[0]);
  EXPECT_EQ(m_log, "xx");
  EXPECT_EQ(m_world.GetEntityCount(), 0U);
}

TEST_F(ReEntry, ClearEndsThoughObserversRespawn) {
  m_world.SpawnMany(100, Number{});
  m_world.OnRemove<Number>([](World& world, EntityID) { world.Spawn(Number{1}); });
  m_world.Clear();
  int sum = 0;
  m_world.GetEntitiesWith<Number>().each([&](Number& number) { sum += number.value; });
  EXPECT_EQ(sum, 100);
}

TEST_F(ReEntry, DestructorMayDestroyItsEntitySpawnAndCompact) {
  for (const bool byRemoval : {true, false}) {
    const EntityID entity = m_world.CreateEntity();
    EntityID heir;
    m_world.AddComponent<Meddler>(entity, nullptr, [&] {
      m_world.DestroyEntity(entity);
      m_world.Compact();
      heir = m_world.CreateEntity();
      m_world.AddComponent<Meddler>(heir, nullptr, nullptr).canary = 42;
    });
    EXPECT_TRUE(byRemoval ? m_world.RemoveComponent<Meddler>(entity) : m_world.DestroyEntity(entity));
    EXPECT_FALSE(m_world.IsAlive(entity));
    EXPECT_NE(heir.GetSlot(), entity.GetSlot());
    EXPECT_TRUE(m_world.HasComponent<Meddler>(heir));
  }
}

TEST_F(ReEntry, WhatADestructorAddsToTheDyingEntityDiesToo) {
  Counted::Tally tally;
  m_world.DestroyEntity(m_world.Spawn(Counted(tally)));
  const EntityID entity = m_world.CreateEntity();
  m_world.AddComponent<Meddler>(entity, nullptr, [&] { m_world.AddComponent<Counted>(entity, tally); });
  m_world.DestroyEntity(entity);
  EXPECT_EQ(tally.alive, 0);
}

TEST_F(ReEntry, ConstructorMayGrowTheWorldOrDestroyItsEntity) {
  const std::vector<EntityID> ids = m_world.SpawnMany(4);
  m_world.AddComponent<SmallMeddler>(ids[0], [] {});
  m_world.AddComponent<SmallMeddler>(ids[1], [&] {
    for (const EntityID other : m_world.SpawnMany(9000)) m_world.AddComponent<SmallMeddler>(other, [] {});
    m_world.AddComponent<Number>(ids[1]);
  });
  m_world.AddComponent<SmallMeddler>(ids[2], [&] { m_world.DestroyEntity(ids[2]); });
  m_world.AddComponent<Meddler>(ids[3], [&] { m_world.DestroyEntity(ids[3]); }, [&] { m_log += "x"; });
  EXPECT_EQ(m_world.GetEntitiesWith<SmallMeddler>().Count(), 9002U);
  EXPECT_FALSE(m_world.IsAlive(ids[2]) || m_world.IsAlive(ids[3]));
  EXPECT_EQ(m_log, "x");
}

TEST_F(ReEntry, ConstructorCannotAddItsOwnTypeToItsOwnEntity) {
  const std::vector<EntityID> ids = m_world.SpawnMany(2);
  m_world.AddComponent<SmallMeddler>(ids[0], [] {});
  const auto addAgain = [&] { m_world.AddComponent<SmallMeddler>(ids[1], [] {}); };
  EXPECT_THAT([&] { m_world.AddComponent<SmallMeddler>(ids[1], addAgain); }, ThrowsError("still running"));
  EXPECT_FALSE(m_world.HasComponent<SmallMeddler>(ids[1]));
}

TEST_F(ReEntry, DestructorsFindTheWorldWholeWhileItIsDestroyed) {
  {
    World world;
    world.SetResource<Number>(5);
    world.OnRemove<Meddler>(Note("observer"));
    const std::vector<EntityID> ids = world.SpawnMany(2);
    world.AddComponent<Meddler>(ids[0], nullptr, [&world, this, other = ids[1]] {
      world.DestroyEntity(other);
      m_log += std::to_string(world.GetResource<Number>().value);
      world.AddComponent<Meddler>(world.Spawn(Position{}), nullptr, [this] { m_log += "c"; });
    });
    world.AddComponent<Meddler>(ids[1], nullptr, [this] { m_log += "b"; });
  }
  EXPECT_EQ(m_log, "b5c");
}

}  // namespace
}  // namespace tumbler::test
