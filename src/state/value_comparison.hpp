#pragma once

#include <tumbler/reflect/value_type.hpp>
#include <tumbler/state/difference.hpp>

namespace tumbler::detail {

/// Compares saved fields as the hash does: floats bit for bit, and assets by name. If the values differ,
/// fills in the `field`, `expected` and `actual` of `difference`, and returns true.
bool FindValueDifference(const ValueType& type, const void* expected, const void* actual,
                         Difference& difference);

/// The same for one field of two structs.
bool FindFieldDifference(const FieldInfo& field, const void* expected, const void* actual,
                         Difference& difference);

}  // namespace tumbler::detail
