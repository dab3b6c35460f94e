#include <tumbler/ui/font_system.hpp>

#include <algorithm>
#include <map>

#include <tumbler/assets/asset_library.hpp>

#include "language_code.hpp"
#include "typesetter.hpp"
#include "ui/shared/alignment.hpp"

namespace tumbler {
namespace {

using detail::Font;

/// Tabs become spaces, and a carriage return is dropped before a line feed and becomes one elsewhere.
std::string Normalise(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\t') {
      plain += "    ";
    } else if (text.substr(i, 2) != "\r\n") {
      plain += text[i] == '\r' ? '\n' : text[i];
    }
  }
  return plain;
}

}  // namespace

struct FontSystem::State {
  detail::GlyphAtlas atlas;
  detail::FontSet fonts;
  detail::Typesetter typesetter;
  std::map<std::string, FontID> byPath;
};

FontSystem::FontSystem() : m_state(std::make_unique<State>()) {}

FontSystem::~FontSystem() = default;

FontID FontSystem::LoadFont(const AssetLibrary& library, const std::string& path) {
  if (const auto found = m_state->byPath.find(path); found != m_state->byPath.end()) return found->second;
  std::string bytes = library.ReadBytes(path);
  try {
    return m_state->byPath[path] = m_state->fonts.Add(std::make_unique<Font>(std::move(bytes)));
  } catch (const Error& error) {
    detail::Fail({path, ": ", error.what()});
  }
}

void FontSystem::SetFallbackFonts(std::vector<FontID> fonts) {
  m_state->fonts.SetFallbacks(std::move(fonts));
}

void FontSystem::SetLanguage(std::string_view code) {
  m_state->typesetter.SetLanguage(detail::NormaliseLanguageCode(code));
}

TextLayout FontSystem::Layout(std::string_view text, const TextStyle& style) {
  using Line = detail::Typesetter::Line;
  Font& font = m_state->fonts.Get(style.font);
  const std::u16string plain = detail::ToUtf16(Normalise(text));
  std::vector<Line> lines;
  for (std::size_t start = 0, end = 0; start <= plain.size(); start = end + 1) {
    end = std::min(plain.find_first_of(u"\n\u2028\u2029", start), plain.size());
    m_state->typesetter.Set(std::u16string_view(plain).substr(start, end - start), m_state->fonts, font,
                            style.maxWidth / style.size, lines);
  }

  // Lines are spaced by the text's own font, so that one borrowed letter does not move them.
  const float widest = std::ranges::max_element(lines, {}, &Line::width)->width;
  TextLayout layout{
      .size = style.size * glm::vec2(widest, font.GetLineHeight() * static_cast<float>(lines.size())),
      .lineCount = lines.size()};
  for (std::size_t line = 0; line < lines.size(); ++line) {
    glm::vec2 pen(detail::GetShareLeftOfAnchor(style.alignment) * (widest - lines[line].width),
                  font.GetAscent() + font.GetLineHeight() * static_cast<float>(line));
    for (const Font::Shaped& glyph : lines[line].glyphs) {
      if (const auto& drawn = glyph.font->GetGlyph(glyph.glyph, m_state->atlas)) {
        TextLayout::Glyph& placed = layout.glyphs.emplace_back(*drawn);
        placed.min = (placed.min + pen + glyph.offset) * style.size;
        placed.max = (placed.max + pen + glyph.offset) * style.size;
      }
      pen.x += glyph.advance;
    }
  }
  return layout;
}

const Image& FontSystem::GetAtlas() const { return m_state->atlas.GetImage(); }

std::uint64_t FontSystem::GetAtlasRevision() const { return m_state->atlas.GetRevision(); }

}  // namespace tumbler
