#pragma once

#include <cstdint>

#include <glm/vec4.hpp>

namespace tumbler {

/// A perspective view along the entity's forward. Of active cameras with the same viewport, the one with the
/// lowest id draws; different viewports split the screen, and a smaller one lies over a larger.
struct Camera {
  float fov = 70.0f;  ///< Vertical.
  float nearPlane = 0.1f;
  float farPlane = 1000.0f;
  bool isActive = false;
  /// Left, top, width and height, as shares of the window.
  glm::vec4 viewport{0.0f, 0.0f, 1.0f, 1.0f};
  float exposure = 1.0f;  ///< Multiplies the light before tone mapping.
  /// The player whose pointer ray follows the mouse over this view, or -1 for none.
  int pointerPlayer = -1;
};

/// The camera draws only entities whose VisibilityMaskComponent shares a bit with this.
struct CameraDrawMaskComponent {
  std::uint32_t drawMask = 0xFFFFFFFF;
};

}  // namespace tumbler
