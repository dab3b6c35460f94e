#include "typesetter.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace tumbler::detail {
namespace {

/// A text given its own measured width must not wrap over a rounding error.
constexpr float kWidthSlack = 1e-4f;

/// Spaces, digits and punctuation have none, and give `around`.
UScriptCode GetScriptOr(UChar32 letter, UScriptCode around) {
  UErrorCode status = U_ZERO_ERROR;
  const UScriptCode script = uscript_getScript(letter, &status);
  return script <= USCRIPT_INHERITED || script == USCRIPT_UNKNOWN ? around : script;
}

UScriptCode FindFirstScript(std::u16string_view text) {
  UScriptCode script = USCRIPT_COMMON;
  for (std::size_t at = 0; at < text.size() && script == USCRIPT_COMMON;)
    script = GetScriptOr(TakeCodePoint(text, at), script);
  return script;
}

/// Those that may hang past the end of a line.
bool IsHangingSpace(char16_t unit) { return unit == u' ' || unit == u'\u3000'; }

}  // namespace

void Typesetter::SetLanguage(const std::string& code) {
  m_language = code.empty() ? "und" : code;
  m_lineBreaks.reset();
}

void Typesetter::Set(std::u16string_view paragraph, FontSet& fonts, Font& own, float width,
                     std::vector<Line>& lines) {
  m_text = paragraph;
  FindRuns(fonts, own);
  std::size_t start = 0;
  if (width > 0.0f && !m_runs.empty()) {
    for (const std::size_t next : FindLineStarts(width)) {
      std::size_t end = next;
      while (end > start && IsHangingSpace(m_text[end - 1])) --end;
      lines.push_back(SetLine(std::exchange(start, next), end));
    }
  }
  lines.push_back(SetLine(start, m_text.size()));
}

UBreakIterator* Typesetter::StartBreaking(IcuPointer<UBreakIterator>& iterator, UBreakIteratorType type) {
  UErrorCode status = U_ZERO_ERROR;
  if (iterator == nullptr) iterator.reset(ubrk_open(type, m_language.c_str(), nullptr, 0, &status));
  RequireIcuSuccess(status, "read its rules for breaking text");
  ubrk_setText(iterator.get(), m_text.data(), static_cast<std::int32_t>(m_text.size()), &status);
  RequireIcuSuccess(status, "break a text");
  return iterator.get();
}

void Typesetter::FindRuns(FontSet& fonts, Font& own) {
  m_runs.clear();
  m_clusterEnds.clear();
  if (m_text.empty()) return;
  UErrorCode status = U_ZERO_ERROR;
  ubidi_setPara(m_bidi.get(), m_text.data(), static_cast<std::int32_t>(m_text.size()), UBIDI_DEFAULT_LTR,
                nullptr, &status);
  RequireIcuSuccess(status, "find a text's directions");

  UBreakIterator* clusters = StartBreaking(m_clusterBreaks, UBRK_CHARACTER);
  UScriptCode script = FindFirstScript(m_text);
  std::size_t start = 0;
  for (std::int32_t next = ubrk_next(clusters); next != UBRK_DONE; next = ubrk_next(clusters)) {
    const std::size_t end = m_clusterEnds.emplace_back(static_cast<std::size_t>(next));
    std::size_t at = start;
    script = GetScriptOr(TakeCodePoint(m_text, at), script);
    const Run run{start, end, ubidi_getLevelAt(m_bidi.get(), static_cast<std::int32_t>(start)), script,
                  &fonts.Choose(own, m_text.substr(start, end - start), script)};
    if (m_runs.empty() || m_runs.back().level != run.level || m_runs.back().script != run.script ||
        m_runs.back().font != run.font)
      m_runs.push_back(run);
    start = m_runs.back().end = end;
  }
}

std::vector<std::size_t> Typesetter::FindLineStarts(float width) {
  // How far each place is from the start, were the paragraph one line.
  std::vector<double> reach(m_text.size() + 1);
  // A line does not end inside a ligature or a conjunct.
  std::vector<bool> startsGlyph(m_text.size() + 1);
  for (const Font::Shaped& glyph : SetLine(0, m_text.size()).glyphs) {
    reach[glyph.cluster + 1] += static_cast<double>(glyph.advance);
    startsGlyph[glyph.cluster] = true;
  }
  std::partial_sum(reach.begin(), reach.end(), reach.begin());
  startsGlyph.back() = true;

  UBreakIterator* breaks = StartBreaking(m_lineBreaks, UBRK_LINE);
  std::vector<std::size_t> starts;
  std::size_t lineStart = 0;
  std::size_t wordStart = 0;
  std::size_t start = 0;
  for (const std::size_t end : m_clusterEnds) {
    if (!startsGlyph[end]) continue;
    if (ubrk_isBoundary(breaks, static_cast<std::int32_t>(start)) != 0) wordStart = start;
    while (!IsHangingSpace(m_text[start]) && start > lineStart &&
           reach[end] - reach[lineStart] > static_cast<double>(width + kWidthSlack))
      lineStart = starts.emplace_back(wordStart > lineStart ? wordStart : start);
    start = end;
  }
  return starts;
}

Typesetter::Line Typesetter::SetLine(std::size_t start, std::size_t end) const {
  Line line;
  if (start == end) return line;
  const std::span runs(std::ranges::upper_bound(m_runs, start, {}, &Run::end),
                       std::ranges::lower_bound(m_runs, end, {}, &Run::start));
  std::vector<UBiDiLevel> levels(runs.size());
  std::ranges::transform(runs, levels.begin(), &Run::level);
  std::vector<std::int32_t> order(runs.size());
  ubidi_reorderVisual(levels.data(), static_cast<std::int32_t>(levels.size()), order.data());

  for (const std::int32_t index : order) {
    const Run& run = runs[static_cast<std::size_t>(index)];
    run.font->Shape({.line = m_text.substr(start, end - start),
                     .lineStart = start,
                     .start = std::max(run.start, start),
                     .end = std::min(run.end, end),
                     .isRightToLeft = run.level % 2 == 1,
                     .script = uscript_getShortName(run.script),
                     .language = m_language},
                    line.glyphs);
  }
  for (const Font::Shaped& glyph : line.glyphs) line.width += glyph.advance;
  return line;
}

}  // namespace tumbler::detail
