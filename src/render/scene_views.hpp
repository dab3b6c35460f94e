#pragma once

#include <tumbler/appearance/camera_2d.hpp>
#include <tumbler/render/orbit_camera.hpp>

#include "device.hpp"
#include "geometry.hpp"
#include "pose_tracker.hpp"

namespace tumbler::detail {

/// Finds the views of a frame: the world's cameras, or else the orbit camera.
class SceneViews {
 public:
  /// What the orbit camera is to frame.
  struct Extent {
    Bounds bounds;
    bool isFlat = false;
  };

  /// `seconds` is for how long frames have been drawn.
  void Update(const World& world, const FrameMoment& moment, double seconds, glm::uvec2 size, Device& device,
              FunctionRef<Extent()> measure);

  /// Never empty after an Update.
  [[nodiscard]] std::span<const RenderView> Get() const { return m_views; }

  OrbitCamera orbit;
  bool isOrbitForced = false;
  EntityID orbitTarget;

 private:
  /// Unless it has no room, or an earlier one has its viewport.
  void AddCamera(const World& world, EntityID entity, const Camera& camera, glm::uvec2 size);
  void AimOrbit(const World& world, const FrameMoment& moment, FunctionRef<Extent()> measure);

  PoseTracker m_poses{&TypeOf<Camera>(), &TypeOf<Camera2D>()};
  std::optional<PoseTracker> m_everyPose;  ///< Only while an entity is followed, which may be any.
  SlotSet m_ignored;
  std::vector<RenderView> m_views;
};

}  // namespace tumbler::detail
