#include <tumbler/render/orbit_camera.hpp>

#include <glm/gtc/quaternion.hpp>

namespace tumbler {
namespace {

constexpr float kOrbitFov = 40.0f;

}  // namespace

void OrbitCamera::Turn(glm::vec2 drag) {
  if (flatExtents.x > 0.0f) return Pan(drag);
  constexpr float kDegreesPerHeight = 240.0f;
  yaw -= kDegreesPerHeight * drag.x;
  pitch = glm::clamp(pitch - kDegreesPerHeight * drag.y, -90.0f, 90.0f);
}

void OrbitCamera::Pan(glm::vec2 drag) {
  constexpr glm::uvec2 kUsualShape{16, 9};
  const RenderView view = GetView(kUsualShape);
  const float height = view.IsFlat() ? kUsualShape.y / view.pixelsPerMetre
                                     : 2.0f * view.GetSpread().y * glm::distance(view.position, target);
  target += view.axes * glm::vec3(-drag.x, drag.y, 0.0f) * height;
}

void OrbitCamera::Zoom(float steps) { zoom = glm::clamp(zoom * std::pow(1.15f, steps), 0.02f, 1000.0f); }

RenderView OrbitCamera::GetView(glm::uvec2 size) const {
  RenderView view{.camera = {.fov = kOrbitFov, .isActive = true}, .size = size};
  if (flatExtents.x > 0.0f) {
    const glm::vec2 fit = 0.5f * glm::vec2(size) / flatExtents;
    view.pixelsPerMetre = zoom * std::min(fit.x, fit.y);
    view.position = target;
    return view;
  }
  const glm::vec2 spread = view.GetSpread();
  const float distance = radius / std::sin(std::atan(std::min(spread.x, spread.y))) / zoom;
  view.axes = glm::mat3_cast(glm::quat(glm::radians(glm::vec3(pitch, yaw, 0.0f))));
  view.position = target + distance * view.axes[2];
  view.camera.nearPlane = 0.01f * distance;
  view.camera.farPlane = distance + 100.0f * std::max(radius, distance);
  return view;
}

}  // namespace tumbler
