#pragma once

#include <ft2build.h>
#include <harfbuzz/hb.h>

#include FT_FREETYPE_H

#include <optional>
#include <unordered_map>

#include "glyph_atlas.hpp"

namespace tumbler::detail {

/// One face, shaped by HarfBuzz and drawn by FreeType. Lengths are in ems, with Y down from the baseline.
class Font {
 public:
  struct Shaped {
    std::uint32_t glyph;
    std::size_t byte;  ///< Where in the text its cluster starts.
    float advance;
    glm::vec2 offset;
  };

  /// Throws Error if the bytes are not a font with outlines.
  explicit Font(std::string bytes);

  [[nodiscard]] float GetAscent() const { return static_cast<float>(m_face->ascender) * m_emsPerUnit; }
  [[nodiscard]] float GetLineHeight() const { return static_cast<float>(m_face->height) * m_emsPerUnit; }

  /// From left to right.
  [[nodiscard]] std::vector<Shaped> Shape(std::string_view text) const;
  /// Nothing for a glyph with no ink.
  const std::optional<TextLayout::Glyph>& GetGlyph(std::uint32_t glyph, GlyphAtlas& atlas);

 private:
  std::optional<TextLayout::Glyph> Draw(std::uint32_t glyph, GlyphAtlas& atlas);

  std::string m_bytes;
  std::unique_ptr<FT_LibraryRec_, FT_Error (*)(FT_Library)> m_library{nullptr, FT_Done_FreeType};
  FT_Face m_face = nullptr;  ///< The library owns it.
  std::unique_ptr<hb_font_t, void (*)(hb_font_t*)> m_shaper{nullptr, hb_font_destroy};
  float m_emsPerUnit = 0.0f;
  std::unordered_map<std::uint32_t, std::optional<TextLayout::Glyph>> m_glyphs;
};

/// The bytes of a plain face that the system has. Throws Error, saying what to install, if there is none.
[[nodiscard]] std::string ReadSystemFont();

}  // namespace tumbler::detail
