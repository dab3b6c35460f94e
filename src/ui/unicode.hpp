#pragma once

// ICU's C interface, which works in UTF-16 and reports failure through an argument.

#include <unicode/utypes.h>

#include <memory>
#include <string>
#include <string_view>

namespace tumbler::detail {

template <class Object>
using IcuPointer = std::unique_ptr<Object, void (*)(Object*)>;

/// Throws Error if `status` is a failure.
void RequireIcuSuccess(UErrorCode status, std::string_view task);

/// Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::u16string ToUtf16(std::string_view text);
[[nodiscard]] std::string ToUtf8(std::u16string_view text);

/// The character at `at`, which moves past it.
[[nodiscard]] UChar32 TakeCodePoint(std::u16string_view text, std::size_t& at);

}  // namespace tumbler::detail
