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
    Font* font;
    std::uint32_t glyph;
    std::size_t cluster;  ///< Where in the paragraph its letters start.
    float advance;
    glm::vec2 offset;
  };

  /// The part of a line from `start` to `end`, which count from the start of the paragraph. The rest of the
  /// line decides whether the letters at its ends join on.
  struct Piece {
    std::u16string_view line;
    std::size_t lineStart;
    std::size_t start;
    std::size_t end;
    bool isRightToLeft;
    const char* script;  ///< As in ISO 15924: "Arab".
    const std::string& language;
  };

  /// Throws Error if the bytes are not a font with outlines.
  explicit Font(std::string bytes);

  [[nodiscard]] float GetAscent() const { return static_cast<float>(m_face->ascender) * m_emsPerUnit; }
  [[nodiscard]] float GetLineHeight() const { return static_cast<float>(m_face->height) * m_emsPerUnit; }

  [[nodiscard]] bool Has(char32_t letter) const;
  /// Appends glyphs from left to right.
  void Shape(const Piece& piece, std::vector<Shaped>& shaped);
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

}  // namespace tumbler::detail
