#include <tumbler/render/render_view.hpp>

#include "geometry.hpp"

namespace tumbler {

glm::vec2 RenderView::GetSpread() const {
  return std::tan(glm::radians(0.5f * camera.fov)) * glm::vec2(size) / static_cast<float>(size.y);
}

glm::mat4 RenderView::GetViewProjection() const {
  return detail::MakePerspective(GetSpread(), camera.nearPlane, camera.farPlane) *
         detail::MakeViewMatrix(position, axes);
}

bool RenderView::Contains(glm::vec2 pixel) const {
  const glm::vec2 share = (pixel - glm::vec2(corner)) / glm::vec2(size);
  return glm::floor(share) == glm::vec2(0.0f);
}

PointerRay RenderView::GetRay(glm::vec2 pixel) const {
  const glm::vec2 offset = (2.0f * (pixel - glm::vec2(corner)) / glm::vec2(size) - 1.0f) * GetSpread();
  return {position, glm::normalize(axes * glm::vec3(offset.x, -offset.y, -1.0f))};
}

}  // namespace tumbler
