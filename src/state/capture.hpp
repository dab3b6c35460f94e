#pragma once

#include <cstdint>
#include <vector>

#include <tumbler/state/simulation_state.hpp>

#include "snapshot_data.hpp"

namespace tumbler::detail {

enum class Depth {
  /// What there is and where, but no generations and no values of components, resources or events.
  Outline,
  Whole,
};

/// Copies a state into a snapshot, reusing its memory.
class Capturer {
 public:
  void Capture(const SimulationState& state, Depth depth, SnapshotData& data);

 private:
  void CaptureRuns(const Store& store, EntityImage& image);

  std::vector<std::uint32_t> m_numberOfSet;
};

}  // namespace tumbler::detail
