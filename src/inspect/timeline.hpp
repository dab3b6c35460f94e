#pragma once

#include <deque>

#include <tumbler/state/simulation_state.hpp>

namespace tumbler::detail::inspect {

/// Snapshots of an unbroken run of ticks. Those after the present one stay until a new tick is run.
class SnapshotTimeline {
 public:
  SnapshotTimeline(std::size_t mostTicks, std::size_t mostBytes)
      : m_mostTicks(mostTicks), m_mostBytes(mostBytes) {}

  /// Throws what TakeSnapshot would.
  void Record(const SimulationState& state);
  void Clear() { m_snapshots.clear(); }

  [[nodiscard]] bool IsEmpty() const { return m_snapshots.empty(); }
  [[nodiscard]] std::uint64_t GetFirst() const { return m_snapshots.front().GetTickCount(); }
  [[nodiscard]] std::uint64_t GetLast() const { return m_snapshots.back().GetTickCount(); }
  /// Null if it is not in the timeline.
  [[nodiscard]] const Snapshot* Find(std::uint64_t tick) const;

 private:
  std::size_t m_mostTicks;
  std::size_t m_mostBytes;
  std::deque<Snapshot> m_snapshots;
};

}  // namespace tumbler::detail::inspect
