#pragma once

#include <cstdlib>
#include <string>

namespace tumbler::test {

/// Returns what std::system does.
inline int RunInShell(const std::string& command) {
  return std::system(command.c_str());  // NOLINT(bugprone-command-processor): tests run programs as users do.
}

}  // namespace tumbler::test
