#pragma once

#include <optional>
#include <string>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace tumbler {

/// How a picture is enlarged.
enum class SpriteFilter { Nearest, Linear };

/// Red, green and blue from 0 to 255, as the file has them. Pixels of just that colour are left out.
using ColorKey = std::optional<glm::ivec3>;

/// A picture in the XY plane, for a Camera2D. Sprites, tilemaps and parallax layers are drawn in order of
/// sorting layer, then of order within it, then of z.
struct SpriteRenderer {
  std::string texturePath{};  ///< If empty, a plain square a metre across.
  glm::vec4 color{1.0f};      ///< Linear.
  /// Left, top, width and height in pixels. With no width or height, the whole picture.
  glm::vec4 sourceRect{0.0f};
  glm::vec2 pivot{0.5f};  ///< What is at the entity's position, as shares of the size from the bottom left.
  float pixelsPerUnit = 100.0f;
  int sortingLayer = 0;
  int orderInLayer = 0;
  // These mirror it about the pivot.
  bool flipX = false;
  bool flipY = false;
  SpriteFilter filter = SpriteFilter::Nearest;
  /// If an atlas has cut away its clear border: where `sourceRect` starts in the uncut picture, and that
  /// picture's size.
  glm::vec4 trim{0.0f};
  glm::vec2 scrollSpeed{1.0f};  ///< As a ParallaxLayer's.
  ColorKey transparentColor{};
};

/// Stretches the entity's sprite to a size, and keeps its corners as they are.
struct NineSliceSprite {
  // Pixels.
  float borderLeft = 8.0f;
  float borderRight = 8.0f;
  float borderTop = 8.0f;
  float borderBottom = 8.0f;
  glm::vec2 size{1.0f};  ///< Metres. The borders shrink if it has no room for them.
  bool fillCenter = true;
};

}  // namespace tumbler
