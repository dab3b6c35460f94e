#pragma once

// A large crowd does not fit the caches, and an agent's components are too big and scattered for the
// processor to foresee. So each loop over agents asks for the memory of those that it will come to next.

#include <vector>

#include <tumbler/ai/movement.hpp>
#include <tumbler/ecs/detail/config.hpp>

namespace tumbler::detail::ai {

template <class... Ts>
TUMBLER_INLINE void ExpectObjects(const Ts*... objects) {
  // An object seldom starts at a line, so it may reach into one more.
  (Prefetch(objects, sizeof(Ts) + kCacheLine - alignof(Ts)), ...);
}

/// Its start, which is all of a short one.
template <class T>
TUMBLER_INLINE void ExpectList(const std::vector<T>& list) {
  Prefetch(list.data(), Smaller(list.size() * sizeof(T), 3 * kCacheLine));
}

TUMBLER_INLINE void ExpectListsOf(const MovementComponent& walker) {
  ExpectList(walker.route.path.corners);
  for (const std::optional<Movement>& movement : walker.slots) {
    if (movement) ExpectList(movement->points);
  }
}

}  // namespace tumbler::detail::ai
