#pragma once

#include <span>

#include "bounds_grid.hpp"

namespace tumbler::detail {

/// Tells Jolt's step which bodies are near one another. Where many are awake and spread over the ground, a
/// grid finds the very same pairs as Jolt's trees, and sooner. So it is no part of the state.
class PairFinder {
 public:
  explicit PairFinder(bool isPlanar) : m_grid(isPlanar) {}

  /// For when the system may hold bodies that have no record.
  void Disable() { m_isEnabled = false; }
  /// Calls `step`, which is to update the system once and move no body before that.
  void Run(JPH::PhysicsSystem& system, std::span<const BodyRecord> records, FunctionRef<void()> step);

 private:
  class StandIn;

  /// Builds the grid, unless the trees are likely to be quicker.
  bool Prepare(const JPH::PhysicsSystem& system, std::span<const BodyRecord> records);

  BoundsGrid m_grid;
  bool m_isEnabled = true;
  int m_stepsToRest = 0;
};

}  // namespace tumbler::detail
