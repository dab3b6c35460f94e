#include "language_code.hpp"

#include <unicode/uloc.h>
#include <unicode/ustring.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "reflect/shared/stable_sort.hpp"
#include "unicode.hpp"

namespace tumbler::detail {
namespace {

/// Well within what ICU's buffers for a locale hold.
constexpr std::size_t kLongestCode = 35;
constexpr std::int32_t kLocaleCapacity = ULOC_FULLNAME_CAPACITY;

bool IsSmallLetter(char c) { return c >= 'a' && c <= 'z'; }

bool IsSmallLetterOrDigit(char c) { return IsSmallLetter(c) || (c >= '0' && c <= '9'); }

std::string_view GetFirstSubtag(std::string_view code) { return code.substr(0, code.find('-')); }

/// "Hant" for "zh-TW".
std::string FindUsualScript(const std::string& code) {
  std::array<char, kLocaleCapacity> full{};
  std::array<char, ULOC_SCRIPT_CAPACITY> script{};
  UErrorCode status = U_ZERO_ERROR;
  uloc_addLikelySubtags(code.c_str(), full.data(), kLocaleCapacity - 1, &status);
  uloc_getScript(full.data(), script.data(), ULOC_SCRIPT_CAPACITY - 1, &status);
  return script.data();
}

}  // namespace

std::string NormaliseLanguageCode(std::string_view text) {
  std::string code(text.substr(0, text.find_first_of(".@")));
  if (code.size() > kLongestCode) return {};
  for (char& c : code) {
    if (c == '_') c = '-';
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  const std::string_view language = GetFirstSubtag(code);
  if (language.size() < 2 || language.size() > 3 || !std::ranges::all_of(language, IsSmallLetter)) return {};
  for (std::size_t dash = language.size(); dash < code.size();) {
    const std::string_view subtag = GetFirstSubtag(std::string_view(code).substr(dash + 1));
    if (subtag.empty() || !std::ranges::all_of(subtag, IsSmallLetterOrDigit)) return {};
    // A region is in capitals, and a script starts with one.
    const std::size_t capitals = subtag.size() == 2 ? 2 : static_cast<std::size_t>(subtag.size() == 4);
    for (char& c : std::span(code).subspan(dash + 1, capitals)) {
      if (IsSmallLetter(c)) c = static_cast<char>(c - 'a' + 'A');
    }
    dash += subtag.size() + 1;
  }
  return code;
}

Language DescribeLanguage(const std::string& code) {
  Language language{code, code, uloc_isRightToLeft(code.c_str()) != 0};
  std::array<char16_t, kLocaleCapacity> name{};
  UErrorCode status = U_ZERO_ERROR;
  uloc_getDisplayName(code.c_str(), code.c_str(), name.data(), kLocaleCapacity - 1, &status);
  // A list of languages starts each with a capital, though a French sentence would not.
  std::array<char16_t, kLocaleCapacity> listed{};
  u_strToTitle(listed.data(), kLocaleCapacity - 1, name.data(), 1, nullptr, code.c_str(), &status);
  if (U_SUCCESS(status) != 0 && !U16_IS_SURROGATE(name[0]))
    language.name = ToUtf8(std::u16string(listed.data()) + &name[1]);
  return language;
}

std::vector<std::string> MatchLanguages(const std::string& code, std::span<const Language> offered) {
  std::vector<std::string> matches;
  for (const Language& language : offered) {
    if (GetFirstSubtag(language.code) == GetFirstSubtag(code)) matches.push_back(language.code);
  }
  const auto rank = [&code](const std::string& other) {
    const bool isWider = (code + "-").starts_with(other + "-");
    return std::tuple(FindUsualScript(other) == FindUsualScript(code), isWider ? other.size() : 0);
  };
  std::ranges::reverse(matches);
  SortStably(matches, rank);
  std::ranges::reverse(matches);
  return matches;
}

}  // namespace tumbler::detail
