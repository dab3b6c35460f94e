#pragma once

// Until an entity exists, references to it hold a stand-in: its index, with an even generation. Real ids
// have odd generations, so the two never clash and a staged value is an ordinary value of its type.

#include <tumbler/ecs/entity_id.hpp>

#include <cstddef>
#include <cstdint>

namespace tumbler::detail {

inline constexpr std::uint32_t kLocalGeneration = 2;
inline constexpr std::uint32_t kOuterGeneration = 4;

/// An entity of the same scene, or of the same prefab instance.
inline EntityID LocalStandIn(std::size_t index) {
  return {static_cast<std::uint32_t>(index), kLocalGeneration};
}
inline bool IsLocalStandIn(EntityID id) { return id.GetGeneration() == kLocalGeneration; }

/// An entity of the scene, seen from inside a prefab.
inline EntityID OuterStandIn(std::size_t index) {
  return {static_cast<std::uint32_t>(index), kOuterGeneration};
}
inline bool IsOuterStandIn(EntityID id) { return id.GetGeneration() == kOuterGeneration; }

}  // namespace tumbler::detail
