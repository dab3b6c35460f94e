#pragma once

// Tiled's two formats say the same things. Both are read into the tree that TMX has, and only that is
// interpreted.

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec4.hpp>

namespace tumbler::detail {

struct TiledElement {
  /// The furthest from 0 that a place or size may be, in pixels.
  static constexpr double kFurthest = 1e9;

  std::shared_ptr<const std::string> file;
  std::uint32_t line = 1;
  std::string name{};
  std::vector<std::pair<std::string, std::string>> attributes{};
  std::vector<TiledElement> children{};
  std::string text{};

  /// Throws Error with "file:line: " and the pieces.
  [[noreturn]] void Fail(std::initializer_list<std::string_view> pieces) const;

  [[nodiscard]] const TiledElement* FindChild(std::string_view wanted) const;
  [[nodiscard]] const std::string* Find(std::string_view key) const;

  // Each throws for an attribute that is malformed or out of range, or is missing and has no fallback.
  [[nodiscard]] std::string GetText(std::string_view key, std::string_view fallback = {}) const;
  [[nodiscard]] double GetNumber(std::string_view key, double fallback) const;
  [[nodiscard]] int GetInt(std::string_view key, int least, int most, std::optional<int> fallback = {}) const;
  [[nodiscard]] std::uint32_t GetID(std::string_view key) const;
  [[nodiscard]] bool GetFlag(std::string_view key, bool fallback) const;
  [[nodiscard]] std::optional<glm::vec4> GetColor(std::string_view key) const;
  /// The place of its value among the choices, or 0 if it is missing.
  [[nodiscard]] int GetChoice(std::string_view key, std::initializer_list<std::string_view> choices) const;
  /// A path written in this element's file, as that file's own path is given. Empty stays empty.
  [[nodiscard]] std::string Resolve(std::string_view path) const;
};

/// A finite number, or nothing.
[[nodiscard]] std::optional<double> ParseTiledNumber(std::string_view text);

/// XML or JSON, perhaps packed with gzip.
[[nodiscard]] TiledElement ParseTiledFile(std::string_view bytes, const std::string& path);

// `root` has its file set.
void ParseTiledXml(std::string_view bytes, TiledElement& root);
void ParseTiledJson(std::string_view bytes, TiledElement& root);

}  // namespace tumbler::detail
