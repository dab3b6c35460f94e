#pragma once

#include <tumbler/reflect/value_type.hpp>

#include <string>

namespace tumbler::detail {

/// Reads a Signed, Unsigned or Float value.
[[nodiscard]] double LoadNumber(const ValueType& type, const void* value);

/// The range of `field`, which may be null, narrowed to what the type can hold.
[[nodiscard]] NumberRange GetRange(const ValueType& type, const FieldInfo* field);

[[nodiscard]] bool IsInRange(const ValueType& type, const void* value, const FieldInfo* field);

/// Such as "from 0 to 255" or "above 0".
[[nodiscard]] std::string DescribeRange(const ValueType& type, const FieldInfo* field);

/// The greatest value of a Signed or Unsigned type.
[[nodiscard]] std::uint64_t GetMaxInteger(const ValueType& type);

}  // namespace tumbler::detail
