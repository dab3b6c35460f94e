#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// Says what kind of thing an entity is. Many entities may share a tag.
struct TagComponent {
  std::string tag{};
};

/// Empty if the entity has none, or is dead.
[[nodiscard]] inline std::string_view GetTag(const World& world, EntityID entity) {
  const auto* label = world.TryGetComponent<TagComponent>(entity);
  return label != nullptr ? std::string_view(label->tag) : std::string_view();
}

// Each search is case-sensitive and reads every label, so that a plain write to one is always seen. Keep the
// result rather than search every tick.

/// The first entity in slot order with this NameComponent, or null.
[[nodiscard]] EntityID FindByName(const World& world, std::string_view name);

/// Every entity with this tag, in slot order.
[[nodiscard]] std::vector<EntityID> FindByTag(const World& world, std::string_view tag);

/// An entity for an error message: `entity "Door"` if it has a name, or else `entity 12v3`.
[[nodiscard]] std::string NameForError(const World& world, EntityID entity);

}  // namespace tumbler
