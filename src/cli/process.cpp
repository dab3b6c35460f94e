#include "process.hpp"

#include <atomic>
#include <csignal>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif
#ifdef __linux__
#include <link.h>
#endif

namespace tumbler::detail {
namespace {

/// Not two, because `timeout` and some shells deliver one request twice.
constexpr int kRequestsToKill = 3;

// Global because a signal handler can reach nothing else.
std::atomic<int> stopRequests = 0;
static_assert(std::atomic<int>::is_always_lock_free);

void OnStopRequest(int signal) {
  if (++stopRequests < kRequestsToKill) {
    std::signal(signal, OnStopRequest);  // Windows resets a handler each time it runs.
    return;
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

SignalScope::~SignalScope() {
  for (const auto& [signal, handler] : m_replaced) std::signal(signal, handler);
}

void SignalScope::Replace(int signal, Handler handler) {
  const Handler previous = std::signal(signal, handler);
  if (previous != SIG_ERR) m_replaced.emplace_back(signal, previous);
}

void SignalScope::SurviveFailedWrites() {
#ifndef _WIN32
  Replace(SIGPIPE, SIG_IGN);
  Replace(SIGXFSZ, SIG_IGN);
#endif
}

void SignalScope::CatchStopRequests() {
  stopRequests = 0;
  Replace(SIGINT, OnStopRequest);
  Replace(SIGTERM, OnStopRequest);
}

#ifdef _WIN32
MutedStderr::MutedStderr() = default;
MutedStderr::~MutedStderr() = default;
CopiedStderr::CopiedStderr(std::function<void(std::string)> /*onLine*/) {}
CopiedStderr::~CopiedStderr() = default;
#else
MutedStderr::MutedStderr() : m_original(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)) {
  const int nowhere = m_original >= 0 ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
  if (nowhere < 0) return;
  std::fflush(stderr);
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

MutedStderr::~MutedStderr() {
  if (m_original < 0) return;
  std::fflush(stderr);
  dup2(m_original, STDERR_FILENO);
  close(m_original);
}

CopiedStderr::CopiedStderr(std::function<void(std::string)> onLine) {
  int ends[2] = {};
  if (pipe(ends) != 0) return;
  std::fflush(stderr);
  m_original = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(ends[1], STDERR_FILENO);
  close(ends[1]);
  m_reader = std::thread([this, source = ends[0], onLine = std::move(onLine)] {
    std::string text;
    char bytes[4096];
    for (ssize_t count = 0; (count = read(source, bytes, sizeof(bytes))) != 0;) {
      if (count < 0) continue;  // A signal.
      [[maybe_unused]] const ssize_t written = write(m_original, bytes, static_cast<std::size_t>(count));
      text.append(bytes, static_cast<std::size_t>(count));
      for (std::size_t end = 0; (end = text.find('\n')) != std::string::npos; text.erase(0, end + 1))
        onLine(text.substr(0, end));
    }
    close(source);
  });
}

CopiedStderr::~CopiedStderr() {
  if (!m_reader.joinable()) return;
  std::fflush(stderr);
  // That closes the pipe, which ends the reader.
  m_original >= 0 ? dup2(m_original, STDERR_FILENO) : close(STDERR_FILENO);
  m_reader.join();
  close(m_original);
}
#endif

bool IsStopRequested() { return stopRequests != 0; }

bool IsTerminal(std::FILE* stream) {
#ifdef _WIN32
  return _isatty(_fileno(stream)) != 0;
#else
  return isatty(fileno(stream)) != 0;
#endif
}

std::filesystem::path GetProgramPath() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::vector<std::filesystem::path> ListLoadedLibraries() {
  std::vector<std::filesystem::path> libraries;
#ifdef __linux__
  const auto add = [](dl_phdr_info* loaded, std::size_t /*size*/, void* list) {
    // The program has no name here, and the kernel's own library no folder.
    if (const std::filesystem::path path = loaded->dlpi_name; path.has_parent_path())
      static_cast<std::vector<std::filesystem::path>*>(list)->push_back(path);
    return 0;
  };
  dl_iterate_phdr(add, &libraries);
#endif
  return libraries;
}

}  // namespace tumbler::detail
