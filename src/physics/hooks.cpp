#include "hooks.hpp"

#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/Core/JobSystemWithBarrier.h>
#include <Jolt/Physics/Collision/CollisionGroup.h>
#include <Jolt/Physics/PhysicsSettings.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace tumbler::detail {
namespace {

using CanCollideFunction = bool (*)(const void* context, std::uint32_t a, std::uint32_t b);

class CallbackFilter final : public JPH::GroupFilter {
 public:
  CallbackFilter(CanCollideFunction canCollide, const void* context)
      : m_canCollide(canCollide), m_context(context) {}

  [[nodiscard]] bool CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const override {
    return m_canCollide(m_context, a.GetGroupID(), b.GetGroupID());
  }

 private:
  CanCollideFunction m_canCollide;
  const void* m_context;
};

}  // namespace

JPH::Ref<JPH::GroupFilter> MakeGroupFilter(CanCollideFunction canCollide, const void* context) {
  return new CallbackFilter(canCollide, context);
}

// A thread that waits at one of Jolt's barriers runs the jobs itself, so helpers only ever speed things up,
// and it does not matter when they come or whether they do.
class JobBridge::Jobs final : public JPH::JobSystemWithBarrier {
 public:
  Jobs() : JobSystemWithBarrier(JPH::cMaxPhysicsBarriers) { m_pool.Init(JPH::cMaxPhysicsJobs, kJobsPerPage); }

  void Open(std::size_t threads) {
    m_threads = static_cast<int>(threads);
    m_isOpen = true;
  }

  void Help() {
    std::unique_lock lock(m_mutex);
    while (m_isOpen || m_next < m_queue.size()) {
      if (m_next == m_queue.size()) {
        WaitForNews(lock);
        continue;
      }
      Job* job = m_queue[m_next++];
      lock.unlock();
      job->Execute();
      job->Release();
      lock.lock();
    }
    m_queue.clear();
    m_next = 0;
  }

  void Close() {
    {
      const std::lock_guard lock(m_mutex);
      m_isOpen = false;
      ++m_news;
    }
    m_wake.notify_all();
    Help();  // Lets go of the jobs that no helper took.
  }

  [[nodiscard]] int GetMaxConcurrency() const override { return m_threads; }

  JobHandle CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                      JPH::uint32 dependencies) override {
    Job* job = &m_pool.Get(m_pool.ConstructObject(name, color, this, function, dependencies));
    JobHandle handle(job);
    if (dependencies == 0) QueueJob(job);
    return handle;
  }

 protected:
  void QueueJob(Job* job) override { QueueJobs(&job, 1); }

  void QueueJobs(Job** jobs, JPH::uint count) override {
    if (m_threads == 1) return;
    {
      const std::lock_guard lock(m_mutex);
      // Or jobs that are long done would use up the pool while no helper came.
      for (; m_next < m_queue.size() && m_queue[m_next]->IsDone(); ++m_next) m_queue[m_next]->Release();
      for (JPH::uint i = 0; i < count; ++i) m_queue.emplace_back(jobs[i])->AddRef();
      ++m_news;
    }
    count == 1 ? m_wake.notify_one() : m_wake.notify_all();
  }

  void FreeJob(Job* job) override { m_pool.DestructObject(job); }

 private:
  static constexpr JPH::uint kJobsPerPage = 128;

  /// A step's stages follow one another sooner than a thread wakes, so it stays awake for a while first.
  void WaitForNews(std::unique_lock<std::mutex>& lock) {
    constexpr int kMostYields = 1000;
    const std::uint32_t seen = m_news;
    lock.unlock();
    for (int i = 0; i < kMostYields && m_news == seen; ++i) std::this_thread::yield();
    lock.lock();
    if (m_news == seen) m_wake.wait(lock);
  }

  JPH::FixedSizeFreeList<Job> m_pool;
  int m_threads = 1;
  std::mutex m_mutex;  ///< For the rest.
  std::condition_variable m_wake;
  std::vector<Job*> m_queue;
  std::size_t m_next = 0;
  bool m_isOpen = false;
  std::atomic<std::uint32_t> m_news = 0;  ///< Changes with the queue and with m_isOpen.
};

JobBridge::JobBridge() : m_jobs(std::make_unique<Jobs>()) {}

JobBridge::~JobBridge() = default;

void JobBridge::Run(IExecutor* executor, FunctionRef<void(JPH::JobSystem&)> work) {
  constexpr std::size_t kMostThatJoltUses = 32;
  const std::size_t threads =
      executor != nullptr ? std::min(executor->GetThreadCount(), kMostThatJoltUses) : 1;
  m_jobs->Open(std::max<std::size_t>(threads, 1));
  if (threads <= 1) return work(*m_jobs);

  // The first to arrive leads, or an executor that ran its tasks in turn could leave a helper waiting for
  // ever.
  std::atomic<bool> hasLeader = false;
  executor->Run(threads, [&](std::size_t /*task*/) {
    if (hasLeader.exchange(true)) return m_jobs->Help();
    work(*m_jobs);
    m_jobs->Close();
  });
}

}  // namespace tumbler::detail
