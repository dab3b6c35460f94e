#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "reflect/shared/json_document.hpp"

namespace tumbler::detail {

/// A small JSON file whose root is an object. Each call throws Error with "file:line: cause".
class SettingsFile {
 public:
  static constexpr std::size_t kMaxBytes = std::size_t{1} << 20;

  SettingsFile(std::string bytes, std::string name);

  [[nodiscard]] const JsonNode& GetRoot() const { return m_document.GetRoot(); }

  [[noreturn]] void FailAt(const JsonNode& node, std::string_view problem) const;
  /// `wanted` is like "a string".
  [[noreturn]] void FailWanting(const JsonNode& node, std::string_view wanted) const;
  /// Requires an object with no other keys.
  void CheckKeys(const JsonNode& object, std::initializer_list<std::string_view> known) const;

  [[nodiscard]] std::string ReadText(const JsonNode& node) const;
  [[nodiscard]] bool ReadBool(const JsonNode& node) const;
  [[nodiscard]] int ReadInt(const JsonNode& node) const;

 private:
  std::string m_name;
  JsonDocument m_document;
};

}  // namespace tumbler::detail
