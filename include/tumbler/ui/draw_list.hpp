#pragma once

#include <span>
#include <vector>

#include <glm/mat4x4.hpp>

#include <tumbler/ui/font_system.hpp>

namespace tumbler {

/// Triangles of text and plain rectangles, to be drawn in order with a FontSystem's atlas.
class DrawList {
 public:
  struct Vertex {
    glm::vec3 position;
    glm::vec3 uv;     ///< With the atlas's page in z, which is negative for a plain fill.
    glm::vec4 color;  ///< Linear.
  };

  void AddRect(glm::vec2 min, glm::vec2 max, const glm::vec4& color);
  void AddText(const TextLayout& layout, glm::vec2 topLeft, const glm::vec4& color);
  /// `placement` takes the layout's coordinates to the list's.
  void AddText(const TextLayout& layout, const glm::mat4& placement, const glm::vec4& color);

  [[nodiscard]] std::span<const Vertex> GetVertices() const { return m_vertices; }
  void Clear() { m_vertices.clear(); }

 private:
  void AddQuad(const TextLayout::Glyph& quad, float page, const glm::mat4& placement, const glm::vec4& color);

  std::vector<Vertex> m_vertices;
};

}  // namespace tumbler
