#pragma once

#include <tumbler/render/sprite_list.hpp>

#include "../pose_tracker.hpp"

namespace tumbler::detail {

/// Where entities with one of some components lie in the XY plane.
template <class... Ts>
class FlatPoses {
 public:
  struct Pose {
    glm::vec3 position;
    glm::mat2 axes;
  };

  void Update(const World& world) {
    const bool isEmpty = (world.GetEntitiesWith<Ts>().IsEmpty() && ...);
    if (!std::exchange(m_wasEmpty, isEmpty) || !isEmpty) m_poses.Update(world, moment, m_ignored);
    m_ignored.Clear();
  }

  /// Calls work(entity, component, pose) for each that the view draws.
  template <class T, class Work>
  void ForEach(const World& world, const RenderView& view, Work work) {
    world.GetEntitiesWith<T>().each([&](EntityID entity, const T& component) {
      const PoseTracker::Entry& entry = m_poses.Get(entity.GetSlot());
      if (entry.entity != entity || (entry.mask & view.drawMask) == 0) return;
      const BonePose pose = entry.before == entry.now ? entry.now : m_poses.GetPose(entry);
      const glm::mat2 turn(glm::mat3_cast(pose.rotation));
      work(entity, component, Pose{pose.position, {turn[0] * pose.scale.x, turn[1] * pose.scale.y}});
    });
  }

  FrameMoment moment;

 private:
  PoseTracker m_poses{&TypeOf<Ts>()...};
  SlotSet m_ignored;
  bool m_wasEmpty = false;
};

}  // namespace tumbler::detail
