#include "settings_file.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "reflect/shared/suggest.hpp"

namespace tumbler::detail {

SettingsFile::SettingsFile(std::string bytes, std::string name)
    : m_name(std::move(name)), m_document(std::move(bytes), m_name, {}, 0) {
  if (GetRoot().type != JsonType::Object) FailWanting(GetRoot(), "an object");
}

void SettingsFile::FailAt(const JsonNode& node, std::string_view problem) const {
  Fail({m_name, ":", std::to_string(node.line), ": ", problem});
}

void SettingsFile::FailWanting(const JsonNode& node, std::string_view wanted) const {
  std::string problem = node.GetKey().empty() ? "this" : std::string("\"").append(node.GetKey()).append("\"");
  FailAt(node, problem.append(" must be ").append(wanted).append(", not ").append(node.Describe()));
}

void SettingsFile::CheckKeys(const JsonNode& object, std::initializer_list<std::string_view> known) const {
  if (object.type != JsonType::Object) FailWanting(object, "an object");
  for (const JsonNode& member : object) {
    if (std::ranges::find(known, member.GetKey()) != known.end()) continue;
    FailAt(member,
           "there is no key \"" + std::string(member.GetKey()) + "\"" + SuggestName(member.GetKey(), known));
  }
}

std::string SettingsFile::ReadText(const JsonNode& node) const {
  if (node.type != JsonType::String) FailWanting(node, "a string");
  return std::string(node.GetText());
}

bool SettingsFile::ReadBool(const JsonNode& node) const {
  if (node.type != JsonType::Bool) FailWanting(node, "true or false");
  return node.GetText() == "true";
}

int SettingsFile::ReadInt(const JsonNode& node) const {
  const std::string_view text = node.GetText();
  double number = 0.0;
  const bool isNumber = node.type == JsonType::Number &&
                        std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
  if (!isNumber || number != std::floor(number) || std::abs(number) > std::numeric_limits<int>::max())
    FailWanting(node, "a whole number");
  return static_cast<int>(number);
}

}  // namespace tumbler::detail
