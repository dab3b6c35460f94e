#include "reflect/shared/json_document.hpp"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "reflect/shared/location.hpp"
#include "reflect/shared/source_text.hpp"
#include "reflect/shared/text.hpp"

namespace tumbler::detail {
namespace {

using Json = nlohmann::json;

/// Feeds the parser while showing how far it has read, which its callbacks are not told.
struct TrackedIterator : std::iterator_traits<std::istream_iterator<char>> {
  const char* at;
  const char** progress;

  const char& operator*() const { return *at; }
  TrackedIterator& operator++() {
    *progress = ++at;
    return *this;
  }
  bool operator==(const TrackedIterator& other) const { return at == other.at; }
};

bool IsDigit(char c) { return c >= '0' && c <= '9'; }
bool IsInNumber(char c) { return IsDigit(c) || c == '-' || c == '+' || c == '.' || c == 'e' || c == 'E'; }
bool EndsWord(char c) { return std::string_view(" \t\n,:[]{}\"").find(c) != std::string_view::npos; }

/// No fewer than the values in `text`, so that the nodes can be allocated once.
std::size_t EstimateValues(std::string_view text) {
  std::size_t count = 1;
  for (const char c : text) count += c == ',' || c == '[' || c == '{' ? 1 : 0;
  return count;
}

class NodeBuilder final : public Json::json_sax_t {
 public:
  NodeBuilder(std::string_view text, std::string_view file, const SceneLimits& limits, std::size_t maxValues,
              std::vector<JsonNode>& nodes, std::string& chars)
      : m_text(text),
        m_file(file),
        m_limits(limits),
        m_maxValues(maxValues),
        m_nodes(nodes),
        m_chars(chars) {}

  void Parse() {
    m_nodes.reserve(std::min(EstimateValues(m_text), m_maxValues));
    m_chars.reserve(m_text.size());  // Never outgrown, so nodes can point into it.
    const char* first = m_text.data();
    Json::sax_parse(TrackedIterator{{}, first, &m_read}, TrackedIterator{{}, first + m_text.size(), &m_read},
                    this);
  }

  bool null() override { return Add(JsonType::Null, "null"); }
  bool boolean(bool value) override { return Add(JsonType::Bool, value ? "true" : "false"); }
  bool number_integer(number_integer_t /*value*/) override { return AddNumber(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return AddNumber(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return AddNumber(); }
  bool string(string_t& text) override { return Add(JsonType::String, text); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*count*/) override { return Open(JsonType::Object); }
  bool start_array(std::size_t /*count*/) override { return Open(JsonType::Array); }
  bool end_object() override { return RefuseDuplicateKeys(Close()); }
  bool end_array() override {
    Close();
    return true;
  }

  bool key(string_t& text) override {
    m_chars += text;
    m_keySize = static_cast<std::uint32_t>(text.size());
    m_keyLine = GetLine();
    return true;
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    std::string_view cause = error.what();
    if (cause.find("unexpected end of input") != std::string_view::npos) FailAtEnd();
    const std::string_view word = GetLastWord();
    if (cause.find("number overflow") != std::string_view::npos || IsNotFinite(word)) {
      FailAt(m_file, GetLine(), Shorten(word) + " is not a finite number");
    }
    // What is left of "[json.exception...] parse error at ... - <cause>; last read: '...'".
    if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos)
      cause.remove_prefix(dash + 3);
    cause = cause.substr(0, cause.find("; last read"));
    FailAt(m_file, GetLine(), "syntax error: " + Explain(cause, word));
  }

 private:
  static bool IsNotFinite(std::string_view word) {
    if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
    return EqualIgnoringCase(word, "nan") || EqualIgnoringCase(word, "inf") ||
           EqualIgnoringCase(word, "infinity");
  }

  static std::string Explain(std::string_view cause, std::string_view word) {
    if (cause.starts_with("invalid literal")) {
      return "unexpected " + Shorten(word) +
             "; expected a number, true, false, null, or text in straight double quotes";
    }
    if (cause.find("U+000A") != std::string_view::npos) return "this string has no closing quote";
    if (cause.find("after backslash") != std::string_view::npos) {
      return "a backslash in a string must be doubled; in a path, use /";
    }
    const bool wantsClose = cause.ends_with("expected ']'") || cause.ends_with("expected '}'");
    const bool gotClose = cause.starts_with("unexpected ']'") || cause.starts_with("unexpected '}'");
    return std::string(cause) + (wantsClose && !gotClose ? " or a comma before it" : "");
  }

  [[noreturn]] void FailAtEnd() {
    const std::size_t last = m_text.find_last_not_of(" \t\n");
    if (last == std::string_view::npos) FailAt(m_file, 1, "the file is empty; it must hold a JSON object");
    const auto line = 1 + static_cast<std::size_t>(std::ranges::count(m_text.substr(0, last), '\n'));
    std::string problem = "syntax error: the file ends too early";
    if (!m_open.empty()) {
      const JsonNode& open = m_nodes[m_open.back()];
      problem += std::string("; the ") + (open.type == JsonType::Array ? "[" : "{") + " on line " +
                 std::to_string(open.line) + " is never closed";
    }
    FailAt(m_file, line, problem);
  }

  /// The run of text, between punctuation, in which the parser stopped.
  [[nodiscard]] std::string_view GetLastWord() const {
    const char* first = m_read;
    if (first > m_text.data() && EndsWord(first[-1])) --first;
    const char* last = first;
    while (first > m_text.data() && !EndsWord(first[-1])) --first;
    return {first, std::find_if(last, m_text.data() + m_text.size(), EndsWord)};
  }

  /// The last character read is left out: after a number it is a look ahead, and may be a line end.
  std::uint32_t GetLine() {
    for (; m_read - m_counted > 1; ++m_counted) m_line += *m_counted == '\n' ? 1 : 0;
    return m_line;
  }

  bool Add(JsonType type, std::string_view text) {
    const std::uint32_t line = GetLine();
    if (m_nodes.size() >= m_maxValues) {
      FailAt(m_file, line, "the scene is past the limit of " + std::to_string(m_limits.values) + " values");
    }
    m_nodes.push_back({m_chars.data() + m_chars.size() - m_keySize, m_keySize,
                       static_cast<std::uint32_t>(text.size()), m_keyLine != 0 ? m_keyLine : line, line, 1,
                       type});
    m_chars += text;
    m_keySize = 0;
    m_keyLine = 0;
    return true;
  }

  /// Keeps the digits: rounding to a double and then to a float can differ from rounding once.
  bool AddNumber() {
    const char* last = IsDigit(m_read[-1]) ? m_read : m_read - 1;
    const char* first = last;
    while (first > m_text.data() && IsInNumber(first[-1])) --first;
    return Add(JsonType::Number, {first, last});
  }

  bool Open(JsonType type) {
    if (m_open.size() >= m_limits.nesting) {
      FailAt(m_file, GetLine(),
             "nesting is past the limit of " + std::to_string(m_limits.nesting) + " levels");
    }
    m_open.push_back(m_nodes.size());
    return Add(type, {});
  }

  const JsonNode& Close() {
    JsonNode& node = m_nodes[m_open.back()];
    node.span = static_cast<std::uint32_t>(m_nodes.size() - m_open.back());
    m_open.pop_back();
    return node;
  }

  bool RefuseDuplicateKeys(const JsonNode& object) {
    m_members.clear();
    for (const JsonNode& member : object) m_members.push_back(&member);
    std::sort(m_members.begin(), m_members.end(), [](const JsonNode* a, const JsonNode* b) {
      const int order = a->GetKey().compare(b->GetKey());
      return order != 0 ? order < 0 : a < b;
    });
    for (std::size_t i = 1; i < m_members.size(); ++i) {
      if (m_members[i - 1]->GetKey() != m_members[i]->GetKey()) continue;
      FailAt(m_file, m_members[i]->keyLine,
             "duplicate key " + Quote(m_members[i]->GetKey()) + "; it is already on line " +
                 std::to_string(m_members[i - 1]->keyLine));
    }
    return true;
  }

  std::string_view m_text;
  std::string_view m_file;
  const SceneLimits& m_limits;
  std::size_t m_maxValues;
  std::vector<JsonNode>& m_nodes;
  std::string& m_chars;

  const char* m_read = m_text.data();
  const char* m_counted = m_text.data();
  std::uint32_t m_line = 1;
  std::uint32_t m_keySize = 0;
  std::uint32_t m_keyLine = 0;
  std::vector<std::size_t> m_open;
  std::vector<const JsonNode*> m_members;
};

}  // namespace

std::size_t JsonNode::CountChildren() const {
  std::size_t count = 0;
  for (Iterator child = begin(); child != end(); ++child) ++count;
  return count;
}

const JsonNode* JsonNode::Find(std::string_view key) const {
  for (const JsonNode& member : *this) {
    if (member.GetKey() == key) return &member;
  }
  return nullptr;
}

std::string JsonNode::Describe() const {
  switch (type) {
    case JsonType::String:
      return "the string " + Quote(GetText());
    case JsonType::Array:
      return "an array of " + std::to_string(CountChildren());
    case JsonType::Object:
      return "an object";
    default:
      return Shorten(GetText());
  }
}

JsonDocument::JsonDocument(std::string bytes, std::string_view file, const SceneLimits& limits,
                           std::size_t valuesBefore) {
  const std::string text = ToStrictJson(std::move(bytes), file);
  NodeBuilder(text, file, limits, limits.values - valuesBefore, m_nodes, m_chars).Parse();
}

void JsonDocument::Renumber(std::span<const std::uint32_t> lines) {
  for (JsonNode& node : m_nodes) {
    for (std::uint32_t* line : {&node.line, &node.keyLine})
      *line = *line >= 1 && *line <= lines.size() ? lines[*line - 1] : 1;
  }
}

}  // namespace tumbler::detail
