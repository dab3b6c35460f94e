#pragma once

#include <optional>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// A flat view of sprites, tilemaps, parallax layers and text, centred on the entity and turned with its
/// roll. It shares the screen with other cameras as a Camera does.
struct Camera2D {
  float orthoSize = 5.0f;  ///< Half the height that is seen at a zoom of 1.
  float zoom = 1.0f;
  EntityID followTarget{};
  glm::vec2 deadZone{0.5f};      ///< How far each way the target may stray before the camera moves.
  float followSmoothing = 0.1f;  ///< The share of the way that is still to go after a second; 0 keeps up.
  float shake = 0.0f;            ///< How far the picture is thrown each way. The entity stays put.
  float shakeFade = 1.0f;        ///< What `shake` loses each second.
  /// The least x and y and the greatest x and y that may be seen.
  std::optional<glm::vec4> limits{};
  bool isActive = true;
  glm::vec4 viewport{0.0f, 0.0f, 1.0f, 1.0f};
  int pointerPlayer = -1;
};

/// Has the entity's Camera2D draw on a coarse grid, which is then enlarged by a whole number. It takes the
/// place of `orthoSize` and `zoom`.
struct PixelPerfectComponent {
  int referenceWidth = 320;
  int referenceHeight = 240;
  float pixelsPerUnit = 100.0f;
  bool upscaleToFill = true;  ///< Enlarges by as much as fits; otherwise not at all.
  bool cropToFit = true;      ///< Shows just the reference size, between black bars; otherwise all that fits.
};

/// A resource for every flat view.
struct Canvas2D {
  glm::vec3 backgroundColor{0.0f};  ///< Linear.
  bool sortByY = false;  ///< Of two sprites with the same layer and order, the lower covers the higher.
};

/// Moves each active Camera2D after its target, and lets its shake fade.
class Camera2DFollowSystem final : public ISystem {
 public:
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "Camera2DFollowSystem"; }
};

}  // namespace tumbler
