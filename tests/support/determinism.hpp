#pragma once

// For test binaries declared with tumbler_tests(... DETERMINISM).

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "support/shell.hpp"
#include "support/temp_folder.hpp"

namespace tumbler::test {

/// Runs a program that calls Main, in a folder of its own.
class Launcher {
 public:
  explicit Launcher(const std::filesystem::path& program) : m_program(Quote(program)) {}

  static std::string Quote(const std::filesystem::path& path) {
    std::string quoted = "'";
    for (const char c : path.string()) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + "'";
  }

  /// The hash that the call ends in. Throws, with what it printed, if it fails.
  [[nodiscard]] std::string GetHash(const std::string& arguments) const {
    constexpr std::size_t kDigits = 16;
    const std::string command = "cd " + Quote(m_folder.GetPath()) + " && " + m_program + " " + arguments +
                                " --headless --hash >out 2>err";
    const int status = RunInShell(command);
    const std::string out = m_folder.Read("out");
    // A warning counts, since it says that the hash is blind to something.
    if (status != 0 || out.size() <= kDigits || !m_folder.Read("err").empty())
      throw std::runtime_error(arguments + " failed: " + m_folder.Read("err"));
    return out.substr(out.size() - kDigits - 1, kDigits);
  }

 private:
  std::string m_program;
  TempFolder m_folder;
};

/// Whether a scene comes out the same at every tick on 1, 2 and 8 threads, and in the end at 30 and 144
/// frames a second, under rollback, and when saved part-way and carried on by another process.
inline testing::AssertionResult IsDeterministic(const std::filesystem::path& scene, int ticks,
                                                const std::filesystem::path& program = TUMBLER_PROGRAM) {
  const Launcher launcher(program);
  const auto run = [&](int count) {
    return "run " + Launcher::Quote(scene) + " --ticks " + std::to_string(count);
  };
  const int part = ticks / 3;
  try {
    const std::string expected = launcher.GetHash(run(ticks) + " --threads 1 --record whole.replay");
    if (launcher.GetHash(run(part) + " --save part.save") == expected)
      return testing::AssertionFailure() << "the scene is too short";
    for (const std::string& arguments :
         {std::string("replay whole.replay --verify --threads 2"),
          std::string("replay whole.replay --verify --threads 8"), run(ticks) + " --fps 30",
          run(ticks) + " --fps 144", run(ticks) + " --check-rollback",
          "run part.save --ticks " + std::to_string(ticks - part)}) {
      if (launcher.GetHash(arguments) != expected)
        return testing::AssertionFailure() << arguments << " ends in another hash";
    }
  } catch (const std::runtime_error& error) {
    return testing::AssertionFailure() << error.what();
  }
  return testing::AssertionSuccess();
}

}  // namespace tumbler::test
