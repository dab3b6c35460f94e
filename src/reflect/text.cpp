#include "reflect/shared/text.hpp"

#include <algorithm>

#include "reflect/shared/suggest.hpp"

namespace tumbler::detail {
namespace {

constexpr std::size_t kMaxShown = 80;
constexpr std::size_t kMaxChoices = 16;
constexpr std::size_t kMaxCompared = 64;
constexpr std::size_t kFar = std::string_view::npos;

char Lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
std::size_t EditDistance(std::string_view a, std::string_view b) {
  std::array<std::array<std::size_t, kMaxCompared + 1>, 3> rows{};
  for (std::size_t j = 0; j <= b.size(); ++j) rows[0][j] = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i - 1) % 3];
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = above[j - 1] + (Lower(a[i - 1]) == Lower(b[j - 1]) ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, replace});
      if (i > 1 && j > 1 && Lower(a[i - 1]) == Lower(b[j - 2]) && Lower(a[i - 2]) == Lower(b[j - 1])) {
        row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
      }
    }
  }
  return rows[a.size() % 3][b.size()];
}

std::size_t Distance(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  if (b.size() > kMaxCompared) return kFar;
  const std::size_t extra = b.size() - a.size();
  const std::size_t allowed = std::max<std::size_t>(1, a.size() / 3);
  if (extra <= allowed) {
    const std::size_t distance = EditDistance(a, b);
    if (distance <= allowed && distance < b.size()) return distance;
  }
  // "Tag" for "TagComponent", or the reverse. It ranks below any slip of the fingers.
  if (a.size() >= 3 && EqualIgnoringCase(a, b.substr(0, a.size()))) return kMaxCompared + extra;
  return kFar;
}

}  // namespace

void AppendQuoted(std::string& out, std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  out += '"';
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '"' || c == '\\') {
      out += {'\\', c};
    } else if (c == '\n') {
      out += "\\n";
    } else if (c == '\t') {
      out += "\\t";
    } else if (byte < 0x20) {
      out += {'\\', 'u', '0', '0', kHex[byte / 16U], kHex[byte % 16U]};
    } else {
      out += c;
    }
  }
  out += '"';
}

std::string Shorten(std::string_view text) {
  if (text.size() <= kMaxShown) return std::string(text);
  std::size_t end = kMaxShown;
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0) == 0x80) --end;  // Keep letters whole.
  return std::string(text.substr(0, end)) + "...";
}

std::string Quote(std::string_view text) {
  std::string out;
  AppendQuoted(out, Shorten(text));
  return out;
}

bool EqualIgnoringCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, Lower, Lower);
}

void Suggestion::Consider(std::string_view name) {
  if (++m_count <= kMaxChoices) m_choices += (m_count == 1 ? "" : ", ") + Quote(name);
  const std::size_t distance = Distance(m_wanted, name);
  if (distance < m_bestDistance) {
    m_best = name;
    m_bestDistance = distance;
  }
}

std::string Suggestion::GetHint() const {
  if (m_bestDistance != kFar) return "; did you mean " + Quote(m_best) + "?";
  if (m_count == 0 || m_count > kMaxChoices) return "";
  return (m_count == 1 ? "; the only choice is " : "; the choices are ") + m_choices;
}

std::string SuggestName(std::string_view wanted, std::span<const std::string_view> known) {
  Suggestion suggestion(wanted);
  for (const std::string_view name : known) suggestion.Consider(name);
  return suggestion.GetHint();
}

}  // namespace tumbler::detail
