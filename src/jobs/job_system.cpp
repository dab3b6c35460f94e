#include "tumbler/jobs/job_system.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include <taskflow/taskflow.hpp>

#include "shared_loop.hpp"
#include "tumbler/ecs/detail/on_exit.hpp"
#include "tumbler/ecs/error.hpp"

namespace tumbler {

/// Taskflow's threads. The caller cannot join those, so it shares a SharedLoop with them instead.
class JobSystem::Workers {
 public:
  explicit Workers(std::size_t count) : m_executor(count) {}

  tf::Executor& GetExecutor() { return m_executor; }

  template <class Job>
  void Start(Job job) {
    ++m_unstarted;
    detail::OnExit undo([this] { --m_unstarted; });
    m_executor.silent_async([this, job = std::move(job)] {
      --m_unstarted;
      job();
    });
    undo.Dismiss();
  }

  void Run(std::size_t count, const detail::SharedLoop::Task& task) {
    detail::SharedLoop* loop = TakeLoop();
    loop->Open(count, task);
    // Even if a helper cannot be started, the tasks must be over before `task` goes out of scope.
    std::exception_ptr failure;
    try {
      CallHelpers(*loop, std::min(count - 1, m_executor.num_workers()));
    } catch (...) {
      failure = std::current_exception();
    }
    loop->Help();
    if (std::exception_ptr thrown = loop->Finish()) failure = thrown;
    GiveBack(loop);
    if (failure != nullptr) std::rethrow_exception(failure);
  }

 private:
  void CallHelpers(detail::SharedLoop& loop, std::size_t count) {
    for (std::size_t i = 0; i < count && loop.ExpectHelper(count); ++i) {
      detail::OnExit undo([&loop] { loop.ForgetHelper(); });
      Start([this, &loop] { loop.Stay(m_unstarted); });
      undo.Dismiss();
    }
  }

  detail::SharedLoop* TakeLoop() {
    const std::lock_guard lock(m_mutex);
    if (m_idle.empty()) {
      m_idle.reserve(m_loops.size() + 1);
      return m_loops.emplace_back(std::make_unique<detail::SharedLoop>()).get();
    }
    detail::SharedLoop* loop = m_idle.back();
    m_idle.pop_back();
    return loop;
  }

  void GiveBack(detail::SharedLoop* loop) {
    const std::lock_guard lock(m_mutex);
    m_idle.push_back(loop);
  }

  std::atomic<std::size_t> m_unstarted{0};  ///< Jobs and helpers that wait for a thread.
  std::mutex m_mutex;
  std::vector<std::unique_ptr<detail::SharedLoop>> m_loops;
  std::vector<detail::SharedLoop*> m_idle;
  tf::Executor m_executor;  ///< Last, so that its threads end before the loops do.
};

JobSystem::JobSystem() : JobSystem(0) {}

JobSystem::JobSystem(std::size_t threads) {
  if (threads > kMaxThreads) {
    throw Error("JobSystem: " + std::to_string(threads) + " threads is more than the limit of " +
                std::to_string(kMaxThreads));
  }
  if (threads == 0) threads = std::min<std::size_t>(std::thread::hardware_concurrency(), kMaxThreads);
  if (threads > 1) m_workers = std::make_unique<Workers>(threads - 1);
}

JobSystem::~JobSystem() {
  // Jobs may still submit others, which needs m_workers to be whole.
  if (m_workers != nullptr) m_workers->GetExecutor().wait_for_all();
}

std::size_t JobSystem::GetThreadCount() const {
  return m_workers == nullptr ? 1 : m_workers->GetExecutor().num_workers() + 1;
}

void JobSystem::Run(std::size_t count, FunctionRef<void(std::size_t)> task) {
  if (m_workers != nullptr && count > 1) {
    m_workers->Run(count, task);
    return;
  }
  for (std::size_t index = 0; index < count; ++index) task(index);
}

void JobSystem::Start(std::function<void()> job) {
  if (m_workers == nullptr) {
    job();
  } else {
    m_workers->Start(std::move(job));
  }
}

void JobSystem::WaitForAll() {
  if (m_workers == nullptr) return;
  if (m_workers->GetExecutor().this_worker_id() >= 0)
    throw Error("WaitForAll: called from a job, which would wait for itself");
  m_workers->GetExecutor().wait_for_all();
}

}  // namespace tumbler
