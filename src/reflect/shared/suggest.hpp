#pragma once

#include <span>
#include <string>
#include <string_view>

namespace tumbler::detail {

/// The end of a message about an unknown name: `; did you mean "name"?` or, if none is near, the choices when
/// they are few.
[[nodiscard]] std::string SuggestName(std::string_view wanted, std::span<const std::string_view> known);

}  // namespace tumbler::detail
