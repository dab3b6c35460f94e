#include "font_set.hpp"

#include <unicode/uchar.h>

#include <tumbler/assets/virtual_file_system.hpp>
#include <tumbler/ecs/error.hpp>
#include <tumbler/reflect/file.hpp>

#include "system_font.hpp"
#include "unicode.hpp"

namespace tumbler::detail {
namespace {

/// Joiners and marks of direction need no glyph.
bool CanDraw(const Font& font, std::u16string_view letters) {
  for (std::size_t at = 0; at < letters.size();) {
    const UChar32 letter = TakeCodePoint(letters, at);
    if (!font.Has(static_cast<char32_t>(letter)) &&
        u_hasBinaryProperty(letter, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) == 0)
      return false;
  }
  return true;
}

}  // namespace

FontID FontSet::Add(std::unique_ptr<Font> font) {
  m_added.push_back(std::move(font));
  return static_cast<FontID>(m_added.size());
}

Font& FontSet::Get(FontID id) {
  const auto number = static_cast<std::size_t>(id);
  if (number > m_added.size()) Fail({"FontSystem: there is no font ", std::to_string(number)});
  if (id != FontID::Default) return *m_added[number - 1];
  if (m_default != nullptr) return *m_default;
  for (const std::string& name : ListDefaultFontNames()) {
    m_default = GetSystemFont(name);
    if (m_default != nullptr) return *m_default;
  }
  Fail({"there is no default font; install DejaVu Sans (fonts-dejavu-core on Debian), or name a font file"});
}

void FontSet::SetFallbacks(std::vector<FontID> ids) {
  for (const FontID id : ids) Get(id);
  m_fallbacks = std::move(ids);
}

Font& FontSet::Choose(Font& own, std::u16string_view cluster, UScriptCode script) {
  if (Font* font = FindWith(own, cluster, script)) return *font;
  std::size_t end = 0;
  static_cast<void>(TakeCodePoint(cluster, end));
  Font* font = end < cluster.size() ? FindWith(own, cluster.substr(0, end), script) : nullptr;
  return font != nullptr ? *font : own;
}

Font* FontSet::FindWith(Font& own, std::u16string_view letters, UScriptCode script) {
  if (CanDraw(own, letters)) return &own;
  for (const FontID id : m_fallbacks) {
    if (CanDraw(Get(id), letters)) return &Get(id);
  }
  std::size_t at = 0;
  for (const std::string& name : ListFallbackFontNames(TakeCodePoint(letters, at), script)) {
    Font* font = GetSystemFont(name);
    if (font != nullptr && CanDraw(*font, letters)) return font;
  }
  return nullptr;
}

Font* FontSet::GetSystemFont(const std::string& name) {
  const auto [entry, isNew] = m_system.try_emplace(name);
  const auto path = isNew ? FindSystemFont(name) : std::nullopt;
  try {
    if (path) entry->second = std::make_unique<Font>(ReadFile(*path, VirtualFileSystem::kMaxFileBytes));
  } catch (const Error&) {
    return nullptr;
  }
  return entry->second.get();
}

}  // namespace tumbler::detail
