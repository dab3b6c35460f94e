#include "scene_views.hpp"

#include <tumbler/appearance/other_player.hpp>
#include <tumbler/scene/labels.hpp>

#include "flat/flat_camera.hpp"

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

void SceneViews::Update(const World& world, const FrameMoment& moment, double seconds, glm::uvec2 size,
                        Device& device, FunctionRef<Extent()> measure) {
  m_poses.Update(world, moment, m_ignored);
  m_views.clear();
  const auto isUsed = [&](EntityID entity, bool isActive, const char* kind, const char* fault) {
    if (isOrbitForced || !isActive || !m_poses.Get(entity.GetSlot()).entity) return false;
    if (fault != nullptr)
      device.Report(NameForError(world, entity).append(": its ").append(kind).append(fault));
    return fault == nullptr;
  };
  world.GetEntitiesWith<Camera>().Without<ForOtherPlayer>().each([&](EntityID entity, const Camera& camera) {
    if (isUsed(entity, camera.isActive, "Camera's ", FindFault(camera)))
      AddCamera(world, entity, camera, size);
  });
  const std::size_t firstFlat = m_views.size();
  world.GetEntitiesWith<Camera2D>().Without<Camera, ForOtherPlayer>().each([&](EntityID entity,
                                                                               const Camera2D& camera) {
    if (isUsed(entity, camera.isActive, "Camera2D's ", FindFlatFault(world, entity, camera)))
      AddCamera(world, entity,
                {.isActive = true, .viewport = camera.viewport, .pointerPlayer = camera.pointerPlayer}, size);
  });
  for (RenderView& view : std::span(m_views).subspan(firstFlat))
    FlattenView(world, world.GetComponent<Camera2D>(view.entity), seconds, view);
  std::ranges::sort(m_views, [](const RenderView& a, const RenderView& b) {
    return std::pair(b.size.x * b.size.y, a.entity) < std::pair(a.size.x * a.size.y, b.entity);
  });
  if (m_views.empty()) {
    AimOrbit(world, moment, measure);
    m_views.push_back(orbit.GetView(size));
  }
  m_ignored.Clear();
}

void SceneViews::AddCamera(const World& world, EntityID entity, const Camera& camera, glm::uvec2 size) {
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

  const BonePose pose = m_poses.GetPose(m_poses.Get(entity.GetSlot()));
  const auto* mask = world.TryGetComponent<CameraDrawMaskComponent>(entity);
  m_views.push_back({entity, camera, pose.position, glm::mat3_cast(pose.rotation),
                     mask != nullptr ? mask->drawMask : CameraDrawMaskComponent{}.drawMask, corner,
                     end - corner});
}

void SceneViews::AimOrbit(const World& world, const FrameMoment& moment, FunctionRef<Extent()> measure) {
  if (const auto [bounds, isFlat] = orbit.isFramed ? Extent{} : measure(); !bounds.IsEmpty()) {
    const float radius = glm::length(bounds.GetExtents());
    orbit.isFramed = radius > 0.0f && std::isfinite(radius);
    if (orbit.isFramed) orbit.target = bounds.GetCentre();
    if (orbit.isFramed) orbit.radius = radius;
    if (orbit.isFramed && isFlat)
      orbit.flatExtents = glm::max(glm::vec2(bounds.GetExtents()), 1e-3f * radius);
  }
  if (!isOrbitForced || !world.HasComponent<Transform>(orbitTarget)) return m_everyPose.reset();
  if (!m_everyPose) m_everyPose.emplace({&TypeOf<Transform>()});
  m_everyPose->Update(world, moment, m_ignored);
  if (const PoseTracker::Entry& entry = m_everyPose->Get(orbitTarget.GetSlot()); entry.entity)
    orbit.target = m_everyPose->GetPose(entry).position;
}

}  // namespace tumbler::detail
