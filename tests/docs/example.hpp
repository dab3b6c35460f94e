#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <iostream>
#include <sstream>

#include <tumbler/ecs/detail/on_exit.hpp>

#include "support/temp_folder.hpp"

namespace tumbler::test {

/// Runs an example in an empty folder, and returns what it printed.
inline std::string RunExample(const std::function<void()>& example) {
  const TempFolder folder;
  std::ostringstream printed;
  const detail::OnExit putBack([previous = std::filesystem::current_path(), out = std::cout.rdbuf()] {
    std::filesystem::current_path(previous);
    std::cout.rdbuf(out);
  });
  std::filesystem::current_path(folder.GetPath());
  std::cout.rdbuf(printed.rdbuf());
  example();
  return printed.str();
}

}  // namespace tumbler::test
