#pragma once

#include <tumbler/reflect/value_type.hpp>

#include <string>
#include <string_view>

#include "reflect/shared/text.hpp"

namespace tumbler::detail {

/// The way from a component to one of its values. It lives on the stack and becomes text only for an error.
struct ValuePath {
  const ValuePath* parent = nullptr;
  std::string_view name;  ///< Empty for an element.
  std::size_t index = 0;
  const FieldInfo* field = nullptr;  ///< The nearest field, whose range and asset mark apply.

  [[nodiscard]] static ValuePath Root(std::string_view rootName) { return {nullptr, rootName, 0, nullptr}; }
  [[nodiscard]] ValuePath Field(const FieldInfo& info) const { return {this, info.name, 0, &info}; }
  [[nodiscard]] ValuePath Key(std::string_view key) const { return {this, key, 0, field}; }
  [[nodiscard]] ValuePath Element(std::size_t at) const { return {this, {}, at, field}; }

  [[nodiscard]] bool IsAsset() const { return field != nullptr && !field->assetKind.empty(); }

  /// Such as "Transform.position[1]".
  [[nodiscard]] std::string ToString() const {
    if (parent == nullptr) return std::string(name);
    const std::string above = parent->ToString();
    return name.empty() ? above + '[' + std::to_string(index) + ']' : above + '.' + Shorten(name);
  }
};

}  // namespace tumbler::detail
