#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <tumbler/state/replay_system.hpp>

namespace tumbler {

/// A resource that lets a player run time backwards by holding an action.
struct RewindSettings {
  static constexpr float kMaxSeconds = 600.0f;
  static constexpr float kMaxSpeed = 100.0f;

  std::string action = "Rewind";
  int player = 0;
  float seconds = 10.0f;  ///< How far back it reaches. Each tick of that is a snapshot in memory.
  float speed = 1.0f;     ///< Ticks undone for each tick's time.
};

/// Does what a world's RewindSettings say, and nothing without them. While the action is held, each tick that
/// falls due reads the input and then goes back, so any loop over Advance or Tick drives it. The ticks that
/// are kept never saw the action, and a recording holds only those.
class RewindSystem final : private ITickListener {
 public:
  /// Registers RewindSettings. The state needs a Level, and all three must outlive this.
  RewindSystem(Schema& schema, SimulationState& state, const ReplaySystem& replays);
  RewindSystem(const RewindSystem&) = delete;
  RewindSystem& operator=(const RewindSystem&) = delete;
  ~RewindSystem() override;

  /// True while the action is held, even with nothing left to undo.
  [[nodiscard]] bool IsRewinding() const { return m_isRewinding; }
  /// How much play can be undone from here. A load starts it from zero.
  [[nodiscard]] double GetSecondsLeft() const;

 private:
  void BeforeTick() override;
  void AfterTick() override;
  void AfterLoad() override;

  void GoBack(std::uint64_t from, std::uint64_t ticks);
  /// The earliest tick count with a snapshot, at most `ticks` before `from`.
  [[nodiscard]] std::uint64_t Reach(std::uint64_t from, std::uint64_t ticks) const;

  SimulationState* m_state;
  Level* m_level;
  const ReplaySystem* m_replays;
  std::optional<SnapshotRing> m_ring;
  std::size_t m_capacity = 0;
  std::optional<RewindSettings> m_settings;  ///< As the running tick began, if it is a new one.
  double m_owed = 0.0;                       ///< The part of a tick that is yet to be undone.
  bool m_isRewinding = false;
};

}  // namespace tumbler
