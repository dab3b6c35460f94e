// Written with no branches, for the compiler to vectorise. That changes no result, at any width.

#include "euler_angles.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include <tumbler/ecs/detail/config.hpp>

#include "state/shared/processor.hpp"

namespace tumbler::detail {
namespace {

/// In degrees, and good to a float's last places.
TUMBLER_INLINE float QuickAtan2(float y, float x) {
  const float up = std::abs(y);
  const float across = std::abs(x);
  const float less = std::min(up, across);
  const float more = std::max(std::max(up, across), FLT_MIN);
  // Past half of the octant it is measured back from the diagonal, so that the series is short.
  const float diagonal = less > 0.41421356f * more ? 1.0f : 0.0f;
  const float t = (less - diagonal * more) / (more + diagonal * less);
  const float s = t * t;
  const float series = -19.098566f + s * (11.454122f + s * (-8.034977f + s * 4.880655f));
  const float octant = 45.0f * diagonal + t * (57.29578f + s * series);
  const float quadrant = up > across ? 90.0f - octant : octant;
  return std::copysign(x < 0.0f ? 180.0f - quadrant : quadrant, y);
}

TUMBLER_INLINE float SumSquares(float a, float b) { return a * a + b * b; }

TUMBLER_INLINE float WrapDegrees(float degrees) {
  return degrees + (degrees > 180.0f ? -360.0f : degrees <= -180.0f ? 360.0f : 0.0f);
}

TUMBLER_INLINE void ConvertTurns(Turns& turns, std::size_t count) {
  constexpr float kAtPole = 1e-12f;
  const std::size_t filled = (count + Turns::kLanes - 1) / Turns::kLanes * Turns::kLanes;
  // In short loops, so that the processor can overlap their turns.
  alignas(32) std::array<float, Turns::kMost> differences;
  alignas(32) std::array<float, Turns::kMost> sums;
  auto& [x, y, z, w] = turns;
  for (std::size_t i = 0; i < filled; ++i) differences[i] = QuickAtan2(y[i] - z[i], w[i] + x[i]);
  for (std::size_t i = 0; i < filled; ++i) sums[i] = QuickAtan2(y[i] + z[i], w[i] - x[i]);
  for (std::size_t i = 0; i < filled; ++i) {
    const float differenceSquared = SumSquares(y[i] - z[i], w[i] + x[i]);
    const float sumSquared = SumSquares(y[i] + z[i], w[i] - x[i]);
    const float difference = differences[i];
    const float sum = sums[i];
    const float halfDifference = differenceSquared < kAtPole ? sum : difference;
    const float halfSum = sumSquared < kAtPole ? difference : sum;
    x[i] = 2.0f * (w[i] * x[i] - y[i] * z[i]);
    w[i] = std::sqrt(differenceSquared * sumSquared);
    y[i] = WrapDegrees(halfSum + halfDifference);
    z[i] = WrapDegrees(halfSum - halfDifference);
  }
  for (std::size_t i = 0; i < filled; ++i) x[i] = QuickAtan2(x[i], w[i]) + 0.0f;
}

#ifdef TUMBLER_ASKS_PROCESSOR
TUMBLER_WIDE void ConvertTurnsWidely(Turns& turns, std::size_t count) { ConvertTurns(turns, count); }
#endif

}  // namespace

void ToEulerAngles(Turns& turns, std::size_t count) {
#ifdef TUMBLER_ASKS_PROCESSOR
  if (HasWideVectors()) return ConvertTurnsWidely(turns, count);
#endif
  ConvertTurns(turns, count);
}

}  // namespace tumbler::detail
