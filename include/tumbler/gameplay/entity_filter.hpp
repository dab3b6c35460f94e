#pragma once

#include <tumbler/ecs/entity_id.hpp>

namespace tumbler {

/// One entity or, by default, any. A scene writes the entity's name. Unlike a null EntityID, it does not come
/// to mean any when a dump has lost an entity that is gone.
struct EntityFilter {
  EntityFilter() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): it is written as the entity.
  EntityFilter(EntityID only) : entity(only), isNamed(true) {}

  EntityID entity{};
  bool isNamed = false;

  [[nodiscard]] bool IsAny() const { return !isNamed && !entity; }
  [[nodiscard]] bool Accepts(EntityID candidate) const { return IsAny() || (entity && entity == candidate); }
};

}  // namespace tumbler
