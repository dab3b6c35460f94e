#pragma once

#include <cstdint>

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <tumbler/appearance/camera.hpp>
#include <tumbler/ecs/entity_id.hpp>
#include <tumbler/input/input.hpp>

namespace tumbler {

/// A camera as one frame draws it.
struct RenderView {
  EntityID entity{};  ///< Null for the orbit camera.
  Camera camera{};
  glm::vec3 position{0.0f};
  glm::mat3 axes{1.0f};  ///< Right, up and backward.
  std::uint32_t drawMask = 0xFFFFFFFF;
  glm::uvec2 corner{0};  ///< The top left, in pixels.
  glm::uvec2 size{1};
  /// Above 0 for a flat view, of whose `camera` only the viewport and the pointer's player count.
  float pixelsPerMetre = 0.0f;
  std::uint32_t pixelScale = 0;  ///< By how much a pixel-perfect view is enlarged; 0 for any other.

  [[nodiscard]] bool IsFlat() const { return pixelsPerMetre > 0.0f; }
  /// Its size before it is enlarged.
  [[nodiscard]] glm::uvec2 GetGridSize() const { return pixelScale != 0 ? size / pixelScale : size; }
  [[nodiscard]] glm::vec3 GetForward() const { return -axes[2]; }
  /// Half the width and height of what is seen a metre ahead.
  [[nodiscard]] glm::vec2 GetSpread() const;
  /// From the world to clip space, where depth runs from 1 at the near plane to 0 at the far.
  [[nodiscard]] glm::mat4 GetViewProjection() const;

  /// Pixels count from the top left of the whole picture.
  [[nodiscard]] bool Contains(glm::vec2 pixel) const;
  /// That of a flat view runs along -Z, from 1,000 m in front of the camera.
  [[nodiscard]] PointerRay GetRay(glm::vec2 pixel) const;
};

}  // namespace tumbler
