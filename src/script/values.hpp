#pragma once

// Values of the Schema's types, as scripts see and give them.

#include <cstddef>
#include <string>
#include <string_view>

#include <tumbler/reflect/value_type.hpp>

namespace tumbler::detail::script {

class Engine;

/// vec2, vec3 or vec4.
[[nodiscard]] inline bool IsVector(const ValueType& type) {
  return type.kind == ValueKind::Array && type.count >= 2 && type.count <= 4 &&
         type.element->kind == ValueKind::Float && type.element->size == sizeof(float);
}

/// Whether scripts get a copy of such a value, and not a Ref to it.
[[nodiscard]] inline bool IsCopied(const ValueType& type) {
  return type.kind < ValueKind::Struct || IsVector(type);
}

[[nodiscard]] inline bool IsContainer(const ValueType& type) {
  return !IsCopied(type) && type.kind != ValueKind::Struct;
}

[[nodiscard]] inline bool IsPrimitive(const ValueType& type) {
  return type.kind < ValueKind::String || type.kind == ValueKind::Enum;
}

/// The type's name in scripts.
[[nodiscard]] std::string NameType(const Engine& engine, const ValueType& type);
/// The type as that of a parameter.
[[nodiscard]] std::string NameParameter(const Engine& engine, const ValueType& type);

/// In the fewest digits that give it back, as a float if it is one.
[[nodiscard]] std::string FormatNumber(double number);

// These throw Error.
std::size_t RequireIndex(int index, std::size_t size);
void RequireUtf8(std::string_view text, std::string_view name);
/// A number or vector must be finite and in the field's range.
void CheckNumbers(const ValueType& type, const FieldInfo* field, const void* value);

/// Charges the budget for a copy of the value. With `isForWorld`, throws Error unless a scene could hold it.
void CheckValue(Engine& engine, const ValueType& type, const FieldInfo* field, const void* value,
                bool isForWorld);

/// Neither may lie within the other.
void CopyValue(const ValueType& type, void* to, const void* from);
[[nodiscard]] AnyValue CopyStruct(const ValueType& type, const void* value);

/// What a script has given for a value of `type`: checked, and no longer tied to where it came from.
class Given {
 public:
  /// `argument` is a value of the type that NameType names. For a container it is ignored.
  Given(Engine& engine, const ValueType& type, const FieldInfo* field, const void* argument, bool isForWorld);

  void PutAt(void* value);
  [[nodiscard]] AnyValue& GetStruct() { return m_struct; }

 private:
  const ValueType& m_type;
  std::uint64_t m_plain[2] = {};
  std::string m_text;
  AnyValue m_struct;
};

}  // namespace tumbler::detail::script
