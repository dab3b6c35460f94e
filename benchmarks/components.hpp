#pragma once

// The data and the arithmetic that every contender shares, so that only the storage differs.

#include <bit>
#include <cstddef>
#include <cstdint>

namespace bench {

/// Three floats; the number only makes a distinct type.
template <int Number>
struct Triple {
  float x, y, z;
};

using Position = Triple<0>;
using Velocity = Triple<1>;
using Thrust = Triple<2>;
using Health = Triple<3>;
using Damage = Triple<4>;
using Life = Triple<5>;
using Sprite = Triple<6>;
using Extra = Triple<7>;
using Shield = Triple<8>;

/// The eight optional components beside Position. The loop over three takes the first two.
template <std::size_t Index>
using Option = Triple<static_cast<int>(Index) + 1>;
inline constexpr std::size_t kOptionCount = 8;

struct Large {
  float values[64];
};

inline constexpr float kStep = 1.0f / 60.0f;

template <class T>
T ValueFor(std::size_t entity) {
  return {static_cast<float>(entity % 1024), 1.0f, 2.0f};
}

/// Summed, these give a checksum that does not depend on the order of the entities.
template <int Number>
std::uint64_t Digest(const Triple<Number>& value) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(value.x)} + std::bit_cast<std::uint32_t>(value.y) +
         std::bit_cast<std::uint32_t>(value.z);
}

template <class A, class B>
inline void Integrate(A& value, const B& rate) {
  value.x += rate.x * kStep;
  value.y += rate.y * kStep;
  value.z += rate.z * kStep;
}

inline void Propel(Position& position, const Velocity& velocity, const Thrust& thrust) {
  position.x += (velocity.x + thrust.x) * kStep;
  position.y += (velocity.y + thrust.y) * kStep;
  position.z += (velocity.z + thrust.z) * kStep;
}

template <class T>
inline void Decay(T& value) {
  value.x = value.x * 0.99f + 0.01f;
  value.y = value.y * 0.99f + 0.01f;
  value.z = value.z * 0.99f + 0.01f;
}

/// The mixed population has four kinds of entity, in equal shares:
///   0  Position Sprite
///   1  Position Velocity Sprite Health
///   2  Position Velocity Thrust Life
///   3  Position Velocity Thrust Health Damage Sprite
/// and seven systems: Velocity by Thrust, Velocity decays, Position by Velocity, Health by Damage, Health
/// decays, Life decays, Sprite by Position.
inline constexpr unsigned kKindCount = 4;

/// The small game: each of its sets has Position, Velocity and six of the other types.
inline constexpr std::size_t kGameEntities = 2000;
inline constexpr int kGameTypes = 60;
inline constexpr int kGameSets = 40;
inline constexpr int kGameExtras = 6;
template <int Set, int Index>
using GameExtra = Triple<2 + (Set * 7 + Index * 9) % (kGameTypes - 2)>;

}  // namespace bench
