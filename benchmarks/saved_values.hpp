#pragma once

// What the contenders for snapshots and saves hold: positions that hardly compress, and velocities that do.

#include "components.hpp"
#include "harness.hpp"

namespace bench {

inline Position SavedPosition(const Population& population, std::size_t entity) {
  const auto place = static_cast<float>(population.shuffled[entity]);
  return {place * 0.013f, static_cast<float>(population.dice[entity]), place * -0.0071f};
}

inline Velocity SavedVelocity(const Population& population, std::size_t entity) {
  return {static_cast<float>(population.dice[entity] % 8), 0.0f, 1.0f};
}

}  // namespace bench
