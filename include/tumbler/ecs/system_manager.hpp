#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "tumbler/ecs/executor.hpp"
#include "tumbler/ecs/parallel_system.hpp"

namespace tumbler {

/// What one system has cost. Systems that ran side by side share the elapsed time by the work each did.
struct SystemTiming {
  std::string name;
  Phase phase = Phase::Update;
  bool isEnabled = true;
  bool isParallel = false;
  std::uint64_t runs = 0;
  std::chrono::nanoseconds last{};
  std::chrono::nanoseconds total{};
};

/// Owns systems and runs them, by phase and then in the order they were added. With an executor, parallel
/// systems are split over its threads, and the result is the same.
///
/// Systems may be added and removed during an update. A new one first runs in the next update.
class SystemManager {
 public:
  using Clock = std::chrono::steady_clock;
  /// Told of each run of a system, on the thread that called UpdateAll.
  using Profiler =
      std::function<void(const ISystem& system, Clock::time_point start, std::chrono::nanoseconds duration)>;

  /// Adds systems to one phase.
  class InPhase {
   public:
    InPhase(SystemManager& manager, Phase phase) : m_manager(&manager), m_phase(phase) {}

    /// Builds a class system from `args`. The manager owns it.
    template <class T, class... Args>
    T* AddSystem(Args&&... args) const {
      static_assert(std::is_base_of_v<ISystem, T>,
                    "tumbler: AddSystem<T> needs a class derived from ISystem");
      return m_manager->Adopt(std::make_unique<T>(std::forward<Args>(args)...), m_phase,
                              std::is_base_of_v<detail::SplitSystem, T>);
    }

    /// Adds a function that runs on the calling thread. Its parameters are its query.
    template <int&... NoExplicitTypes, class Fn>
    ISystem* AddSystem(std::string name, Fn fn) const {
      return Add<false>(std::move(name), std::move(fn));
    }

    /// Adds a function that touches nothing but its parameters, and so can be split over threads.
    template <class Fn>
    ISystem* AddParallelSystem(std::string name, Fn fn) const {
      return Add<true>(std::move(name), std::move(fn));
    }

   private:
    template <bool IsParallel, class Fn>
    ISystem* Add([[maybe_unused]] std::string&& name, [[maybe_unused]] Fn&& fn) const {
      if constexpr (detail::CheckSystem<Fn, IsParallel>()) {
        using System = detail::FunctionSystem<Fn>;
        return m_manager->Adopt<detail::SplitSystem>(
            std::unique_ptr<detail::SplitSystem>(
                new System(std::move(name), std::forward<Fn>(fn), m_manager->m_cadence)),
            m_phase, IsParallel);
      } else {
        return nullptr;
      }
    }

    SystemManager* m_manager;
    Phase m_phase;
  };

  SystemManager() = default;
  /// A manager of frame systems does not age events, so that what ticks see never depends on the frame rate.
  explicit SystemManager(Cadence cadence) : m_cadence(cadence) {}

  [[nodiscard]] InPhase In(Phase phase) { return {*this, phase}; }

  template <class T, class... Args>
  T* AddSystem(Args&&... args) {
    return In(Phase::Update).AddSystem<T>(std::forward<Args>(args)...);
  }
  template <int&... NoExplicitTypes, class Fn>
  ISystem* AddSystem(std::string name, Fn fn) {
    return In(Phase::Update).AddSystem(std::move(name), std::move(fn));
  }
  template <class Fn>
  ISystem* AddParallelSystem(std::string name, Fn fn) {
    return In(Phase::Update).AddParallelSystem(std::move(name), std::move(fn));
  }

  /// The first system of that name, or null.
  [[nodiscard]] ISystem* GetSystem(std::string_view name) const {
    for (const Entry& entry : m_entries) {
      if (entry.IsNamed(name)) return entry.system.get();
    }
    return nullptr;
  }

  /// Removes the first system of that name. False if there is none.
  bool RemoveSystem(std::string_view name) {
    for (Entry& entry : m_entries) {
      if (!entry.IsNamed(name)) continue;
      entry.isRemoved = true;
      m_isUntidy = true;
      if (!m_isUpdating) Tidy();
      return true;
    }
    return false;
  }

  [[nodiscard]] std::size_t GetSystemCount() const {
    std::size_t count = 0;
    for (const Entry& entry : m_entries) count += entry.isRemoved ? 0 : 1;
    return count;
  }

  /// Calls fn(ISystem&) for each system, in the order they run.
  template <class Fn>
  void ForEachSystem(const Fn& fn) const {
    for (const Entry& entry : m_entries) {
      if (!entry.isRemoved) fn(*entry.system);
    }
  }

  [[nodiscard]] bool IsUpdating() const { return m_isUpdating; }

  /// Not owned. With null, the default, everything runs on the calling thread.
  void SetExecutor(IExecutor* executor) {
    m_executor = executor;
    for (const Entry& entry : m_entries) entry.system->SetExecutor(executor);
  }
  [[nodiscard]] IExecutor* GetExecutor() const { return m_executor; }
  void SetProfiler(Profiler profiler) { m_profiler = std::move(profiler); }

  /// Subscribes the systems to their events. UpdateAll does this itself; call it earlier if other updates
  /// will send events before this manager's first turn.
  void Prepare(World& world) {
    for (std::size_t i = 0, count = m_entries.size(); i < count && i < m_entries.size(); ++i)
      m_entries[i].system->Prepare(world);
  }

  /// Runs each enabled system once. If one throws, its commands and events are discarded and the rest wait
  /// for the next update.
  void UpdateAll(World& world, float deltaTime) {
    if (m_isUpdating) detail::Fail({"UpdateAll: called from one of the manager's own systems"});
    m_isUpdating = true;
    const detail::OnExit end([this] {
      m_isUpdating = false;
      Tidy();
    });
    const std::size_t count = m_entries.size();
    Prepare(world);
    m_now = Clock::now();
    for (std::size_t i = 0; i < count;) {
      if (!m_entries[i].IsDue()) {
        ++i;
      } else if (m_entries[i].isParallel && m_executor != nullptr && m_executor->GetThreadCount() > 1) {
        i = GatherBatch(i, count);
        RunBatch(world, deltaTime);
      } else {
        m_entries[i].system->Update(world, deltaTime);
        const Clock::time_point start = std::exchange(m_now, Clock::now());
        Record(i++, start, m_now - start);
      }
    }
    if (m_cadence == Cadence::Tick) world.ExpireEvents();
  }

  /// In the order they run.
  [[nodiscard]] std::vector<SystemTiming> GetTimings() const {
    std::vector<SystemTiming> timings;
    for (const Entry& entry : m_entries) {
      if (entry.isRemoved) continue;
      timings.push_back({entry.system->GetName(), entry.phase, entry.system->IsEnabled(), entry.isParallel,
                         entry.runs, entry.last, entry.total});
    }
    return timings;
  }

  /// How many commands of the present systems have been dropped because their entity had died.
  [[nodiscard]] std::size_t GetDroppedCommandCount() const {
    std::size_t count = 0;
    for (const Entry& entry : m_entries)
      count += entry.split != nullptr ? entry.split->GetDroppedCommandCount() : 0;
    return count;
  }

  /// A table with a line for each system: its phase, state and time.
  [[nodiscard]] std::string Console_ListSystems() const {
    const std::vector<SystemTiming> timings = GetTimings();
    std::size_t width = 6;
    for (const SystemTiming& timing : timings) width = detail::Larger(width, timing.name.size());
    std::string table = std::string("System").append(width - 6, ' ');
    table += "  Phase      State          Runs    Last ms    Mean ms\n";
    for (const SystemTiming& timing : timings) {
      using Milliseconds = std::chrono::duration<double, std::milli>;
      const auto runs = static_cast<double>(timing.runs);
      char columns[128];
      std::snprintf(columns, sizeof(columns), "  %-9s  %-8s %10.0f %10.3f %10.3f\n", ToString(timing.phase),
                    timing.isEnabled ? "enabled" : "disabled", runs, Milliseconds(timing.last).count(),
                    timing.runs == 0 ? 0.0 : Milliseconds(timing.total).count() / runs);
      table.append(timing.name).append(width - timing.name.size(), ' ').append(columns);
    }
    return table;
  }

 private:
  /// More tasks than threads, so that a thread which draws light ones takes more.
  static constexpr std::size_t kTasksPerThread = 8;

  struct Entry {
    bool IsNamed(std::string_view name) const { return !isRemoved && name == system->GetName(); }
    bool IsDue() const { return !isRemoved && system->IsEnabled(); }

    std::unique_ptr<ISystem> system;
    detail::SplitSystem* split;
    Phase phase;
    bool isParallel;
    bool isRemoved = false;
    std::uint64_t runs = 0;
    std::chrono::nanoseconds last{};
    std::chrono::nanoseconds total{};
  };

  struct Task {
    std::size_t entry;
    std::size_t index;
    Clock::duration time;
  };

  template <class T>
  T* Adopt(std::unique_ptr<T> system, Phase phase, bool isParallel) {
    T* added = system.get();
    detail::SplitSystem* split = nullptr;
    if constexpr (std::is_base_of_v<detail::SplitSystem, T>) split = added;
    m_entries.push_back({std::move(system), split, phase, isParallel});
    m_entries.back().system->SetExecutor(m_executor);
    m_isUntidy = true;
    if (!m_isUpdating) Tidy();
    return added;
  }

  /// Moves new systems to their phase and destroys removed ones.
  void Tidy() {
    if (!std::exchange(m_isUntidy, false)) return;
    for (std::size_t i = 1; i < m_entries.size(); ++i) {
      for (std::size_t k = i; k > 0 && m_entries[k].phase < m_entries[k - 1].phase; --k)
        std::swap(m_entries[k], m_entries[k - 1]);
    }
    std::erase_if(m_entries, [](const Entry& entry) { return entry.isRemoved; });
  }

  /// Collects the parallel systems from `first` on that can run side by side. Returns the entry after them.
  std::size_t GatherBatch(std::size_t first, std::size_t count) {
    m_batch.clear();
    for (std::size_t i = first; i < count; ++i) {
      const Entry& entry = m_entries[i];
      if (!entry.IsDue()) continue;
      if (!entry.isParallel || entry.phase != m_entries[first].phase) return i;
      for (const std::size_t earlier : m_batch) {
        if (detail::Conflict(entry.split->GetAccess(), m_entries[earlier].split->GetAccess())) return i;
      }
      m_batch.push_back(i);
      if (entry.split->TakesCommands()) return i + 1;
    }
    return count;
  }

  void RunBatch(World& world, float deltaTime) {
    const detail::OnExit discard([this] {
      for (const std::size_t entry : m_batch) m_entries[entry].split->Discard();
    });
    m_tasks.clear();
    for (const std::size_t entry : m_batch) {
      const std::size_t tasks =
          m_entries[entry].split->Begin(world, deltaTime, m_executor->GetThreadCount() * kTasksPerThread);
      for (std::size_t index = 0; index < tasks; ++index) m_tasks.push_back({entry, index, {}});
    }
    m_executor->Run(m_tasks.size(), [this](std::size_t index) {
      Task& task = m_tasks[index];
      const Clock::time_point start = Clock::now();
      m_entries[task.entry].split->RunTask(task.index);
      task.time = Clock::now() - start;
    });
    for (const std::size_t entry : m_batch) m_entries[entry].split->End(world);
    RecordBatch();
  }

  void RecordBatch() {
    Clock::time_point start = std::exchange(m_now, Clock::now());
    const auto elapsed = static_cast<double>(std::chrono::nanoseconds(m_now - start).count());
    // One unit of work more each, so that systems with no task share the time too.
    auto allWork = static_cast<double>(m_batch.size());
    for (const Task& task : m_tasks) allWork += static_cast<double>(task.time.count());
    for (const std::size_t entry : m_batch) {
      double work = 1.0;
      for (const Task& task : m_tasks)
        work += task.entry == entry ? static_cast<double>(task.time.count()) : 0.0;
      const std::chrono::nanoseconds share(static_cast<std::int64_t>(elapsed * work / allWork));
      Record(entry, start, share);
      start += std::chrono::duration_cast<Clock::duration>(share);
    }
  }

  void Record(std::size_t index, Clock::time_point start, std::chrono::nanoseconds duration) {
    Entry& entry = m_entries[index];
    ++entry.runs;
    entry.last = duration;
    entry.total += duration;
    if (!m_profiler) return;
    m_profiler(*entry.system, start, duration);
    m_now = Clock::now();
  }

  std::vector<Entry> m_entries;
  std::vector<std::size_t> m_batch;
  std::vector<Task> m_tasks;
  IExecutor* m_executor = nullptr;
  Profiler m_profiler;
  Clock::time_point m_now;  ///< When the last system ended, so that timing costs one clock read a system.
  Cadence m_cadence = Cadence::Tick;
  bool m_isUpdating = false;
  bool m_isUntidy = false;
};

}  // namespace tumbler
