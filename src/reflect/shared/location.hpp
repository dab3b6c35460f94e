#pragma once

#include <tumbler/ecs/error.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace tumbler::detail {

[[noreturn]] inline void FailAt(std::string_view file, std::size_t line, std::string_view problem) {
  throw Error(std::string(file) + ":" + std::to_string(line) + ": " + std::string(problem));
}

}  // namespace tumbler::detail
