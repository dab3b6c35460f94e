#pragma once

#include <tumbler/assets/bone_pose.hpp>
#include <tumbler/render/lighting_system.hpp>

#include "slot_map.hpp"
#include "state/shared/change_finder.hpp"

namespace tumbler::detail {

/// Where entities with certain components are to be drawn: between their poses before and after the last
/// tick. It sees only Transforms, so whatever moves them is smoothed.
class PoseTracker {
 public:
  struct Entry {
    /// Null unless it has one of the components, is active and has a finite pose.
    EntityID entity;
    std::uint32_t mask = 0;  ///< Its VisibilityMaskComponent's.
    Transform seen;
    BonePose before;
    BonePose now;
  };

  explicit PoseTracker(std::initializer_list<const TypeInfo*> types);

  /// Adds the slots whose entry or drawn pose may differ from the last frame's.
  void Update(const World& world, const FrameMoment& moment, SlotSet& changed);

  const Entry& Get(std::size_t slot) { return m_entries[slot]; }
  [[nodiscard]] BonePose GetPose(const Entry& entry) const;

 private:
  void Read(const World& world, std::size_t slot, std::uint64_t ticks, float longestStep);
  void FollowOrigin(const World& world);

  std::vector<const TypeInfo*> m_types;
  ChangeFinder m_finder;
  SlotMap<Entry> m_entries;
  SlotSet m_found;
  SlotSet m_moving;
  FrameMoment m_moment;
  glm::dvec3 m_origin{0.0};
  glm::vec3 m_shift{0.0f};  ///< Of the origin, since the last frame.
};

}  // namespace tumbler::detail
