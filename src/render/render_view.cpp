#include <tumbler/render/render_view.hpp>

#include "geometry.hpp"

namespace tumbler {

glm::vec2 RenderView::GetSpread() const {
  return std::tan(glm::radians(0.5f * camera.fov)) * glm::vec2(size) / static_cast<float>(size.y);
}

glm::mat4 RenderView::GetViewProjection() const {
  const glm::vec2 scale = 2.0f * pixelsPerMetre / glm::vec2(size);
  const glm::mat4 flatten({scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, 0, 0}, {0, 0, 0.5f, 1});
  return (IsFlat() ? flatten : detail::MakePerspective(GetSpread(), camera.nearPlane, camera.farPlane)) *
         detail::MakeViewMatrix(position, axes);
}

bool RenderView::Contains(glm::vec2 pixel) const {
  const glm::vec2 share = (pixel - glm::vec2(corner)) / glm::vec2(size);
  return glm::floor(share) == glm::vec2(0.0f);
}

PointerRay RenderView::GetRay(glm::vec2 pixel) const {
  if (IsFlat()) {
    constexpr float kInFront = 1000.0f;
    const glm::vec2 metres = (pixel - glm::vec2(corner) - 0.5f * glm::vec2(size)) / pixelsPerMetre;
    return {position + axes * glm::vec3(metres.x, -metres.y, kInFront), GetForward()};
  }
  const glm::vec2 offset = (2.0f * (pixel - glm::vec2(corner)) / glm::vec2(size) - 1.0f) * GetSpread();
  return {position, glm::normalize(axes * glm::vec3(offset.x, -offset.y, -1.0f))};
}

}  // namespace tumbler
