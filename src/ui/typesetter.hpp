#pragma once

// A paragraph is cut into runs of one direction, script and font. Those are shaped once to find where lines
// end. Each line is then put into the order in which it is seen and shaped anew, since letters join and kern
// otherwise at its ends.

#include <unicode/ubidi.h>
#include <unicode/ubrk.h>

#include <span>

#include "font_set.hpp"
#include "unicode.hpp"

namespace tumbler::detail {

/// Turns paragraphs into lines of glyphs. Lengths are in ems.
class Typesetter {
 public:
  struct Line {
    std::vector<Font::Shaped> glyphs;  ///< From left to right.
    float width = 0.0f;
  };

  void SetLanguage(const std::string& code);

  /// Appends one line or more, of at most `width` unless that is 0. The paragraph has no line feeds.
  void Set(std::u16string_view paragraph, FontSet& fonts, Font& own, float width, std::vector<Line>& lines);

 private:
  /// Places are counted in UTF-16 units from the start of the paragraph.
  struct Run {
    std::size_t start;
    std::size_t end;
    UBiDiLevel level;  ///< Odd runs go from right to left.
    UScriptCode script;
    Font* font;
  };

  UBreakIterator* StartBreaking(IcuPointer<UBreakIterator>& iterator, UBreakIteratorType type);
  void FindRuns(FontSet& fonts, Font& own);
  /// Where each line but the first starts.
  std::vector<std::size_t> FindLineStarts(float width);
  [[nodiscard]] Line SetLine(std::size_t start, std::size_t end) const;

  std::string m_language = "und";
  IcuPointer<UBiDi> m_bidi{ubidi_open(), ubidi_close};
  IcuPointer<UBreakIterator> m_clusterBreaks{nullptr, ubrk_close};
  IcuPointer<UBreakIterator> m_lineBreaks{nullptr, ubrk_close};

  std::u16string_view m_text;
  std::vector<std::size_t> m_clusterEnds;
  std::vector<Run> m_runs;
};

}  // namespace tumbler::detail
