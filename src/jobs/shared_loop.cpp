#include "shared_loop.hpp"

#include <utility>

namespace tumbler::detail {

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

std::exception_ptr SharedLoop::Finish() {
  for (std::size_t left = m_unfinished.load(); left != 0; left = m_unfinished.load()) m_unfinished.wait(left);
  return std::exchange(m_failure, nullptr);
}

bool SharedLoop::ExpectHelper(std::size_t limit) {
  if (m_expectedHelpers.load() >= limit) return false;
  m_expectedHelpers.fetch_add(1);
  return true;
}

}  // namespace tumbler::detail
