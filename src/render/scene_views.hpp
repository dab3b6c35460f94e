#pragma once

#include <tumbler/render/orbit_camera.hpp>

#include "device.hpp"
#include "geometry.hpp"
#include "pose_tracker.hpp"

namespace tumbler::detail {

/// Finds the views of a frame: the world's cameras, or else the orbit camera.
class SceneViews {
 public:
  /// `measure` gives what the orbit camera is to frame.
  void Update(const World& world, const FrameMoment& moment, glm::uvec2 size, Device& device,
              FunctionRef<Bounds()> measure);

  /// Never empty after an Update.
  [[nodiscard]] std::span<const RenderView> Get() const { return m_views; }

  OrbitCamera orbit;
  bool isOrbitForced = false;
  EntityID orbitTarget;

 private:
  void AddCamera(const World& world, EntityID entity, const Camera& camera, glm::uvec2 size, Device& device);
  void AimOrbit(const World& world, const FrameMoment& moment, FunctionRef<Bounds()> measure);

  PoseTracker m_poses{&TypeOf<Camera>()};
  std::optional<PoseTracker> m_everyPose;  ///< Only while an entity is followed, which may be any.
  SlotSet m_ignored;
  std::vector<RenderView> m_views;
};

}  // namespace tumbler::detail
