#include "shared_loop.hpp"

#include <chrono>
#include <thread>
#include <utility>

namespace tumbler::detail {
namespace {

/// A tick's loops follow one another sooner than a sleeping thread wakes, so one that waits stays awake for a
/// while. False if that was in vain.
template <class Test>
bool WaitAwake(const Test& isOver) {
  constexpr std::chrono::microseconds kPatience(500);
  if (isOver()) return true;
  const auto end = std::chrono::steady_clock::now() + kPatience;
  do {
    std::this_thread::yield();
    if (isOver()) return true;
  } while (std::chrono::steady_clock::now() < end);
  return false;
}

}  // namespace

void SharedLoop::Open(std::size_t count, const Task& task) {
  m_task = &task;
  m_count = count;
  m_unfinished.store(count);
  m_undrawn.store(count);
}

void SharedLoop::Help() noexcept {
  for (std::size_t undrawn = m_undrawn.load(); undrawn != 0;) {
    if (!m_undrawn.compare_exchange_weak(undrawn, undrawn - 1)) continue;
    // Having drawn a task keeps the loop open, so only now is it safe to read what the loop is.
    const std::size_t index = m_count - undrawn;
    try {
      (*m_task)(index);
    } catch (...) {
      const std::lock_guard lock(m_failureMutex);
      if (m_failure == nullptr || index < m_failedTask) {
        m_failure = std::current_exception();
        m_failedTask = index;
      }
    }
    if (m_unfinished.fetch_sub(1) == 1) m_unfinished.notify_all();
    undrawn = m_undrawn.load();
  }
}

void SharedLoop::Stay(const std::atomic<std::size_t>& otherWork) noexcept {
  const auto hasNews = [&] { return m_undrawn.load() != 0 || otherWork.load() != 0; };
  do Help();
  while (otherWork.load() == 0 && WaitAwake(hasNews));
  ForgetHelper();
  Help();  // A loop that opened just now may have counted on it.
}

std::exception_ptr SharedLoop::Finish() {
  WaitAwake([this] { return m_unfinished.load() == 0; });
  for (std::size_t left = m_unfinished.load(); left != 0; left = m_unfinished.load()) m_unfinished.wait(left);
  return std::exchange(m_failure, nullptr);
}

bool SharedLoop::ExpectHelper(std::size_t limit) {
  if (m_expectedHelpers.load() >= limit) return false;
  m_expectedHelpers.fetch_add(1);
  return true;
}

}  // namespace tumbler::detail
