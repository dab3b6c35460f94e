#pragma once

#include <memory_resource>
#include <type_traits>

#include "tumbler/ecs/basic_world.hpp"

namespace tumbler {

/// A world over a closed list of component types, whose pools are found at compile time. It has BasicWorld's
/// calls, and copies like a value: same ids, same order, same next ids.
template <class... Ts>
class Registry final : public BasicWorld<Registry<Ts...>, detail::ClosedDirectory<Ts...>> {
  static_assert(detail::kAllDistinct<Ts...>, "tumbler: a Registry lists each type once");

 public:
  Registry() : Registry(std::pmr::get_default_resource()) {}
  explicit Registry(std::pmr::memory_resource* memory) : Registry::BasicWorld(memory) {}
};

}  // namespace tumbler
