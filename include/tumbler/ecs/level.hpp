#pragma once

#include <cfloat>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "tumbler/ecs/system_manager.hpp"

namespace tumbler {

/// Is told when a Level is between two ticks, where the state may be copied or replaced.
class ITickListener {
 public:
  virtual ~ITickListener() = default;

  virtual void BeforeTick() {}
  virtual void AfterTick() {}
  virtual void AfterFrame() {}
  /// The state has been replaced by one that the earlier ticks did not lead to.
  virtual void AfterLoad() {}
};

/// A world, the systems that simulate it in fixed steps, and the systems that present it once a frame.
class Level {
 public:
  static constexpr double kDefaultStep = 1.0 / 60.0;
  /// The most that one Advance catches up, in seconds. Without a limit, slow ticks would breed more ticks.
  static constexpr double kMaxCatchUp = 0.25;

  Level() = default;
  /// `step` is the length of a tick in seconds.
  explicit Level(double step) : m_step(step) {
    if (!(step >= kShortestStep && step <= FLT_MAX)) {
      detail::Fail({"Level: the step must be a finite number of seconds, a microsecond at least, not ",
                    std::to_string(step)});
    }
  }
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;
  virtual ~Level() = default;

  World& GetWorld() { return m_world; }
  const World& GetWorld() const { return m_world; }
  SystemManager& GetSystems() { return m_systems; }
  const SystemManager& GetSystems() const { return m_systems; }
  SystemManager& GetFrameSystems() { return m_frameSystems; }
  const SystemManager& GetFrameSystems() const { return m_frameSystems; }

  /// Runs the tick systems once, even while paused.
  void Tick() {
    if (IsTicking()) detail::Fail({"Tick: called from inside a tick"});
    Tell(&ITickListener::BeforeTick);
    {
      ShowClock(m_tickCount + 1);
      const detail::OnExit end([this] { ShowClock(); });
      m_systems.UpdateAll(m_world, static_cast<float>(m_step));
      FinishTick();
      if (++m_tickCount > m_furthestTick) m_furthestTick = m_tickCount;
    }
    Tell(&ITickListener::AfterTick);
    RunDeferred();
  }

  /// Lets `seconds` pass: runs the whole ticks now due, then the frame systems once. Returns the number of
  /// ticks.
  int Advance(double seconds) {
    if (!(seconds >= 0.0 && seconds <= DBL_MAX)) {
      detail::Fail({"Advance: the time must be a finite number of seconds, zero or more, not ",
                    std::to_string(seconds)});
    }
    const double limit = m_step > kMaxCatchUp ? m_step : kMaxCatchUp;
    const double kept = seconds > limit ? limit : seconds;
    m_droppedTime += seconds - kept;
    if (!m_isPaused) m_ticksDue += kept * m_timeScale / m_step;

    ForgetFuture();
    m_frameSystems.Prepare(m_world);
    int ticks = 0;
    for (; m_ticksDue >= 1.0 - kSlack && !m_isPaused; ++ticks) {
      m_ticksDue -= 1.0;
      Tick();
      ForgetFuture();  // Its deferred work may have rewound.
    }
    if (m_ticksDue >= 1.0 - kSlack) m_ticksDue = 0.0;  // A tick paused the level.
    m_frameSystems.UpdateAll(m_world, static_cast<float>(kept));
    Tell(&ITickListener::AfterFrame);
    RunDeferred();
    return ticks;
  }

  /// Calls `work` when the tick or the frame systems now running have ended, or at once if none is. This is
  /// how a system saves, loads or restores. It is no part of the simulation, so a tick that is being
  /// resimulated or replayed does not do it again.
  void Defer(std::function<void()> work) {
    if (IsTicking() && (IsResimulating() || m_isReplaying)) return;
    m_deferred.push_back(std::move(work));
    RunDeferred();
  }

  /// Says that the ticks are those of a recording. ReplaySystem calls it.
  void SetReplaying(bool isReplaying) { m_isReplaying = isReplaying; }

  /// While paused, Advance runs only the frame systems.
  void SetPaused(bool isPaused) { m_isPaused = isPaused; }
  [[nodiscard]] bool IsPaused() const { return m_isPaused; }

  /// Simulated seconds for each second given to Advance. A tick keeps its length, so no result changes.
  void SetTimeScale(double scale) {
    if (!(scale >= 1 / kMaxTimeScale && scale <= kMaxTimeScale))
      detail::Fail({"SetTimeScale: the scale must be from 0.001 to 1000, not ", std::to_string(scale)});
    m_timeScale = scale;
  }
  [[nodiscard]] double GetTimeScale() const { return m_timeScale; }

  /// Not owned: remove it before it dies. Listeners are told in the order they were added.
  void AddListener(ITickListener& listener) { m_listeners.push_back(&listener); }
  void RemoveListener(const ITickListener& listener) {
    for (ITickListener*& entry : m_listeners) {
      if (entry == &listener) entry = nullptr;
    }
    if (m_tellDepth == 0) std::erase(m_listeners, nullptr);
  }

  /// Calls each listener's AfterLoad. Loading a save does this.
  void AnnounceLoad() { Tell(&ITickListener::AfterLoad); }

  [[nodiscard]] bool IsTicking() const { return m_world.GetRunningTick() != 0; }

  /// How far time is between the last tick and the next, from 0 up to 1.
  [[nodiscard]] float GetAlpha() const { return m_ticksDue > 0.0 ? static_cast<float>(m_ticksDue) : 0.0f; }
  [[nodiscard]] std::uint64_t GetTickCount() const { return m_tickCount; }
  [[nodiscard]] double GetStep() const { return m_step; }
  /// The seconds, in all, that Advance has given up on after stalls.
  [[nodiscard]] double GetDroppedTime() const { return m_droppedTime; }

  /// Winds the count of ticks, and nothing else. Restoring a snapshot calls it.
  void SetTickCount(std::uint64_t count) {
    m_tickCount = count;
    if (count > m_furthestTick) m_furthestTick = count;
    ShowClock();
  }

  /// True from a rewind until calls of Tick have caught up with where the level had got to. Frame systems are
  /// not given those ticks' events a second time. Advance ends it, since the player then sees the earlier
  /// time.
  [[nodiscard]] bool IsResimulating() const { return m_tickCount < m_furthestTick; }

  /// Ends IsResimulating: whatever follows the present tick is new.
  void ForgetFuture() {
    if (!IsResimulating()) return;
    m_furthestTick = m_tickCount;
    EventsOf(m_world).GetClock().isResimulating = false;
    for (const auto& queue : EventsOf(m_world).GetQueues()) {
      for (auto& cursor : queue->GetCursors()) {
        if (cursor.lastTickShown > m_tickCount) cursor.lastTickShown = m_tickCount;
      }
    }
  }

  /// Holds back from frame systems the events of ticks after the first `count`, which a rollback may yet
  /// undo. Until this is called, every tick is confirmed as soon as it has run.
  void SetConfirmedTickCount(std::uint64_t count) {
    m_confirmedLimit = count;
    EventsOf(m_world).GetClock().confirmed = count;
  }
  [[nodiscard]] std::uint64_t GetConfirmedTickCount() const {
    return m_confirmedLimit < m_tickCount ? m_confirmedLimit : m_tickCount;
  }

 protected:
  /// The last part of each tick, after the tick systems.
  virtual void FinishTick() {}

 private:
  void ShowClock(std::uint64_t running = 0) {
    EventsOf(m_world).GetClock() = {running, m_tickCount, m_confirmedLimit, IsResimulating()};
  }

  void Tell(void (ITickListener::*moment)()) {
    ++m_tellDepth;
    const detail::OnExit end([this] { --m_tellDepth; });
    // NOLINTNEXTLINE(modernize-loop-convert): a listener may add another.
    for (std::size_t i = 0, count = m_listeners.size(); i < count; ++i) {
      if (m_listeners[i] != nullptr) (m_listeners[i]->*moment)();
    }
  }

  void RunDeferred() {
    if (m_isRunningDeferred || m_tellDepth != 0 || IsTicking() || m_frameSystems.IsUpdating()) return;
    m_isRunningDeferred = true;
    const detail::OnExit end([this] { m_isRunningDeferred = false; });
    while (!m_deferred.empty()) {
      const std::function<void()> work = std::move(m_deferred.front());
      m_deferred.erase(m_deferred.begin());
      work();
    }
  }

  static constexpr double kMaxTimeScale = 1000.0;
  static constexpr double kShortestStep = 1e-6;
  /// Frames whose lengths add up to a tick make that tick, although each was rounded. In ticks.
  static constexpr double kSlack = 1e-4;

  World m_world;
  SystemManager m_systems;
  SystemManager m_frameSystems{Cadence::Frame};
  std::vector<ITickListener*> m_listeners;  ///< Null where one was removed while they were being told.
  std::vector<std::function<void()>> m_deferred;
  int m_tellDepth = 0;
  bool m_isRunningDeferred = false;
  bool m_isReplaying = false;
  bool m_isPaused = false;
  double m_timeScale = 1.0;
  double m_step = kDefaultStep;
  double m_ticksDue = 0.0;
  double m_droppedTime = 0.0;
  std::uint64_t m_tickCount = 0;
  std::uint64_t m_furthestTick = 0;
  std::uint64_t m_confirmedLimit = ~std::uint64_t{0};
};

}  // namespace tumbler
