#include <tumbler/ui/draw_list.hpp>

#include <glm/ext/matrix_transform.hpp>

namespace tumbler {

void DrawList::AddRect(glm::vec2 min, glm::vec2 max, const glm::vec4& color) {
  AddQuad({min, max}, -1.0f, glm::mat4(1.0f), color);
}

void DrawList::AddText(const TextLayout& layout, glm::vec2 topLeft, const glm::vec4& color) {
  AddText(layout, glm::translate(glm::mat4(1.0f), glm::vec3(topLeft, 0.0f)), color);
}

void DrawList::AddText(const TextLayout& layout, const glm::mat4& placement, const glm::vec4& color) {
  for (const TextLayout::Glyph& glyph : layout.glyphs)
    AddQuad(glyph, static_cast<float>(glyph.page), placement, color);
}

void DrawList::AddQuad(const TextLayout::Glyph& quad, float page, const glm::mat4& placement,
                       const glm::vec4& color) {
  for (const glm::vec2 corner : {glm::vec2(0, 0), {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}}) {
    m_vertices.push_back({placement * glm::vec4(glm::mix(quad.min, quad.max, corner), 0.0f, 1.0f),
                          {glm::mix(quad.uvMin, quad.uvMax, corner), page},
                          color});
  }
}

}  // namespace tumbler
