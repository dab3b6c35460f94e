#pragma once

#include <tumbler/appearance/sprite.hpp>

namespace tumbler::detail {

/// What part of its picture a sprite shows, and where that lies in its entity's own metres.
struct SpriteShape {
  /// `picture` is its size in pixels, or 0 if there is none.
  SpriteShape(const SpriteRenderer& sprite, glm::vec2 picture) : source(sprite.sourceRect) {
    if (!(source.z > 0.0f && source.w > 0.0f))
      source = {0.0f, 0.0f, picture.x > 0.0f ? picture : glm::vec2(sprite.pixelsPerUnit)};
    const glm::vec4 trim = sprite.trim.z > 0.0f ? sprite.trim : glm::vec4(0.0f, 0.0f, source.z, source.w);
    topLeft = (glm::vec2(trim.x, trim.w - trim.y) - sprite.pivot * glm::vec2(trim.z, trim.w)) /
              sprite.pixelsPerUnit;
    size = glm::vec2(source.z, source.w) / sprite.pixelsPerUnit;
  }

  glm::vec4 source;
  glm::vec2 topLeft;
  glm::vec2 size;
};

}  // namespace tumbler::detail
