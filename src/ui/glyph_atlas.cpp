#include "glyph_atlas.hpp"

#include <algorithm>
#include <utility>

namespace tumbler::detail {

constexpr std::uint32_t kSide = FontSystem::kAtlasSize;

GlyphAtlas::GlyphAtlas() : m_image{kSide, kSide, {{}}, Image::Format::R8, Image::Kind::Array} {
  m_image.levels[0].resize(m_image.GetLayerBytes(0));
}

bool GlyphAtlas::Add(const std::uint8_t* texels, glm::uvec2 size, std::size_t pitch,
                     TextLayout::Glyph& glyph) {
  if (size.x > kSide || size.y > kSide) return false;
  if (m_next.x + size.x > kSide) m_next = {0, m_next.y + std::exchange(m_rowHeight, 0)};
  if (m_next.y + size.y > kSide) {
    if (m_image.depth == FontSystem::kMaxPages) return false;
    m_image.levels[0].resize(++m_image.depth * m_image.GetLayerBytes(0));
    m_next = {0, 0};
    m_rowHeight = 0;
  }
  glyph.page = m_image.depth - 1;
  glyph.uvMin = glm::vec2(m_next) / float{kSide};
  glyph.uvMax = glm::vec2(m_next + size) / float{kSide};
  for (std::size_t row = 0; row < size.y; ++row) {
    std::copy_n(texels + row * pitch, size.x,
                &m_image.levels[0][(std::size_t{glyph.page} * kSide + m_next.y + row) * kSide + m_next.x]);
  }
  m_next.x += size.x + 1;
  m_rowHeight = std::max(m_rowHeight, size.y + 1);
  ++m_revision;
  return true;
}

}  // namespace tumbler::detail
