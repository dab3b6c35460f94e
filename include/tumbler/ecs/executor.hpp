#pragma once

#include <cstddef>

#include "tumbler/ecs/function_ref.hpp"

namespace tumbler {

/// Runs tasks on several threads. JobSystem is one; an engine with its own thread pool can write another.
class IExecutor {
 public:
  virtual ~IExecutor() = default;

  /// How many tasks can run at once, counting the calling thread.
  virtual std::size_t GetThreadCount() const = 0;

  /// Calls task(i) once for each i below `count`, on any threads, and returns when all have finished. If
  /// tasks throw, the exception of the lowest i is thrown from here.
  virtual void Run(std::size_t count, FunctionRef<void(std::size_t)> task) = 0;
};

}  // namespace tumbler
