#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include "tumbler/ecs/system_manager.hpp"

namespace tumbler {

/// A world, the systems that simulate it in fixed steps, and the systems that present it once a frame.
class Level {
 public:
  static constexpr double kDefaultStep = 1.0 / 60.0;
  /// The most that one Advance catches up, in seconds. Without a limit, slow ticks would breed more ticks.
  static constexpr double kMaxCatchUp = 0.25;

  Level() = default;
  /// `step` is the length of a tick in seconds.
  explicit Level(double step) : m_step(step) {
    if (!(step >= kShortestStep && step <= std::numeric_limits<float>::max())) {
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

  /// Runs the tick systems once.
  virtual void Tick() {
    m_systems.UpdateAll(m_world, static_cast<float>(m_step));
    ++m_tickCount;
  }

  /// Lets `seconds` pass: runs the whole ticks now due, then the frame systems once. Returns the number of
  /// ticks.
  int Advance(double seconds) {
    if (!(seconds >= 0.0 && seconds <= std::numeric_limits<double>::max())) {
      detail::Fail({"Advance: the time must be a finite number of seconds, zero or more, not ",
                    std::to_string(seconds)});
    }
    const double limit = m_step > kMaxCatchUp ? m_step : kMaxCatchUp;
    const double kept = seconds > limit ? limit : seconds;
    m_droppedTime += seconds - kept;
    m_ticksDue += kept / m_step;

    m_frameSystems.Prepare(m_world);
    int ticks = 0;
    for (; m_ticksDue >= 1.0 - kSlack; ++ticks) {
      m_ticksDue -= 1.0;
      Tick();
    }
    m_frameSystems.UpdateAll(m_world, static_cast<float>(kept));
    return ticks;
  }

  /// How far time is between the last tick and the next, from 0 up to 1.
  [[nodiscard]] float GetAlpha() const { return m_ticksDue > 0.0 ? static_cast<float>(m_ticksDue) : 0.0f; }
  [[nodiscard]] std::uint64_t GetTickCount() const { return m_tickCount; }
  [[nodiscard]] double GetStep() const { return m_step; }
  /// The seconds, in all, that Advance has given up on after stalls.
  [[nodiscard]] double GetDroppedTime() const { return m_droppedTime; }

 private:
  static constexpr double kShortestStep = 1e-6;
  /// Frames whose lengths add up to a tick make that tick, although each was rounded. In ticks.
  static constexpr double kSlack = 1e-4;

  World m_world;
  SystemManager m_systems;
  SystemManager m_frameSystems{Cadence::Frame};
  double m_step = kDefaultStep;
  double m_ticksDue = 0.0;
  double m_droppedTime = 0.0;
  std::uint64_t m_tickCount = 0;
};

}  // namespace tumbler
