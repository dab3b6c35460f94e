#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <tumbler/appearance/text.hpp>
#include <tumbler/assets/image.hpp>

namespace tumbler {

/// The default is the system's DejaVu Sans, or another plain face that it has.
enum class FontID : std::uint32_t { Default };

struct TextStyle {
  FontID font = FontID::Default;
  float size = 16.0f;  ///< The font's em, in the unit that the layout is wanted in.
  TextAlignment alignment = TextAlignment::Left;
  float maxWidth = 0.0f;  ///< Lines wrap at this width, unless it is 0.

  friend bool operator==(const TextStyle&, const TextStyle&) = default;
};

/// Text as rectangles of the atlas. X runs right and Y down from the top left corner of its lines.
struct TextLayout {
  struct Glyph {
    glm::vec2 min{0.0f};
    glm::vec2 max{0.0f};
    glm::vec2 uvMin{0.0f};
    glm::vec2 uvMax{0.0f};
    std::uint32_t page = 0;
  };

  std::vector<Glyph> glyphs{};
  glm::vec2 size{0.0f};  ///< The longest line's advance, and the height of all lines.
  std::size_t lineCount = 0;
};

/// Shapes, orders and wraps UTF-8 text, and keeps its glyphs as distance fields, which are sharp at any size.
/// It needs no GPU, and belongs to one thread at a time.
class FontSystem {
 public:
  static constexpr std::uint32_t kAtlasSize = 1024;
  /// Each holds some 500 glyphs. Any more are left blank.
  static constexpr std::uint32_t kMaxPages = 64;

  FontSystem();
  FontSystem(const FontSystem&) = delete;
  FontSystem& operator=(const FontSystem&) = delete;
  ~FontSystem();

  /// Reads a TrueType or OpenType file, once. Throws Error with "path: cause".
  FontID LoadFont(const AssetLibrary& library, const std::string& path);

  /// A letter that a text's font lacks is taken from the first of these that has it, or else from one of the
  /// system's. Throws Error if one is unknown.
  void SetFallbackFonts(std::vector<FontID> fonts);
  /// A code such as "ja". It picks among the shapes of a letter that languages draw differently.
  void SetLanguage(std::string_view code);

  /// Lines end at line breaks, and wrap where Unicode allows or else within a word. Each paragraph runs the
  /// way of its first letter, and glyphs are listed from the left. Bytes that are not UTF-8 show as U+FFFD.
  /// Throws Error if the font is unknown, or is the default and the system has none.
  [[nodiscard]] TextLayout Layout(std::string_view text, const TextStyle& style = {});
  [[nodiscard]] glm::vec2 Measure(std::string_view text, const TextStyle& style = {}) {
    return Layout(text, style).size;
  }

  /// An R8 array, a layer a page, in which 128 is the edge of a glyph and more is inside.
  [[nodiscard]] const Image& GetAtlas() const;
  /// Rises whenever the atlas gains a glyph.
  [[nodiscard]] std::uint64_t GetAtlasRevision() const;

 private:
  struct State;

  std::unique_ptr<State> m_state;
};

}  // namespace tumbler
