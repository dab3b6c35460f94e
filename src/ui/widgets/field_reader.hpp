#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/appearance/widgets.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler::detail {

/// Where a path leads. The type is known even if nothing is there now, so a wrong path is always found out.
struct FoundField {
  const ValueType* type = nullptr;
  std::vector<const void*> values{};  ///< Several if a filter matched several.
  const FieldInfo* field = nullptr;   ///< The last one on the way.
};

/// What a widget's paths start from.
struct FieldScope {
  EntityID source{};
  int player = 0;
  const ValueType* elementType = nullptr;  ///< Null outside a repeated widget.
  const void* element = nullptr;
  int number = 1;
};

struct FieldValue {
  enum class Kind { Number, Switch, Word, Text, Structure };

  Kind kind = Kind::Structure;
  double number = 0.0;  ///< 0 for what is absent, false or empty.
  std::string text{};   ///< Unless it is a Number.
};

/// Follows paths through the Schema. Each call throws Error, quoting the path, if the types have no such way.
class FieldReader {
 public:
  /// Gives what the paths that start with "UI" lead into.
  using StatusSource = std::function<FoundField(int player)>;

  FieldReader(const Schema& schema, StatusSource status) : m_schema(schema), m_status(std::move(status)) {}

  [[nodiscard]] FoundField Find(const World& world, const FieldScope& scope, std::string_view path);
  /// The elements of the list that `path` leads to.
  [[nodiscard]] FoundField FindElements(const World& world, const FieldScope& scope, std::string_view path);
  /// A list reads as its length, an entity as its name, and several numbers as their sum.
  [[nodiscard]] FieldValue Read(const World& world, FieldScope scope, std::string_view path, EntityID entity);
  [[nodiscard]] bool Holds(const World& world, FieldScope scope, const UICondition& test);

 private:
  FoundField FindRoot(const World& world, const FieldScope& scope, std::string_view name);
  FoundField Enter(const World& world, const FoundField& from, std::string_view step) const;

  const Schema& m_schema;
  StatusSource m_status;
  /// Settings that the world lacks read as their defaults.
  std::map<const ValueType*, AnyValue> m_defaults;
};

/// Of a Bool, a number or an Enum.
[[nodiscard]] double LoadFieldNumber(const ValueType& type, const void* value);
/// As a scene would have it, without quotes. Throws Error for what is not a Bool, a number, an Enum or a
/// String.
[[nodiscard]] std::string LoadFieldText(const ValueType& type, const void* value);
/// In any letter case. Throws Error, with the nearest name, if there is none.
[[nodiscard]] const Enumerator& FindEnumeratorNamed(const ValueType& type, std::string_view name);

}  // namespace tumbler::detail
