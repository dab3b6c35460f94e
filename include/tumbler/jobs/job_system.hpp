#pragma once

#include <cstddef>
#include <functional>
#include <future>
#include <memory>
#include <type_traits>
#include <utility>

#include "tumbler/ecs/executor.hpp"

namespace tumbler {

/// The thread pool. Every call may be made from any thread, and all but WaitForAll from inside a job.
class JobSystem final : public IExecutor {
 public:
  static constexpr std::size_t kMaxThreads = 1024;

  /// One thread a core.
  JobSystem();
  /// `threads` counts the caller, so with 1 everything runs on the calling thread. 0 means one a core.
  explicit JobSystem(std::size_t threads);
  JobSystem(const JobSystem&) = delete;
  JobSystem& operator=(const JobSystem&) = delete;
  /// Waits for the jobs that are left.
  ~JobSystem() override;

  std::size_t GetThreadCount() const override;

  /// The caller works too, and never waits for a thread that has not taken a task.
  void Run(std::size_t count, FunctionRef<void(std::size_t)> task) override;

  /// Calls fn(i) for each i in [begin, end), in blocks shared among the threads, and waits for all of them.
  template <class Fn>
  void ParallelFor(std::size_t begin, std::size_t end, const Fn& fn) {
    if (end <= begin) return;
    const std::size_t blocks = GetThreadCount() * kBlocksPerThread;
    const std::size_t size = (end - begin - 1) / blocks + 1;
    Run((end - begin - 1) / size + 1, [&](std::size_t block) {
      const std::size_t first = begin + block * size;
      const std::size_t last = end - first < size ? end : first + size;
      for (std::size_t i = first; i < last; ++i) fn(i);
    });
  }

  template <class Fn>
  void ParallelFor(std::size_t count, const Fn& fn) {
    ParallelFor(0, count, fn);
  }

  /// Starts fn() and returns its future result or exception. With one thread it has run when this returns.
  /// A job must not wait on another job's future: there may be no thread left to run that one.
  template <class Fn>
  std::future<std::invoke_result_t<Fn&>> Submit(Fn fn) {
    auto job = std::make_shared<std::packaged_task<std::invoke_result_t<Fn&>()>>(std::move(fn));
    auto result = job->get_future();
    Start([job] { (*job)(); });
    return result;
  }

  /// Returns when every submitted job, and every job that those submitted, has finished.
  void WaitForAll();

 private:
  static constexpr std::size_t kBlocksPerThread = 16;

  class Workers;

  void Start(std::function<void()> job);

  std::unique_ptr<Workers> m_workers;  ///< Null with one thread.
};

}  // namespace tumbler
