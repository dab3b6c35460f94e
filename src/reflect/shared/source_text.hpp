#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tumbler::detail {

/// Turns a file as an editor saved it into strict JSON in UTF-8, with everything still on its line: decodes
/// UTF-16, drops the byte-order mark, unifies line ends, and blanks comments and trailing commas.
/// Throws Error, naming `file` and the line, for text in another encoding or a comment left open.
[[nodiscard]] std::string ToStrictJson(std::string bytes, std::string_view file);

/// The offset of the first byte that is not well-formed UTF-8, or npos.
[[nodiscard]] std::size_t FindInvalidUtf8(std::string_view text);

}  // namespace tumbler::detail
