#include <memory>

#include "components.hpp"

namespace tumbler::test {
namespace {

std::vector<int> Values(const EventReader<Number>& events) {
  std::vector<int> values;
  for (const Number& event : events) values.push_back(event.value);
  return values;
}

auto Collect(std::vector<int>& into) {
  return [&into](EventReader<Number> events) {
    for (const Number& event : events) into.push_back(event.value);
  };
}

TEST(Events, ReadersBeforeAndAfterTheWriterSeeEachOnce) {
  World world;
  SystemManager systems;
  std::vector<int> early;
  std::vector<int> late;
  systems.AddSystem("Read", Collect(early));
  systems.AddSystem("Write", [next = 1](EventWriter<Number> events) mutable { events.Send({next++}); });
  systems.AddSystem("Read", Collect(late));
  world.Send(Number{0});
  for (int tick = 0; tick < 3; ++tick) systems.UpdateAll(world, 0);
  EXPECT_EQ(early, (std::vector{0, 1, 2}));
  EXPECT_EQ(late, (std::vector{0, 1, 2, 3}));
}

TEST(Events, WaitForADisabledSystemButNotForARemovedOne) {
  Counted::Tally tally;
  World world;
  SystemManager systems;
  std::size_t seen = 0;
  ISystem* reader = systems.AddSystem("Read", [&](EventReader<Counted> events) { seen += events.size(); });
  const auto run = [&] {
    for (int tick = 0; tick < 100; ++tick) {
      world.Send(Counted(tally));
      systems.UpdateAll(world, 0);
    }
  };
  reader->SetEnabled(false);
  run();
  reader->SetEnabled(true);
  systems.UpdateAll(world, 0);
  EXPECT_EQ(seen, 100U);
  systems.RemoveSystem("Read");
  run();
  EXPECT_EQ(tally.alive, 1);
}

TEST(Events, StayInPlaceWhileMoreAreSent) {
  World world;
  const ReaderID reader("test");
  world.Send(Number{5});
  for (const Number& event : world.ReadEvents<Number>(reader)) {
    for (int i = 0; i < 1000; ++i) world.Send(event);
  }
  EXPECT_EQ(Values(world.ReadEvents<Number>(reader)), std::vector(1000, 5));
}

TEST(Events, KeepTheirOrderWhileBuffersAreReusedAndCompacted) {
  World world;
  const ReaderID reader("test");
  world.Subscribe<Number>(reader);
  int sent = 0;
  int read = 0;
  for (int tick = 0; tick < 300; ++tick) {
    for (int i = 0; i < tick * 37 % 150; ++i) world.Send(Number{sent++});
    if (tick % 7 == 5) {
      for (const Number& event : world.ReadEvents<Number>(reader)) ASSERT_EQ(event.value, read++);
    }
    world.ExpireEvents();
    if (tick % 11 == 0) world.Compact();
  }
  EXPECT_EQ(read, sent);
}

TEST(Events, CloneHasThePendingOnesAndEachReadersPlace) {
  World world;
  const ReaderID reader("test");
  world.Send(Number{1});
  world.ReadEvents<Number>(reader);
  world.Send(Number{2});
  World copy = world.Clone();
  EXPECT_EQ(Values(world.ReadEvents<Number>(reader)), std::vector{2});
  EXPECT_EQ(Values(copy.ReadEvents<Number>(reader)), std::vector{2});
}

TEST(Events, NewReaderDoesNotSeeWhatASlowOneHoldsBack) {
  World world;
  const ReaderID slow("slow");
  world.Subscribe<Number>(slow);
  for (int tick = 0; tick < 5; ++tick) {
    world.Send(Number{tick});
    world.ExpireEvents();
  }
  EXPECT_EQ(Values(world.ReadEvents<Number>(ReaderID("new"))), std::vector{4});
  EXPECT_EQ(world.ReadEvents<Number>(slow).size(), 5U);
}

TEST(Events, MayBeMoveOnlyOrOverAligned) {
  World world;
  const ReaderID reader("test");
  world.Send(std::make_unique<int>(3));
  world.Send(Aligned<256>{});
  EXPECT_EQ(**world.ReadEvents<std::unique_ptr<int>>(reader).begin(), 3);
  EXPECT_TRUE(IsAligned(*world.ReadEvents<Aligned<256>>(reader).begin()));
  EXPECT_THAT([&] { return world.Clone(); }, ThrowsError("Clone", "event", "unique_ptr"));
}

class Reactive : public testing::Test {
 protected:
  using Kind = Change::Kind;

  Reactive() {
    m_systems.AddSystem("React",
                        [this](Changes<Number> changes) { m_seen.assign(changes.begin(), changes.end()); });
  }

  const std::vector<Change>& Tick() {
    m_systems.UpdateAll(m_world, 0);
    return m_seen;
  }

  void Touch(EntityID entity) {
    m_world.Patch<Number>(entity, [](Number& number) { ++number.value; });
  }

  World m_world;
  SystemManager m_systems;
  std::vector<Change> m_seen;
};

TEST_F(Reactive, SeesEverythingAtFirstAndThenOnlyWhatChanged) {
  const std::vector<EntityID> ids = m_world.SpawnMany(100'000, Number{});
  EXPECT_EQ(Tick().size(), ids.size());
  EXPECT_TRUE(Tick().empty());
  Touch(ids[900]);
  Touch(ids[900]);
  m_world.DestroyEntity(ids[500]);
  const EntityID heir = m_world.Spawn(Number{});
  m_world.SetComponent<Number>(ids[3], 1);
  m_world.GetComponent<Number>(ids[4]).value = 1;
  EXPECT_EQ(Tick(), (std::vector<Change>{{ids[3], Kind::Patched},
                                         {ids[500], Kind::Removed},
                                         {heir, Kind::Added},
                                         {ids[900], Kind::Patched}}));
  EXPECT_EQ(m_world.GetComponent<Number>(ids[900]).value, 2);
  EXPECT_TRUE(Tick().empty());
}

TEST_F(Reactive, SeesTheNetEffectOfSeveralChanges) {
  const std::vector<EntityID> ids = m_world.SpawnMany(2, Number{});
  Tick();
  m_world.DestroyEntity(m_world.Spawn(Number{}));
  const EntityID added = m_world.Spawn(Number{});
  Touch(added);
  m_world.RemoveComponent<Number>(ids[0]);
  m_world.AddComponent<Number>(ids[0]);
  Touch(ids[1]);
  m_world.RemoveComponent<Number>(ids[1]);
  EXPECT_EQ(Tick(),
            (std::vector<Change>{{ids[0], Kind::Patched}, {ids[1], Kind::Removed}, {added, Kind::Added}}));
}

TEST_F(Reactive, ReadersAreIndependentAndGoOnInAClone) {
  const EntityID entity = m_world.Spawn(Number{});
  ChangeReader<Number> other(ReaderID("other"));
  EXPECT_EQ(other.Read(m_world).size(), 1U);
  Tick();
  Touch(entity);
  m_world = m_world.Clone();
  EXPECT_EQ(Tick(), (std::vector<Change>{{entity, Kind::Patched}}));
  m_world.DestroyEntity(entity);
  for (int tick = 0; tick < 5; ++tick) Tick();
  EXPECT_EQ(ToVector(other.Read(m_world)), (std::vector<Change>{{entity, Kind::Removed}}));
}

}  // namespace
}  // namespace tumbler::test
