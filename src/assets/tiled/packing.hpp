#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tumbler::detail {

// Each throws Error with the end of a sentence about the data: "is cut short".

/// White space is skipped.
[[nodiscard]] std::string DecodeBase64Text(std::string_view text);
/// zlib or gzip.
[[nodiscard]] std::string Inflate(std::string_view bytes, std::size_t maxBytes);
[[nodiscard]] std::string UnpackZstd(std::string_view bytes, std::size_t maxBytes);

}  // namespace tumbler::detail
