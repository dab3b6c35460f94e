#pragma once

#include <tumbler/ui/font_system.hpp>

namespace tumbler::detail {

/// Packs bitmaps into pages, in rows from the top.
class GlyphAtlas {
 public:
  GlyphAtlas();

  /// Copies a bitmap in, and says where in `glyph`. False if there is no room.
  bool Add(const std::uint8_t* texels, glm::uvec2 size, std::size_t pitch, TextLayout::Glyph& glyph);

  [[nodiscard]] const Image& GetImage() const { return m_image; }
  [[nodiscard]] std::uint64_t GetRevision() const { return m_revision; }

 private:
  Image m_image;
  glm::uvec2 m_next{0};
  std::uint32_t m_rowHeight = 0;
  std::uint64_t m_revision = 0;
};

}  // namespace tumbler::detail
