#pragma once

// The slow way to read a value, for when its type has changed since it was saved.

#include <cstddef>

#include <tumbler/state/saved_value.hpp>

#include "reading.hpp"
#include "saved_layout.hpp"

namespace tumbler::detail {

/// Roughly what a std::map spends on an entry, beside its value.
inline constexpr std::size_t kMapNodeBytes = 64;

/// With `migrate`, brings each struct and enum in it up to its present version, innermost first.
[[nodiscard]] SavedValue ReadSavedValue(ByteReader& in, const SavedType& type, const Reading& reading,
                                        bool migrate);

/// Writes to an object that holds its defaults. Throws Error, naming the field, for what does not fit.
void StoreSavedValue(SavedValue& value, const ValueType& type, void* object, Reading& reading);

}  // namespace tumbler::detail
