#include <functional>
#include <thread>

#include "components.hpp"

namespace tumbler::test {
namespace {

using Visit = std::function<void(EntityID)>;
/// One way to visit the entities that have a Number and are not Frozen.
struct Form {
  const char* name;
  void (*loop)(World&, const Visit&);
};

void PrintTo(const Form& form, std::ostream* out) { *out << form.name; }

auto Thawed(World& world) { return world.GetEntitiesWith<Number>().Without<Frozen>(); }

const Form kForms[] = {
    {"Callback",
     [](World& world, const Visit& visit) { Thawed(world).each([&](EntityID e, Number&) { visit(e); }); }},
    {"Tuples",
     [](World& world, const Visit& visit) {
       for (auto [e, number] : Thawed(world).each()) visit(e);
     }},
    {"Entities",
     [](World& world, const Visit& visit) {
       for (const EntityID e : Thawed(world)) visit(e);
     }},
    {"System",
     [](World& world, const Visit& visit) {
       SystemManager systems;
       systems.AddSystem("Visit", [&](Without<Frozen>, const Number&, EntityID e) { visit(e); });
       systems.UpdateAll(world, 0);
     }},
};

class Loop : public testing::TestWithParam<Form> {
 protected:
  std::vector<EntityID> Run(const Visit& visit) {
    std::vector<EntityID> visited;
    GetParam().loop(m_world, [&](EntityID entity) {
      EXPECT_TRUE(Thawed(m_world).Contains(entity));
      visited.push_back(entity);
      visit(entity);
    });
    return visited;
  }

  std::vector<EntityID> Every(std::size_t step, std::size_t first = 0) const {
    std::vector<EntityID> chosen;
    for (std::size_t i = first; i < m_ids.size(); i += step) chosen.push_back(m_ids[i]);
    return chosen;
  }

  World m_world;
  std::vector<EntityID> m_ids = m_world.SpawnMany(9000, Number{});
};

INSTANTIATE_TEST_SUITE_P(, Loop, testing::ValuesIn(kForms), testing::PrintToStringParamName());

TEST_P(Loop, RunsInSlotOrderWhateverOrderComponentsCameIn) {
  for (const EntityID entity : m_ids) m_world.RemoveComponent<Number>(entity);
  for (std::size_t i = m_ids.size(); i > 0; i -= 3) m_world.AddComponent<Number>(m_ids[i - 3]);
  EXPECT_EQ(Run([](EntityID) {}), Every(3));
}

TEST_P(Loop, DestroyedEntityIsSkipped) {
  EXPECT_EQ(Run([&](EntityID e) { m_world.DestroyEntity(m_ids[e.GetSlot() + 1]); }), Every(2));
}

TEST_P(Loop, MayDestroyTheCurrentEntity) {
  EXPECT_EQ(Run([&](EntityID e) { m_world.DestroyEntity(e); }), m_ids);
  EXPECT_EQ(m_world.GetEntityCount(), 0U);
}

TEST_P(Loop, LeavesOutEntitiesCreatedDuringIt) {
  EXPECT_EQ(Run([&](EntityID) { m_world.Spawn(Number{}); }), m_ids);
  EXPECT_EQ(Run([](EntityID) {}).size(), 18000U);
}

TEST_P(Loop, LeavesOutANewEntityInASlotFreedAhead) {
  const auto visited = Run([&](EntityID e) {
    m_world.DestroyEntity(m_ids[e.GetSlot() + 1]);
    EXPECT_EQ(m_world.SpawnMany(1, Number{})[0].GetSlot(), e.GetSlot() + 1);
  });
  EXPECT_EQ(visited, Every(2));
}

TEST_P(Loop, TestsEachEntityAtItsTurn) {
  for (const EntityID entity : Every(3, 1)) m_world.RemoveComponent<Number>(entity);
  const auto visited = Run([&](EntityID e) {
    if (e.GetSlot() % 3 != 0) return;
    m_world.AddComponent<Number>(m_ids[e.GetSlot() + 1]);
    m_world.AddComponent<Frozen>(m_ids[e.GetSlot() + 2]);
  });
  EXPECT_EQ(visited.size(), 6000U);
  EXPECT_EQ(visited, ToVector(Thawed(m_world)));
}

TEST_P(Loop, VisitsNoneTwiceWhenAComponentIsPutBack) {
  const auto visited = Run([&](EntityID e) {
    for (const EntityID entity : {e, m_ids[0]}) {
      m_world.RemoveComponent<Number>(entity);
      m_world.AddComponent<Number>(entity);
    }
  });
  EXPECT_EQ(visited, m_ids);
}

TEST_P(Loop, SurvivesClearAndCompact) {
  const auto visited = Run([&](EntityID e) {
    if (e != m_ids[99]) return;
    m_world.Clear();
    m_world.SpawnMany(9000, Number{});
    m_world.Compact();
  });
  EXPECT_EQ(visited.size(), 100U);
}

TEST_P(Loop, InnerLoopSeesWhatWasCreatedBeforeItBegan) {
  for (std::size_t i = 100; i < m_ids.size(); ++i) m_world.DestroyEntity(m_ids[i]);
  std::size_t outerTurns = 0;
  Run([&](EntityID outer) {
    ++outerTurns;
    m_world.Spawn(Number{});
    const std::vector<EntityID> before = ToVector(Thawed(m_world));
    const EntityID victim = m_ids[outer.GetSlot() + 1];
    const auto inner = Run([&](EntityID e) {
      if (e == outer && m_world.DestroyEntity(victim)) m_world.Spawn(Number{});
    });
    std::vector<EntityID> expected = before;
    std::erase(expected, victim);
    EXPECT_EQ(inner, expected);
  });
  EXPECT_EQ(outerTurns, 50U);
}

TEST_P(Loop, ThrowClosesIt) {
  EXPECT_THROW(Run([](EntityID) { throw std::runtime_error("stop"); }), std::runtime_error);
  EXPECT_FALSE(StoreOf(m_world).GetBirths().IsLoopOpen());
}

TEST(View, WriteToALaterEntityIsSeenAtItsTurn) {
  World world;
  const std::vector<EntityID> ids = world.SpawnMany(4001, Position{}, Velocity{1, 0, 0});
  world.RemoveComponent<Velocity>(ids.back());
  world.GetEntitiesWith<Position, const Velocity>().each(
      [](Position& p, const Velocity& v) { (&p)[1].x = p.x + v.x; });
  EXPECT_EQ(world.GetComponent<Position>(ids.back()).x, 4000.0f);
}

TEST(View, OptionalTermIsNullWhenAbsentEvenIfItsPoolAppearsMidway) {
  World world;
  const std::vector<EntityID> ids = world.SpawnMany(3, Number{});
  std::vector<int> seen;
  for (auto [e, number, large] : world.GetEntitiesWith<Number, Optional<const Large>>().each()) {
    seen.push_back(large != nullptr ? large->value : 0);
    if (e == ids[0]) world.AddComponent<Large>(ids[2], 7);
  }
  EXPECT_EQ(seen, (std::vector{0, 0, 7}));
}

TEST(View, WithNoRequiredTermMatchesEveryEntity) {
  World world;
  const EntityID bare = world.CreateEntity();
  const EntityID frozen = world.Spawn(Frozen{});
  world.DestroyEntity(world.CreateEntity());
  EXPECT_EQ(ToVector(world.GetEntitiesWith<>()), (std::vector{bare, frozen}));
  EXPECT_EQ(ToVector(world.GetEntitiesWith<Optional<Number>>().Without<Frozen>()), std::vector{bare});
}

TEST(View, PassesAnEmptyTypeLikeAnyOther) {
  World world;
  world.SpawnMany(70, Number{2}, Frozen{});
  world.Spawn(Number{100});
  int sum = 0;
  world.GetEntitiesWith<Frozen, Number>().each([&](Frozen&, Number& number) { sum += number.value; });
  EXPECT_EQ(sum, 140);
}

TEST(View, MadeEarlyStaysUpToDate) {
  World world;
  const auto view = world.GetEntitiesWith<Number>().Without<Frozen, Large>();
  EXPECT_TRUE(view.IsEmpty());
  const EntityID large = world.Spawn(Number{}, Large{});
  const std::vector<EntityID> ids = world.SpawnMany(200, Number{});
  EXPECT_EQ(view.Count(), 200U);
  EXPECT_EQ(view.First(), ids[0]);
  EXPECT_TRUE(view.Contains(ids[5]));
  EXPECT_FALSE(view.Contains(large));
}

TEST(View, OfAConstWorldIsReadOnlyAndMayBeSharedByThreads) {
  World world;
  world.SpawnMany(10000, Number{1});
  const World& shared = world;
  static_assert(std::is_same_v<decltype(*shared.GetEntitiesWith<Number>().each().begin()),
                               std::tuple<EntityID, const Number&>>);
  int sums[4] = {};
  std::vector<std::thread> threads;
  for (int& sum : sums) {
    threads.emplace_back([&shared, &sum] {
      shared.GetEntitiesWith<Number>().Without<Large>().each(
          [&](const Number& number) { sum += number.value; });
      for (const EntityID entity : shared.GetEntitiesWith<Number>())
        sum += shared.GetComponent<Number>(entity).value;
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(sums, testing::Each(20000));
}

}  // namespace
}  // namespace tumbler::test
