#pragma once

#include <cstddef>
#include <span>

#include "tumbler/ecs/system.hpp"
#include "tumbler/ecs/type_info.hpp"

namespace tumbler::detail {

/// What one parameter of a system touches.
struct Access {
  enum class Of { Nothing, Component, Resource, Event };

  Of of = Of::Nothing;
  const TypeInfo* type = nullptr;
  bool writes = false;
};

inline bool Conflict(std::span<const Access> first, std::span<const Access> second) {
  for (const Access& a : first) {
    for (const Access& b : second) {
      if (a.of == b.of && a.of != Access::Of::Nothing && (a.writes || b.writes) && *a.type == *b.type)
        return true;
    }
  }
  return false;
}

/// A system whose update can be cut into tasks. Begin and End run on the manager's thread, and between them
/// the tasks run in any order on any threads, while nothing changes the world's structure.
class SplitSystem : public ISystem {
 public:
  virtual std::span<const Access> GetAccess() const = 0;
  virtual bool TakesCommands() const = 0;

  /// Returns the number of tasks, at most `limit`.
  virtual std::size_t Begin(World& world, float deltaTime, std::size_t limit) = 0;
  virtual void RunTask(std::size_t task) = 0;
  /// Hands the world the events and commands of the tasks, in task order.
  virtual void End(World& world) = 0;
  /// Forgets what End has not handed over.
  virtual void Discard() = 0;

  virtual std::size_t GetDroppedCommandCount() const = 0;
};

}  // namespace tumbler::detail
