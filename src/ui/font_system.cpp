#include <tumbler/ui/font_system.hpp>

#include <algorithm>
#include <map>

#include <tumbler/assets/asset_library.hpp>

#include "font.hpp"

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

/// Cuts a paragraph into lines of at most `width` ems.
void Wrap(const Font& font, std::string_view text, float width, std::vector<std::string_view>& lines) {
  std::size_t start = 0;
  if (width > 0.0f) {
    std::map<std::size_t, float> clusters;
    for (const Font::Shaped& glyph : font.Shape(text)) clusters[glyph.byte] += glyph.advance;
    std::size_t wordStart = 0;
    float lineWidth = 0.0f;
    float wordWidth = 0.0f;
    for (const auto& [byte, advance] : clusters) {
      const bool isSpace = text[byte] == ' ';
      if (!isSpace && byte > 0 && text[byte - 1] == ' ') {
        wordStart = byte;
        wordWidth = 0.0f;
      }
      while (!isSpace && byte > start && lineWidth + advance > width) {
        const bool splitsWord = wordStart <= start;
        const std::size_t end = splitsWord ? byte : wordStart;
        const std::string_view line = text.substr(start, end - start);
        lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
        start = end;
        if (splitsWord) wordWidth = 0.0f;
        lineWidth = wordWidth;
      }
      lineWidth += advance;
      wordWidth += advance;
    }
  }
  lines.push_back(text.substr(start));
}

}  // namespace

struct FontSystem::State {
  Font& Get(FontID id) {
    const auto index = static_cast<std::size_t>(id);
    if (index >= fonts.size()) detail::Fail({"FontSystem: there is no font ", std::to_string(index)});
    if (fonts[index] == nullptr) fonts[index] = std::make_unique<Font>(detail::ReadSystemFont());
    return *fonts[index];
  }

  detail::GlyphAtlas atlas;
  std::vector<std::unique_ptr<Font>> fonts{1};  ///< The default is read when it is first used.
  std::map<std::string, FontID> byPath;
};

FontSystem::FontSystem() : m_state(std::make_unique<State>()) {}

FontSystem::~FontSystem() = default;

FontID FontSystem::LoadFont(const AssetLibrary& library, const std::string& path) {
  if (const auto found = m_state->byPath.find(path); found != m_state->byPath.end()) return found->second;
  std::string bytes = library.ReadBytes(path);
  try {
    m_state->fonts.push_back(std::make_unique<Font>(std::move(bytes)));
  } catch (const Error& error) {
    detail::Fail({path, ": ", error.what()});
  }
  return m_state->byPath[path] = static_cast<FontID>(m_state->fonts.size() - 1);
}

TextLayout FontSystem::Layout(std::string_view text, const TextStyle& style) {
  Font& font = m_state->Get(style.font);
  const std::string plain = Normalise(text);
  std::vector<std::string_view> lines;
  for (std::size_t start = 0, end = 0; start <= plain.size(); start = end + 1) {
    end = std::min(plain.find('\n', start), plain.size());
    Wrap(font, std::string_view(plain).substr(start, end - start), style.maxWidth / style.size, lines);
  }

  std::vector<std::vector<Font::Shaped>> shaped;
  std::vector<float> widths;
  for (const std::string_view line : lines) {
    widths.push_back(0.0f);
    for (const Font::Shaped& glyph : shaped.emplace_back(font.Shape(line))) widths.back() += glyph.advance;
  }
  const float widest = std::ranges::max(widths);
  TextLayout layout{
      .size = style.size * glm::vec2(widest, font.GetLineHeight() * static_cast<float>(lines.size())),
      .lineCount = lines.size()};
  for (std::size_t line = 0; line < lines.size(); ++line) {
    glm::vec2 pen(GetShareLeftOfAnchor(style.alignment) * (widest - widths[line]),
                  font.GetAscent() + font.GetLineHeight() * static_cast<float>(line));
    for (const Font::Shaped& glyph : shaped[line]) {
      if (const auto& drawn = font.GetGlyph(glyph.glyph, m_state->atlas)) {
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
