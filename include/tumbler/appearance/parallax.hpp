#pragma once

#include <string>
#include <vector>

#include <tumbler/appearance/sprite.hpp>
#include <tumbler/ecs.hpp>

namespace tumbler {

struct ParallaxLayer {
  std::string texturePath{};
  /// How far it slides across the screen as the camera moves: 1 is with the world, and 0 not at all.
  glm::vec2 scrollSpeed{0.5f};
  bool tileX = true;
  bool tileY = false;
  glm::vec4 tint{1.0f};  ///< Linear.
  int sortOrder = 0;     ///< Its order within the sorting layer.
  /// From the entity to the picture's middle, while the camera is at the world's origin.
  glm::vec2 offset{0.0f};
  ColorKey transparentColor{};
};

/// Backdrops that repeat, and slide at their own rates.
struct ParallaxBackground {
  std::vector<ParallaxLayer> layers{};
  glm::vec2 autoScrollSpeed{0.0f};  ///< The layers slide as if the camera also moved at this velocity.
  float pixelsPerUnit = 100.0f;
  int sortingLayer = -100;
  SpriteFilter filter = SpriteFilter::Nearest;
  glm::dvec2 scrolled{0.0};  ///< How far `autoScrollSpeed` has taken it.
};

/// Advances `scrolled` of each active ParallaxBackground.
class ParallaxSystem final : public ISystem {
 public:
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "ParallaxSystem"; }
};

}  // namespace tumbler
