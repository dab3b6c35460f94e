#pragma once

#include <cstdint>

#include <glm/vec3.hpp>

namespace tumbler {

/// Seeded random numbers that are the same on every machine, as the standard distributions are not.
///
/// The nth number is a pure function of `seed` and n (SplitMix64), so these two fields are the whole state
/// and any value of either is valid. Not for cryptography.
struct Random {
  std::uint64_t seed = 0;
  std::uint64_t draws = 0;  ///< How many 64-bit numbers have been taken.

  std::uint64_t NextBits();
  /// Uniform in [0, 1).
  float NextFloat();
  /// Uniform in [low, high), or `low` if they are equal. Throws if `low` is above `high`.
  float Range(float low, float high);
  /// Uniform from `low` to `high`, both included, with no bias. Throws if `low` is above `high`.
  int RangeInt(int low, int high);
  /// True with the given probability: never at 0, always at 1.
  bool Chance(float probability);
  float Normal(float mean = 0.0f, float deviation = 1.0f);
  /// Uniform over the surface of the unit sphere.
  glm::vec3 Direction();
  /// Uniform through the volume of the unit sphere.
  glm::vec3 InsideSphere();

  /// An independent generator that depends on this one's state and on `key`, and leaves this one as it is.
  /// A parallel system forks one for each entity, so that the order of the threads cannot matter.
  [[nodiscard]] Random Fork(std::uint64_t key) const;

  friend bool operator==(const Random&, const Random&) = default;
};

}  // namespace tumbler
