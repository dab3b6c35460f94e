#pragma once

#include <cstdint>
#include <vector>

#include <tumbler/scene/spline.hpp>

#include "frame.hpp"

namespace tumbler::detail {

/// A world's splines, measured. Refresh compares each with the copy it was measured from, so the cache
/// follows plain writes, restored snapshots and other worlds alike, and is never part of the state.
class SplineCache {
 public:
  struct Entry {
    SplineComponent source;
    glm::vec3 scale{1.0f};
    SplinePath path;  ///< Scaled, but neither rotated nor moved, so a moving spline is not measured again.
    Frame frame;
  };

  void Refresh(const World& world);

  /// `spline` must have had a SplineComponent at the last Refresh.
  [[nodiscard]] const Entry& Get(EntityID spline) const { return m_entries[m_entryBySlot[spline.GetSlot()]]; }

 private:
  Entry& FindOrAdd(std::uint32_t slot);

  std::vector<Entry> m_entries{1};           ///< One for each slot that has held a spline, after a blank.
  std::vector<std::uint32_t> m_entryBySlot;  ///< 0, the blank, for a slot that has not.
};

}  // namespace tumbler::detail
