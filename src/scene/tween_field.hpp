#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include <tumbler/reflect/schema.hpp>
#include <tumbler/scene/tween.hpp>

namespace tumbler::detail {

/// The numbers that a Tween names, within their component.
struct TweenField {
  const TypeInfo* component = nullptr;
  std::size_t offset = 0;
  std::size_t count = 0;
  bool isDouble = false;
  NumberRange range;

  [[nodiscard]] float Read(const void* object, std::size_t index) const;
  /// Keeps the value within the field's range, which an elastic curve may overshoot.
  void Write(void* object, std::size_t index, double value) const;
};

/// Fills in `field` and returns an empty string, or says why the step does not fit the schema.
[[nodiscard]] std::string ResolveTweenField(const Schema& schema, const Tween& step, TweenField& field);

/// What comes before a path's first dot, and what comes after it.
[[nodiscard]] std::pair<std::string_view, std::string_view> SplitPath(std::string_view path);

/// 0 to 3 for x, y, z, w or r, g, b, a, and 4 for anything else.
[[nodiscard]] std::size_t FindElementIndex(std::string_view name);

}  // namespace tumbler::detail
