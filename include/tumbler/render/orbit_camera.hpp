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
  /// Half the size of what it looks at, if that is sprites and tiles alone. Its view is then flat.
  glm::vec2 flatExtents{0.0f};
  bool isFramed = false;  ///< While false, it takes `target` and `radius` from what is next drawn.

  // Drags are shares of the picture's height, to the right and down.
  void Turn(glm::vec2 drag);
  void Pan(glm::vec2 drag);
  /// Positive steps go nearer.
  void Zoom(float steps);

  [[nodiscard]] RenderView GetView(glm::uvec2 size) const;
};

}  // namespace tumbler
