#pragma once

// The scenes that Tumbler and plain Jolt both simulate: metre cubes that never sleep, over one floor.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace bench {

enum class Layout {
  Stacked,   ///< In towers of five, so that every cube has contacts.
  Drifting,  ///< Spinning and flying without gravity. With no contacts, this is the least that Jolt has to
             ///< do.
};

inline constexpr float kFloorSize = 2000;
inline constexpr int kSettlingTicks = 30;
inline constexpr std::array<float, 3> kDrift = {0.5f, 0, 0.25f};
inline constexpr float kSpinDegrees = 40;

inline std::array<float, 3> PlaceOfCube(Layout layout, std::size_t index) {
  constexpr std::size_t kTower = 5;
  constexpr std::size_t kRow = 32;
  const std::size_t row = index / kTower / kRow;
  const auto level = static_cast<float>(index % kTower);
  return {3 * static_cast<float>(index / kTower % kRow),
          layout == Layout::Stacked ? level + 0.5f : 3 * level + 2.5f, 3 * static_cast<float>(row)};
}

/// Coarse, since the two give their bodies different ids and so round differently.
inline std::uint64_t DigestHeight(float y) { return static_cast<std::uint64_t>(std::floor(y) + 1); }

}  // namespace bench
