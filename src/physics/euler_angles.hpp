#pragma once

#include <array>
#include <cstddef>

namespace tumbler::detail {

/// Some rotations, a list for each of their numbers.
struct Turns {
  static constexpr std::size_t kMost = 64;
  /// They are worked out this many at a time, so the lists must be filled up to a multiple of it.
  static constexpr std::size_t kLanes = 8;

  alignas(32) std::array<float, kMost> x, y, z, w;
};

/// As Transform::SetQuaternion, in single precision. The angles take the places of x, y and z.
void ToEulerAngles(Turns& turns, std::size_t count);

}  // namespace tumbler::detail
