#include "scene_views.hpp"

#include <tumbler/ecs/name_component.hpp>

namespace tumbler::detail {
namespace {

const char* FindFault(const Camera& camera) {
  if (!(camera.fov > 0.0f && camera.fov < 180.0f)) return "fov must be between 0 and 180";
  if (!(camera.nearPlane > 0.0f)) return "nearPlane must be above 0";
  if (!(camera.farPlane > camera.nearPlane && std::isfinite(camera.farPlane)))
    return "farPlane must be finite and beyond nearPlane";
  return IsFinite(camera.viewport) ? nullptr : "viewport must be finite";
}

}  // namespace

void SceneViews::Update(const World& world, const FrameMoment& moment, glm::uvec2 size, Device& device,
                        FunctionRef<Bounds()> measure) {
  m_poses.Update(world, moment, m_ignored);
  m_views.clear();
  if (!isOrbitForced) {
    world.GetEntitiesWith<Camera>().each(
        [&](EntityID entity, const Camera& camera) { AddCamera(world, entity, camera, size, device); });
  }
  std::ranges::sort(m_views, [](const RenderView& a, const RenderView& b) {
    return std::pair(b.size.x * b.size.y, a.entity) < std::pair(a.size.x * a.size.y, b.entity);
  });
  if (m_views.empty()) {
    AimOrbit(world, moment, measure);
    m_views.push_back(orbit.GetView(size));
  }
  m_ignored.Clear();
}

void SceneViews::AddCamera(const World& world, EntityID entity, const Camera& camera, glm::uvec2 size,
                           Device& device) {
  const PoseTracker::Entry& entry = m_poses.Get(entity.GetSlot());
  if (!camera.isActive || !entry.entity) return;
  if (const char* fault = FindFault(camera)) {
    const auto* label = world.TryGetComponent<NameComponent>(entity);
    const std::string name =
        label != nullptr ? std::string("\"").append(label->name).append("\"") : entity.ToString();
    return device.Report(std::string("entity ").append(name).append(": its Camera's ").append(fault));
  }
  const auto toPixels = [size](glm::vec2 share) {
    return glm::uvec2(glm::clamp(share, 0.0f, 1.0f) * glm::vec2(size) + 0.5f);
  };
  const glm::uvec2 corner = toPixels(camera.viewport);
  const glm::uvec2 end =
      toPixels(glm::vec2(camera.viewport) + glm::vec2(camera.viewport.z, camera.viewport.w));
  const auto isThere = [&](const RenderView& view) {
    return view.corner == corner && view.size == end - corner;
  };
  if (end.x <= corner.x || end.y <= corner.y || std::ranges::any_of(m_views, isThere)) return;

  const BonePose pose = m_poses.GetPose(entry);
  const auto* mask = world.TryGetComponent<CameraDrawMaskComponent>(entity);
  m_views.push_back({entity, camera, pose.position, glm::mat3_cast(pose.rotation),
                     mask != nullptr ? mask->drawMask : CameraDrawMaskComponent{}.drawMask, corner,
                     end - corner});
}

void SceneViews::AimOrbit(const World& world, const FrameMoment& moment, FunctionRef<Bounds()> measure) {
  if (const Bounds bounds = orbit.isFramed ? Bounds{} : measure(); !bounds.IsEmpty()) {
    const float radius = glm::length(bounds.GetExtents());
    orbit.isFramed = radius > 0.0f && std::isfinite(radius);
    if (orbit.isFramed) orbit.target = bounds.GetCentre();
    if (orbit.isFramed) orbit.radius = radius;
  }
  if (!isOrbitForced || !world.HasComponent<Transform>(orbitTarget)) return m_everyPose.reset();
  if (!m_everyPose) m_everyPose.emplace({&TypeOf<Transform>()});
  m_everyPose->Update(world, moment, m_ignored);
  if (const PoseTracker::Entry& entry = m_everyPose->Get(orbitTarget.GetSlot()); entry.entity)
    orbit.target = m_everyPose->GetPose(entry).position;
}

}  // namespace tumbler::detail
