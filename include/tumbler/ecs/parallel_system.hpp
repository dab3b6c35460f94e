#pragma once

#include <string>
#include <utility>

#include "tumbler/ecs/detail/function_system.hpp"

namespace tumbler {

/// A base for a system class whose work is one function object, `Fn`. Added with AddSystem<T>(), it runs
/// just as if `Fn` had been given to AddParallelSystem.
template <class Fn>
class ParallelSystem : public detail::FunctionSystem<Fn> {
  static_assert(detail::CheckSystem<Fn, true>());

 public:
  explicit ParallelSystem(std::string name, Fn fn = Fn(), Cadence cadence = Cadence::Tick)
      : detail::FunctionSystem<Fn>(std::move(name), std::move(fn), cadence) {}
};

}  // namespace tumbler
