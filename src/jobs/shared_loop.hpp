#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <mutex>

#include "tumbler/ecs/function_ref.hpp"

namespace tumbler::detail {

/// Tasks numbered from 0, which any number of threads draw from one counter.
///
/// A helper may turn up long after the loop it was called for has ended, so the object outlives its loops and
/// is used again. A late helper then finds nothing to draw, or helps with whatever loop is running by then.
class SharedLoop {
 public:
  using Task = FunctionRef<void(std::size_t)>;

  /// The previous loop must have finished.
  void Open(std::size_t count, const Task& task);

  /// Runs tasks until none is left to draw.
  void Help() noexcept;

  /// For a helper that was counted by ExpectHelper. It helps with this loop and with those that soon follow,
  /// for as long as `otherWork` is 0.
  void Stay(const std::atomic<std::size_t>& otherWork) noexcept;

  /// Waits for the tasks that others drew, and returns the exception of the lowest task that threw.
  std::exception_ptr Finish();

  /// Counts a helper that has been asked for, unless `limit` are already here or on their way.
  bool ExpectHelper(std::size_t limit);
  void ForgetHelper() { m_expectedHelpers.fetch_sub(1); }

 private:
  const Task* m_task = nullptr;
  std::size_t m_count = 0;
  std::atomic<std::size_t> m_undrawn{0};
  std::atomic<std::size_t> m_unfinished{0};
  std::atomic<std::size_t> m_expectedHelpers{0};

  std::mutex m_failureMutex;
  std::exception_ptr m_failure;
  std::size_t m_failedTask = 0;
};

}  // namespace tumbler::detail
