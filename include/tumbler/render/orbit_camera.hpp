#pragma once

#include <tumbler/render/render_view.hpp>

namespace tumbler {

/// The camera of a scene that has none. It is no entity, so it is never saved or hashed.
struct OrbitCamera {
  glm::vec3 target{0.0f};
  float radius = 1.0f;  ///< Of what it looks at. With a zoom of 1, that just fits the picture.
  float zoom = 1.0f;
  float yaw = 30.0f;
  float pitch = -20.0f;
  bool isFramed = false;  ///< While false, it takes `target` and `radius` from the next meshes to be drawn.

  // Drags are shares of the picture's height, to the right and down.
  void Turn(glm::vec2 drag);
  void Pan(glm::vec2 drag);
  /// Positive steps go nearer.
  void Zoom(float steps);

  [[nodiscard]] RenderView GetView(glm::uvec2 size) const;
};

}  // namespace tumbler
