#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <string>
#include <thread>

#include "support/temp_folder.hpp"

namespace tumbler::test {

/// A command that runs beside the test, in a folder of its own, and ends with it at the latest.
class ChildProcess {
 public:
  explicit ChildProcess(const std::string& command) {
    const std::string line = "cd '" + folder.GetPath().string() + "' && exec " + command + " >output 2>&1";
    m_id = fork();
    if (m_id != 0) return;
    setpgid(0, 0);
    execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
    _exit(127);
  }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() {
    if (!IsRunning()) return;
    kill(-m_id, SIGKILL);
    kill(m_id, SIGKILL);
    Wait();
  }

  [[nodiscard]] std::string GetOutput() const { return folder.Read("output"); }

  /// Waits for it to print `mark`, and returns the rest of that line. Throws, with what it did print, if it
  /// ends first.
  std::string ReadAfter(const std::string& mark) {
    for (int tries = 0; tries < 12'000; ++tries) {
      const bool isOver = !IsRunning();
      const std::string output = GetOutput();
      const std::size_t start = output.find(mark);
      const std::size_t end = output.find('\n', start);
      if (end != std::string::npos) return output.substr(start + mark.size(), end - start - mark.size());
      if (isOver) break;
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    throw std::runtime_error("it never printed " + mark + ", but:\n" + GetOutput());
  }

  /// Its exit status.
  int Wait() {
    if (m_isRunning) waitpid(m_id, &m_status, 0);
    m_isRunning = false;
    return WIFEXITED(m_status) ? WEXITSTATUS(m_status) : -1;
  }
  /// As Ctrl-C would.
  int Stop() {
    if (IsRunning()) kill(m_id, SIGINT);
    return Wait();
  }
  bool IsRunning() { return m_isRunning = m_isRunning && waitpid(m_id, &m_status, WNOHANG) == 0; }

  TempFolder folder;

 private:
  pid_t m_id = 0;
  int m_status = 0;
  bool m_isRunning = true;
};

}  // namespace tumbler::test
