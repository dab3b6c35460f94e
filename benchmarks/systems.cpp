// What the system manager adds: function systems, threads, idle systems and change tracking.

#include <chrono>
#include <cmath>
#include <tumbler/jobs.hpp>

#include "tumbler_trials.hpp"

namespace bench {
namespace {

using tumbler::World;
using Movers = ours::Movers<ours::WorldApi<World>>;

struct SystemTrial : Movers {
  using Movers::Movers;
  std::size_t Run() override {
    systems.UpdateAll(*world, kStep);
    return ids.size();
  }

  tumbler::SystemManager systems;
};

struct FunctionSystem : SystemTrial {
  explicit FunctionSystem(const Population& given) : SystemTrial(given) {
    systems.AddSystem("Move", [](Position& p, const Velocity& v, tumbler::DeltaTime dt) {
      p.x += v.x * dt;
      p.y += v.y * dt;
      p.z += v.z * dt;
    });
  }
};

template <std::size_t Threads>
struct Parallel : SystemTrial {
  explicit Parallel(const Population& given) : SystemTrial(given) {
    systems.SetExecutor(&jobs);
    systems.AddParallelSystem("Think", [](Position& p, const Velocity& v) {
      for (int i = 0; i < 32; ++i) p.x = std::sqrt(p.x * p.x + v.y) * 0.999f;
    });
  }

  tumbler::JobSystem jobs{Threads};
};

constexpr std::size_t kTicksPerRun = 100;

/// Systems whose components nothing has.
struct IdleSystems : SystemTrial {
  explicit IdleSystems(const Population& given) : SystemTrial(given) {
    for (std::size_t i = 0; i < given.size; ++i) {
      systems.AddSystem(std::to_string(i), [](Position& p, const Thrust& t) { Integrate(p, t); });
    }
  }
  std::size_t Run() override {
    for (std::size_t tick = 0; tick < kTicksPerRun; ++tick) systems.UpdateAll(*world, kStep);
    return kTicksPerRun * systems.GetSystemCount();
  }
};

struct VirtualCalls : Movers {
  struct Empty : tumbler::ISystem {
    [[gnu::noinline]] void Update(World& /*world*/, float /*deltaTime*/) override { asm volatile(""); }
    const char* GetName() const override { return "Empty"; }
  };

  explicit VirtualCalls(const Population& given) : Movers(given), times(given.size) {
    for (std::size_t i = 0; i < given.size; ++i) systems.push_back(std::make_unique<Empty>());
  }
  std::size_t Run() override {
    for (std::size_t tick = 0; tick < kTicksPerRun; ++tick) {
      for (std::size_t i = 0; i < systems.size(); ++i) {
        systems[i]->Update(*world, kStep);
        times[i] = std::chrono::steady_clock::now();
      }
    }
    return kTicksPerRun * systems.size();
  }

  std::vector<std::unique_ptr<tumbler::ISystem>> systems;
  std::vector<std::chrono::steady_clock::time_point> times;
};

constexpr std::size_t kChangeCount = 10;

/// Ten entities are patched, and then found, either way, by a system that adds up their slots.
struct FindChanges : SystemTrial {
  using SystemTrial::SystemTrial;
  void Reset() override {
    mark += 1.0f;
    for (std::size_t i = 0; i < kChangeCount; ++i) {
      world->Patch<Position>(ids[population.shuffled[i]], [&](Position& p) { p.z = mark; });
    }
  }
  std::uint64_t Checksum() override { return found; }

  float mark = 2.0f;
  std::uint64_t found = 0;
};

struct Reactive : FindChanges {
  explicit Reactive(const Population& given) : FindChanges(given) {
    systems.AddSystem("React", [this](tumbler::Changes<Position> changes) {
      for (const tumbler::Change& change : changes) found += change.entity.GetSlot();
    });
    systems.UpdateAll(*world, kStep);
    found = 0;
  }
};

struct FullPass : FindChanges {
  explicit FullPass(const Population& given) : FindChanges(given) {
    systems.AddSystem("Scan", [this](tumbler::EntityID entity, const Position& p) {
      if (p.z == mark) found += entity.GetSlot();
    });
  }
};

}  // namespace

void EnterSystems(Suite& suite) {
  suite.Time<FunctionSystem>("loop", "system");
  suite.Time<Parallel<1>>("parallel", "one-thread");
  suite.Time<Parallel<2>>("parallel", "world");
  suite.Time<VirtualCalls>("idle-systems", "virtual-calls");
  suite.Time<IdleSystems>("idle-systems", "world");
  suite.Time<FullPass>("changes", "full-pass");
  suite.Time<Reactive>("changes", "world");
}

}  // namespace bench
