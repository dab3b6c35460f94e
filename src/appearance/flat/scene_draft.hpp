#pragma once

#include <concepts>
#include <cstdint>
#include <list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/reflect/scene_format.hpp>

#include "reflect/shared/text.hpp"

namespace tumbler::detail {

/// JSON that is being put together from another file. Each value remembers its line there, for errors.
class SceneDraft {
 public:
  explicit SceneDraft(std::uint32_t line = 1, std::string_view key = {}) : m_key(key), m_line(line) {}

  /// Adds the member if it is new.
  SceneDraft& operator[](std::string_view key);
  /// Adds an element, which makes this an array.
  SceneDraft& Append();

  SceneDraft& SetLine(std::uint32_t line);
  /// `json` must have no line break.
  void SetJson(std::string json);
  template <class T>
  void Set(const T& value) {
    std::string json;
    Write(json, value);
    SetJson(std::move(json));
  }

  /// Leaves this empty.
  void MoveTo(ImportedScene& scene);

 private:
  template <class T>
  static void Write(std::string& out, const T& value) {
    if constexpr (std::convertible_to<T, std::string_view>) {
      AppendQuoted(out, value);
    } else if constexpr (std::same_as<T, bool>) {
      out += value ? "true" : "false";
    } else if constexpr (std::is_arithmetic_v<T>) {
      AppendNumber(out, value + T{0});  // The sum turns -0 into 0.
    } else if constexpr (requires { value.has_value(); }) {
      value ? Write(out, *value) : void(out += "null");
    } else if constexpr (requires { T::length(); }) {
      WriteArray(out, &value[0], static_cast<std::size_t>(T::length()));
    } else {
      WriteArray(out, value.data(), value.size());
    }
  }

  template <class T>
  static void WriteArray(std::string& out, const T* items, std::size_t count) {
    out += '[';
    for (std::size_t i = 0; i < count; ++i) Write(i == 0 ? out : out += ',', items[i]);
    out += ']';
  }

  std::string m_key;
  std::uint32_t m_line;
  std::string m_json;  ///< If empty, this is an object or an array.
  std::list<SceneDraft> m_children;
  bool m_isArray = false;
};

}  // namespace tumbler::detail
