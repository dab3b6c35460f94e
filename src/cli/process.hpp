#pragma once

// Signals, the terminal and the program's own files: the only part of this module that depends on the
// operating system.

#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace tumbler::detail {

/// Puts back, at the end of the scope, the signal handlers that it has replaced.
class SignalScope {
 public:
  SignalScope() = default;
  SignalScope(const SignalScope&) = delete;
  SignalScope& operator=(const SignalScope&) = delete;
  ~SignalScope();

  /// A closed pipe or a file-size limit then makes a write fail, instead of killing the process.
  void SurviveFailedWrites();

  /// Ctrl-C and a request to terminate then only set IsStopRequested. The third one ends the process.
  void CatchStopRequests();

 private:
  using Handler = void (*)(int);

  void Replace(int signal, Handler handler);

  std::vector<std::pair<int, Handler>> m_replaced;
};

/// Throws away what anything in the process writes to stderr, until the end of the scope. It is for ALSA,
/// which has no setting for that, and so does nothing on Windows.
class MutedStderr {
 public:
  MutedStderr();
  MutedStderr(const MutedStderr&) = delete;
  MutedStderr& operator=(const MutedStderr&) = delete;
  ~MutedStderr();

 private:
  int m_original = -1;
};

/// Also gives each line that anything in the process writes to stderr to a function, on a thread of its own,
/// until the end of the scope. It does nothing on Windows.
class CopiedStderr {
 public:
  explicit CopiedStderr(std::function<void(std::string line)> onLine);
  CopiedStderr(const CopiedStderr&) = delete;
  CopiedStderr& operator=(const CopiedStderr&) = delete;
  ~CopiedStderr();

 private:
  int m_original = -1;
  std::thread m_reader;
};

[[nodiscard]] bool IsStopRequested();
[[nodiscard]] bool IsTerminal(std::FILE* stream);

// Both are empty except on Linux.

[[nodiscard]] std::filesystem::path GetProgramPath();
/// The shared libraries that are in memory, by the names under which they were asked for.
[[nodiscard]] std::vector<std::filesystem::path> ListLoadedLibraries();

}  // namespace tumbler::detail
