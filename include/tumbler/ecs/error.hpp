#pragma once

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>

#include "tumbler/ecs/detail/config.hpp"

namespace tumbler {

/// Misuse of the library, or bad input. The message names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {

/// Throws the pieces as one Error; with exceptions off, prints them and aborts.
[[noreturn]] TUMBLER_COLD inline void Fail(std::initializer_list<std::string_view> pieces) {
  std::string message;
  for (const std::string_view piece : pieces) message += piece;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  throw Error(message);
#else
  std::fprintf(stderr, "tumbler: %s\n", message.c_str());
  std::abort();
#endif
}

}  // namespace detail
}  // namespace tumbler
