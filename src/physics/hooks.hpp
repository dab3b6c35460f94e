#pragma once

// The subclasses of Jolt's that must be compiled without RTTI, as Jolt itself is.

#include "jolt.hpp"

#include <Jolt/Core/JobSystem.h>
#include <Jolt/Physics/Collision/GroupFilter.h>

#include <memory>

#include <tumbler/ecs/executor.hpp>

namespace tumbler::detail {

/// Asks `canCollide` about two bodies, by the group ids that they were given.
[[nodiscard]] JPH::Ref<JPH::GroupFilter> MakeGroupFilter(bool (*canCollide)(const void* context,
                                                                            std::uint32_t a, std::uint32_t b),
                                                         const void* context);

/// Runs Jolt's jobs on an executor's threads.
class JobBridge {
 public:
  JobBridge();
  ~JobBridge();

  /// Calls `work` on one of the threads, while the others take the jobs that it makes.
  void Run(IExecutor* executor, FunctionRef<void(JPH::JobSystem&)> work);

 private:
  class Jobs;

  std::unique_ptr<Jobs> m_jobs;
};

}  // namespace tumbler::detail
