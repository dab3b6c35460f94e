#include "font.hpp"

#include FT_MODULE_H

#include <span>

#include <tumbler/ecs/error.hpp>

namespace tumbler::detail {

constexpr unsigned kTexelsPerEm = 48;
/// Texels from the edge at which the distance field ends.
constexpr FT_Int kSpread = 4;

Font::Font(std::string bytes) : m_bytes(std::move(bytes)) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) Fail({"FreeType could not start"});
  m_library.reset(library);
  FT_Property_Set(library, "bsdf", "spread", &kSpread);
  if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(m_bytes.data()),
                         static_cast<FT_Long>(m_bytes.size()), 0, &m_face) != 0 ||
      !FT_IS_SFNT(m_face) || !FT_IS_SCALABLE(m_face) || FT_Set_Pixel_Sizes(m_face, 0, kTexelsPerEm) != 0)
    Fail({"it is not a TrueType or OpenType font with outlines"});
  m_emsPerUnit = 1.0f / static_cast<float>(m_face->units_per_EM);

  hb_blob_t* blob = hb_blob_create(m_bytes.data(), static_cast<unsigned>(m_bytes.size()),
                                   HB_MEMORY_MODE_READONLY, nullptr, nullptr);
  hb_face_t* face = hb_face_create(blob, 0);
  m_shaper.reset(hb_font_create(face));
  hb_face_destroy(face);
  hb_blob_destroy(blob);
}

bool Font::Has(char32_t letter) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(m_shaper.get(), letter, &glyph) != 0;
}

void Font::Shape(const Piece& piece, std::vector<Shaped>& shaped) {
  const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer(hb_buffer_create(), hb_buffer_destroy);
  hb_buffer_add_utf16(buffer.get(), reinterpret_cast<const std::uint16_t*>(piece.line.data()),
                      static_cast<int>(piece.line.size()),
                      static_cast<unsigned>(piece.start - piece.lineStart),
                      static_cast<int>(piece.end - piece.start));
  hb_buffer_set_direction(buffer.get(), piece.isRightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer.get(), hb_script_from_string(piece.script, -1));
  hb_buffer_set_language(buffer.get(), hb_language_from_string(piece.language.c_str(), -1));
  hb_shape(m_shaper.get(), buffer.get(), nullptr, 0);

  unsigned count = 0;
  const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  for (unsigned i = 0; i < count; ++i) {
    shaped.push_back({this, glyphs[i].codepoint, piece.lineStart + glyphs[i].cluster,
                      static_cast<float>(places[i].x_advance) * m_emsPerUnit,
                      glm::vec2(places[i].x_offset, -places[i].y_offset) * m_emsPerUnit});
  }
}

const std::optional<TextLayout::Glyph>& Font::GetGlyph(std::uint32_t glyph, GlyphAtlas& atlas) {
  const auto [entry, isNew] = m_glyphs.try_emplace(glyph);
  if (isNew) entry->second = Draw(glyph, atlas);
  return entry->second;
}

std::optional<TextLayout::Glyph> Font::Draw(std::uint32_t glyph, GlyphAtlas& atlas) {
  // The distances are taken from a bitmap, since those from the outline go wrong where contours overlap.
  FT_GlyphSlot slot = m_face->glyph;
  if (FT_Load_Glyph(m_face, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP | FT_LOAD_RENDER) != 0 ||
      slot->bitmap.width == 0 || slot->bitmap.rows == 0 || FT_Render_Glyph(slot, FT_RENDER_MODE_SDF) != 0)
    return std::nullopt;
  const glm::uvec2 size(slot->bitmap.width, slot->bitmap.rows);
  const glm::vec2 corner(slot->bitmap_left, -slot->bitmap_top);
  TextLayout::Glyph drawn{corner / float{kTexelsPerEm}, (corner + glm::vec2(size)) / float{kTexelsPerEm}};
  if (!atlas.Add(slot->bitmap.buffer, size, static_cast<std::size_t>(slot->bitmap.pitch), drawn))
    return std::nullopt;
  return drawn;
}

}  // namespace tumbler::detail
