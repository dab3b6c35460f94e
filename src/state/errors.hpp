#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include <tumbler/ecs/error.hpp>

namespace tumbler::detail {

[[noreturn]] inline void FailDamaged(std::string_view cause) { Fail({"the data is damaged: ", cause}); }

[[noreturn]] inline void FailTooLarge(std::uint64_t limit) {
  Fail({"it is past the size limit of ", std::to_string(limit), " bytes"});
}

/// A limit in bytes, as far as memory can be addressed.
inline std::size_t ToSize(std::uint64_t limit) {
  return static_cast<std::size_t>(std::min<std::uint64_t>(limit, std::numeric_limits<std::size_t>::max()));
}

/// In quotes, cut short if it is long, and with no control characters, since it may come from a file.
inline std::string QuoteName(std::string_view name) {
  constexpr std::size_t kMaxShown = 120;
  std::string text = "\"";
  for (const char c : name.substr(0, kMaxShown)) text += static_cast<unsigned char>(c) < ' ' ? '?' : c;
  return text + (name.size() > kMaxShown ? "...\"" : "\"");
}

/// Calls `work`, and puts "context: " before the message of any Error from it.
template <class Fn>
auto InContext(std::string_view context, const Fn& work) {
  try {
    return work();
  } catch (const Error& error) {
    Fail({context, ": ", error.what()});
  }
}

}  // namespace tumbler::detail
