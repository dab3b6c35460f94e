#pragma once

#include <cstdint>

#include <tumbler/state/simulation_state.hpp>

namespace tumbler {

/// While it lives, each tick of the level is followed by a rewind of one to eight ticks, which are then
/// simulated again. If one comes out differently, Level::Tick throws Error with the Difference.
///
/// That finds state kept in a system's members, and the use of clocks, addresses or unseeded random numbers.
class RollbackCheck final : private ITickListener {
 public:
  static constexpr std::uint64_t kMaxDepth = 8;

  /// Throws Error if the state has no Level.
  explicit RollbackCheck(SimulationState& state);
  RollbackCheck(const RollbackCheck&) = delete;
  RollbackCheck& operator=(const RollbackCheck&) = delete;
  ~RollbackCheck() override;

  [[nodiscard]] std::uint64_t GetResimulatedTickCount() const { return m_resimulated; }

 private:
  void BeforeTick() override;
  void AfterTick() override;
  void AfterLoad() override { m_ring.Clear(); }

  SimulationState* m_state;
  Level* m_level;
  SnapshotRing m_ring{kMaxDepth + 1};
  std::uint64_t m_resimulated = 0;
  bool m_isChecking = false;
};

}  // namespace tumbler
