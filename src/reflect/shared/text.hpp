#pragma once

// Wording shared by error messages and writers.

#include <array>
#include <charconv>
#include <cstddef>
#include <string>
#include <string_view>

namespace tumbler::detail {

/// Appends `text` as a JSON string.
void AppendQuoted(std::string& out, std::string_view text);

/// `text` in quotes for a message, cut short if it is long.
[[nodiscard]] std::string Quote(std::string_view text);

/// The start of `text`, ending in "..." if anything was left off.
[[nodiscard]] std::string Shorten(std::string_view text);

/// Appends the shortest text that reads back as the same number, whatever the locale.
template <class Number>
void AppendNumber(std::string& out, Number number) {
  std::array<char, 32> digits{};
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

/// Folds ASCII letters only.
[[nodiscard]] bool EqualIgnoringCase(std::string_view a, std::string_view b);

/// Finds the known name nearest to a misspelt one.
class Suggestion {
 public:
  explicit Suggestion(std::string_view wanted) : m_wanted(wanted) {}

  /// `name` must outlive this object.
  void Consider(std::string_view name);

  /// `; did you mean "name"?` or, if no name is near, the choices when they are few.
  [[nodiscard]] std::string GetHint() const;

 private:
  std::string_view m_wanted;
  std::string_view m_best;
  std::size_t m_bestDistance = std::string_view::npos;
  std::size_t m_count = 0;
  std::string m_choices;
};

}  // namespace tumbler::detail
