#include <cmath>
#include <limits>
#include <numeric>
#include <string>

#include "components.hpp"

namespace tumbler::test {
namespace {

class Writer : public ISystem {
 public:
  Writer(const char* name, std::string& log) : m_name(name), m_log(&log) {}
  void Update(World&, float) override { *m_log += m_name; }
  const char* GetName() const override { return m_name; }

 private:
  const char* m_name;
  std::string* m_log;
};

/// Has only a template operator, as glm's vectors do.
template <class T>
struct Scalar {
  T value;
};
template <class T>
Scalar<T> operator*(Scalar<T> scalar, T factor) {
  return {scalar.value * factor};
}

void Double(Number& number) noexcept { number.value *= 2; }

class Systems : public testing::Test {
 protected:
  std::string Tick() {
    m_systems.UpdateAll(m_world, 0.5f);
    return std::exchange(m_log, "");
  }

  std::string m_log;
  World m_world;
  SystemManager m_systems;
};

TEST_F(Systems, RunByPhaseAndThenInTheOrderAdded) {
  m_systems.In(Phase::Late).AddSystem<Writer>("l", m_log);
  m_systems.AddSystem<Writer>("1", m_log);
  m_systems.In(Phase::AI).AddSystem("AI", [&] { m_log += "b"; });
  m_systems.In(Phase::Physics).AddSystem<Writer>("p", m_log);
  m_systems.In(Phase::Animation).AddParallelSystem("Pose", [&] { m_log += "a"; });
  m_systems.AddSystem<Writer>("2", m_log);
  m_systems.In(Phase::Input).AddSystem<Writer>("i", m_log);
  EXPECT_EQ(Tick(), "i12pabl");
}

TEST_F(Systems, AreFoundDisabledAndRemovedByName) {
  Writer* a = m_systems.AddSystem<Writer>("a", m_log);
  m_systems.AddSystem<Writer>("b", m_log);
  m_systems.AddSystem<Writer>("c", m_log);
  EXPECT_EQ(m_systems.GetSystem("a"), a);
  EXPECT_EQ(m_systems.GetSystem("z"), nullptr);
  a->SetEnabled(false);
  EXPECT_TRUE(m_systems.RemoveSystem("b"));
  EXPECT_FALSE(m_systems.RemoveSystem("b"));
  EXPECT_EQ(m_systems.GetSystemCount(), 2U);
  EXPECT_EQ(Tick(), "c");
  EXPECT_THAT(m_systems.Console_ListSystems(),
              testing::ContainsRegex("\na +Update +disabled +0 .*\nc +Update +enabled +1 "));
}

TEST_F(Systems, MayAddAndRemoveSystemsThemselvesIncluded) {
  m_systems.AddSystem("Once", [this, word = std::string("a long word that lives on the heap")] {
    m_systems.RemoveSystem("Once");
    m_systems.RemoveSystem("b");
    for (int i = 0; i < 20; ++i) m_systems.In(Phase::Input).AddSystem<Writer>("", m_log);
    m_systems.In(Phase::Input).AddSystem<Writer>("n", m_log);
    m_log += word[0];
  });
  m_systems.AddSystem<Writer>("b", m_log);
  m_systems.AddSystem<Writer>("c", m_log);
  EXPECT_EQ(Tick(), "ac");
  EXPECT_EQ(Tick(), "nc");
}

TEST_F(Systems, ParametersInAnyOrderAreTheQuery) {
  struct Target {
    EntityID entity;
  };
  const EntityID beacon = m_world.Spawn(Number{100});
  const EntityID slow = m_world.Spawn(Position{}, Target{beacon});
  const EntityID fast = m_world.Spawn(Position{}, Target{slow}, Velocity{8, 0, 0});
  const EntityID frozen = m_world.Spawn(Position{}, Target{beacon}, Frozen{});
  m_world.SetResource<Number>(2);
  m_world.SetResource<std::vector<EntityID>>();
  m_systems.AddSystem("Move", [](DeltaTime dt, const Velocity* velocity, Res<const Number> gain,
                                 Without<Frozen>, Position& position, Lookup<const Number> numbers,
                                 const Target& target, EntityID entity, Res<std::vector<EntityID>> moved) {
    position.x = (Scalar<float>{velocity != nullptr ? velocity->x : 1.0f} * dt).value *
                 static_cast<float>(gain->value);
    if (numbers.Has(target.entity)) position.y = static_cast<float>(numbers.Get(target.entity).value);
    moved->push_back(entity);
  });
  Tick();
  EXPECT_EQ(m_world.GetComponent<Position>(slow), (Position{1, 100, 0}));
  EXPECT_EQ(m_world.GetComponent<Position>(fast), (Position{8, 0, 0}));
  EXPECT_EQ(m_world.GetComponent<Position>(frozen), Position{});
  EXPECT_EQ(m_world.GetResource<std::vector<EntityID>>(), (std::vector{slow, fast}));
}

TEST_F(Systems, FunctionWithNoEntityParameterRunsOnceATick) {
  m_world.SpawnMany(3, Number{1});
  m_systems.AddSystem("Double", Double);
  m_systems.AddSystem("Count", [&](World& world, const DeltaTime& dt) {
    m_log += std::to_string(static_cast<float>(world.GetComponent<Number>(EntityID(2, 1)).value) * dt);
  });
  EXPECT_EQ(Tick(), "1.000000");
}

TEST_F(Systems, CommandsAreAppliedBeforeTheNextSystem) {
  m_world.SpawnMany(2, Number{});
  m_systems.AddSystem("Breed", [&](const Number&, Commands& later) {
    later.Spawn(Number{});
    m_log += std::to_string(m_world.GetEntityCount());
  });
  m_systems.AddSystem("Count", [&](const Number&) { m_log += "."; });
  EXPECT_EQ(Tick(), "22....");
}

TEST_F(Systems, MissingResourceNamesTheSystemAndTheType) {
  m_systems.AddSystem("Score", [](Res<Number>) {});
  EXPECT_THAT([&] { Tick(); }, ThrowsError("\"Score\"", "Number", "SetResource"));
}

TEST_F(Systems, ThrowDiscardsThatSystemsCommandsAndEvents) {
  bool fails = true;
  m_systems.AddSystem("Flaky", [&](Commands& later, EventWriter<Number> events) {
    later.Spawn(Number{});
    events.Send({});
    if (std::exchange(fails, false)) throw std::runtime_error("once");
  });
  EXPECT_THROW(Tick(), std::runtime_error);
  Tick();
  EXPECT_EQ(m_world.GetEntityCount(), 1U);
  EXPECT_EQ(m_world.ReadEvents<Number>(ReaderID("test")).size(), 1U);
}

TEST_F(Systems, UpdateFromInsideAnUpdateIsRefused) {
  m_systems.AddSystem("Again", [&] { Tick(); });
  EXPECT_THAT([&] { Tick(); }, ThrowsError("UpdateAll"));
}

TEST_F(Systems, ProfilerIsToldOfEachRunThatTheTimingsAddUp) {
  m_systems.AddSystem<Writer>("a", m_log);
  std::chrono::nanoseconds total{};
  m_systems.SetProfiler(
      [&](const ISystem& system, SystemManager::Clock::time_point, std::chrono::nanoseconds duration) {
        m_log += system.GetName();
        total += duration;
      });
  EXPECT_EQ(Tick(), "aa");
  Tick();
  EXPECT_EQ(m_systems.GetTimings().at(0).runs, 2U);
  EXPECT_EQ(m_systems.GetTimings().at(0).total, total);
}

TEST(Level, AdvanceRunsWholeTicksAndThenOneFrame) {
  Level level(0.1);
  std::vector<float> steps;
  level.GetSystems().AddSystem("Tick", [&](DeltaTime dt) { steps.push_back(dt); });
  level.GetFrameSystems().AddSystem("Frame", [&](DeltaTime dt) { steps.push_back(-dt); });
  EXPECT_EQ(level.Advance(0.05), 0);
  EXPECT_EQ(level.Advance(0.175), 2);
  EXPECT_NEAR(level.GetAlpha(), 0.25f, 1e-6f);
  level.Tick();
  EXPECT_EQ(level.GetTickCount(), 3U);
  EXPECT_EQ(steps, (std::vector{-0.05f, 0.1f, 0.1f, -0.175f, 0.1f}));
}

TEST(Level, TenSecondsAreSixHundredTicksAtAnyFrameRate) {
  for (const int rate : {7, 24, 30, 50, 60, 75, 144, 1000}) {
    Level level;
    for (int frame = 0; frame < rate * 10; ++frame) level.Advance(1.0f / static_cast<float>(rate));
    EXPECT_EQ(level.GetTickCount(), 600U) << rate;
  }
}

TEST(Level, AnHoursStallRunsFifteenTicksAndReportsTheDroppedTime) {
  Level level;
  EXPECT_EQ(level.Advance(3600), 15);
  EXPECT_DOUBLE_EQ(level.GetDroppedTime(), 3599.75);
  EXPECT_EQ(level.Advance(1.0 / 60), 1);
}

TEST(Level, EventsAreSeenOnceAtZeroOneOrFiveTicksAFrame) {
  struct Key {
    int value;
  };
  Level level;
  std::vector<int> keys;
  std::vector<int> shown;
  int ticks = 0;
  int frames = 0;
  level.GetSystems().AddSystem("Play", [&](EventReader<Key> pressed, EventWriter<Number> events) {
    for (const Key& key : pressed) keys.push_back(key.value);
    events.Send({ticks++});
  });
  level.GetFrameSystems().AddSystem("Show", [&](EventReader<Number> events) {
    for (const Number& event : events) shown.push_back(event.value);
  });
  for (const int due : {5, 0, 0, 0, 0, 1, 5, 5, 0, 1}) {
    level.GetWorld().Send(Key{frames++});
    EXPECT_EQ(level.Advance(due / 60.0), due);
  }
  const auto upTo = [](int count) {
    std::vector<int> numbers(static_cast<std::size_t>(count));
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
  };
  EXPECT_EQ(keys, upTo(frames));
  EXPECT_EQ(shown, upTo(17));
}

TEST(Level, PauseAndTimeScaleChangeOnlyHowManyTicksAreDue) {
  Level level;
  int frames = 0;
  level.GetFrameSystems().AddSystem("Draw", [&] { ++frames; });
  level.GetSystems().AddSystem("Stop", [&] { level.SetPaused(level.GetTickCount() == 9); });
  level.SetTimeScale(0.5);
  EXPECT_EQ(level.Advance(0.2), 6);
  EXPECT_EQ(level.Advance(0.2), 4);
  EXPECT_EQ(level.Advance(0.2), 0);
  EXPECT_EQ(frames, 3);
  level.SetPaused(false);
  EXPECT_EQ(level.Advance(0.1), 3);
  EXPECT_THAT([&] { level.SetTimeScale(0); }, ThrowsError("SetTimeScale"));
}

TEST(Level, ListenersAndDeferredWorkRunBetweenTicks) {
  struct Listener final : ITickListener {
    void BeforeTick() override { log += '<'; }
    void AfterTick() override { log += '>'; }
    std::string log;
  } listener;
  std::string& log = listener.log;
  Level level;
  level.AddListener(listener);
  level.GetSystems().AddSystem("Tick", [&] {
    level.Defer([&] { log += 'd'; });
    log += 't';
  });
  level.GetFrameSystems().AddSystem("Frame", [&] {
    level.Defer([&] { level.RemoveListener(listener); });
    log += 'f';
  });
  level.Advance(2 * level.GetStep());
  level.Tick();
  level.Defer([&] { log += '!'; });
  EXPECT_EQ(log, "<t>d<t>dftd!");
}

TEST(Level, BadTimesAreRefused) {
  Level level;
  for (const double bad : {-1.0, std::nan(""), std::numeric_limits<double>::infinity()}) {
    EXPECT_THAT([&] { level.Advance(bad); }, ThrowsError("Advance"));
    EXPECT_THAT([&] { const Level other(bad); }, ThrowsError("step"));
  }
  EXPECT_EQ(level.Advance(1.0 / 60), 1);
}

}  // namespace
}  // namespace tumbler::test
