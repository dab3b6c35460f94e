#pragma once

// A parsed file is one array of nodes in the order of the text, each followed by its descendants. Unlike
// nlohmann's own tree it keeps lines, key order and the digits of numbers, and is freed without recursion.

#include <tumbler/reflect/scene_file.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tumbler::detail {

enum class JsonType : std::uint8_t { Null, Bool, Number, String, Array, Object };

struct JsonNode {
  const char* chars = nullptr;  ///< The key, then the text.
  std::uint32_t keySize = 0;
  std::uint32_t textSize = 0;
  std::uint32_t keyLine = 0;
  std::uint32_t line = 0;
  std::uint32_t span = 1;  ///< This node and its descendants.
  JsonType type = JsonType::Null;

  class Iterator {
   public:
    explicit Iterator(const JsonNode* node) : m_node(node) {}
    const JsonNode& operator*() const { return *m_node; }
    void operator++() { m_node += m_node->span; }
    bool operator==(const Iterator&) const = default;

   private:
    const JsonNode* m_node;
  };

  /// The elements of an array, or the members of an object.
  [[nodiscard]] Iterator begin() const { return Iterator(this + 1); }
  [[nodiscard]] Iterator end() const { return Iterator(this + span); }

  [[nodiscard]] std::string_view GetKey() const { return {chars, keySize}; }
  /// A string's content, or a number or literal as it was written.
  [[nodiscard]] std::string_view GetText() const { return {chars + keySize, textSize}; }
  [[nodiscard]] std::size_t CountChildren() const;
  [[nodiscard]] const JsonNode* Find(std::string_view key) const;
  /// For messages: `the string "x"`, `12`, `an array`.
  [[nodiscard]] std::string Describe() const;
};

class JsonDocument {
 public:
  /// Throws Error with `file` and a line for bad syntax, a duplicate key, or a file past the limits.
  /// `valuesBefore` is how much of the limit on values other files have used.
  JsonDocument(std::string bytes, std::string_view file, const SceneLimits& limits, std::size_t valuesBefore);
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;

  /// Has each node name `lines[line - 1]` as its line.
  void Renumber(std::span<const std::uint32_t> lines);

  [[nodiscard]] const JsonNode& GetRoot() const { return m_nodes.front(); }

 private:
  std::vector<JsonNode> m_nodes;
  std::string m_chars;
};

}  // namespace tumbler::detail
