#pragma once

#include <string>

#include <glm/vec4.hpp>

namespace tumbler {

enum class TextAlignment { Left, Center, Right };

/// Unlit text in the entity's XY plane, read from +Z. The entity's position is half way up it, and at its
/// left, middle or right as the alignment says.
struct Text3DComponent {
  std::string text{};     ///< UTF-8.
  glm::vec4 color{1.0f};  ///< Linear.
  TextAlignment alignment = TextAlignment::Center;
  float maxWidth = 0.0f;  ///< Lines wrap at this width, unless it is 0.
  bool faceCamera = false;
  float size = 0.5f;   ///< The font's em, in metres.
  std::string font{};  ///< A TrueType or OpenType file; empty for the default.
};

}  // namespace tumbler
