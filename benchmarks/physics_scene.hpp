#pragma once

// The scenes that Tumbler and plain Jolt both simulate: metre cubes that never sleep, over one floor.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

namespace bench {

enum class Layout {
  Stacked,   ///< In towers of five, so that every cube has contacts.
  Drifting,  ///< Spinning and flying without gravity. With no contacts, this is the least that Jolt has to
             ///< do.
};

inline constexpr float kFloorSize = 2000;
inline constexpr int kSettlingTicks = 30;
/// Enough that every run has its share of deaths and plans.
inline constexpr std::size_t kBattleTicksARun = 10;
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

// A volley flies among static towers, which fill a field of about 96 by 96 by 5 metres.

inline constexpr std::size_t kVolleyCubes = 5000;
inline constexpr float kVolleySpeed = 100;
inline constexpr float kVolleyStep = 1.0f / 60;

struct VolleyShot {
  std::array<float, 3> origin;
  std::array<float, 3> direction;  ///< Of unit length.
};

/// Each starts in a lane between two rows of towers, and flies nearly level in any direction.
inline std::vector<VolleyShot> MakeVolley(std::size_t count) {
  std::mt19937 bits(2);
  const auto between = [&bits](float low, float high) {
    return low + (high - low) * static_cast<float>(bits() >> 8) / (1 << 24);
  };
  std::vector<VolleyShot> shots(count);
  for (VolleyShot& shot : shots) {
    shot.origin = {between(0, 93), between(0.5f, 4.5f), 3 * std::floor(between(0, 31)) + between(0.6f, 2.4f)};
    const float yaw = between(0, 6.2831853f);
    const float pitch = between(-0.2f, 0.2f);
    shot.direction = {std::cos(yaw) * std::cos(pitch), std::sin(pitch), std::sin(yaw) * std::cos(pitch)};
  }
  return shots;
}

}  // namespace bench
