#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <tumbler/ecs/entity_id.hpp>

namespace tumbler {

/// A value as an older version of the program saved it, for a migration to rewrite. Structs and maps have
/// fields by name, arrays and vectors are lists, an enum is its name, and an empty optional is null.
/// Asking for the wrong kind, or for a field that is not there, throws Error.
class SavedValue {
 public:
  using List = std::vector<SavedValue>;
  using Fields = std::vector<std::pair<std::string, SavedValue>>;
  using Variant = std::variant<std::monostate, bool, std::int64_t, std::uint64_t, double, std::string,
                               EntityID, List, Fields>;

  SavedValue() = default;
  SavedValue(bool value) : m_value(value) {}
  template <std::signed_integral T>
  SavedValue(T value) : m_value(std::int64_t{value}) {}
  template <std::unsigned_integral T>
  SavedValue(T value) : m_value(std::uint64_t{value}) {}
  SavedValue(double value) : m_value(value) {}
  SavedValue(std::string value) : m_value(std::move(value)) {}
  SavedValue(const char* value) : m_value(std::string(value)) {}
  SavedValue(EntityID value) : m_value(value) {}
  SavedValue(List value) : m_value(std::move(value)) {}
  SavedValue(Fields value) : m_value(std::move(value)) {}

  [[nodiscard]] bool IsNull() const { return m_value.index() == 0; }
  [[nodiscard]] bool AsBool() const;
  /// Any number.
  [[nodiscard]] double AsNumber() const;
  /// Any number that is whole and fits.
  [[nodiscard]] std::int64_t AsInteger() const;
  [[nodiscard]] const std::string& AsText() const;
  [[nodiscard]] EntityID AsEntity() const;
  List& AsList();
  Fields& AsFields();

  [[nodiscard]] bool Has(std::string_view field) const;
  SavedValue& Get(std::string_view field);
  /// Adds the field or replaces it.
  void Set(std::string_view field, SavedValue value);
  void Rename(std::string_view from, std::string_view to);
  /// Returns what the field held.
  SavedValue Remove(std::string_view field);

  [[nodiscard]] const Variant& GetVariant() const { return m_value; }
  /// "a number", "text" and so on, for messages.
  [[nodiscard]] const char* DescribeKind() const;

 private:
  Variant m_value;
};

}  // namespace tumbler
