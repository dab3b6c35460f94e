#pragma once

#include <glm/vec2.hpp>

namespace tumbler {

class DrawList;
class FontSystem;

/// Where an interface is drawn. Its owner keeps the size up to date, and draws and empties the list.
struct UICanvas {
  FontSystem& fonts;
  DrawList& list;
  glm::vec2 size{1280.0f, 720.0f};  ///< In pixels.
  float scale = 1.0f;               ///< Pixels to one of the desktop's units.
};

}  // namespace tumbler
