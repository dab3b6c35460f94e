#pragma once

// A step sends these in order of their pairs of entities. A pair that falls asleep goes on sending Stay.

#include <glm/vec3.hpp>

#include <tumbler/ecs/entity_id.hpp>

namespace tumbler {

/// On Exit an entity may be dead: that is one way to part.
enum class TouchPhase { Enter, Stay, Exit };

/// Two solid bodies touch, and one of the two colliders has `reportsContacts`.
struct ContactEvent {
  using Type = TouchPhase;

  Type type = Type::Enter;
  EntityID a{};  ///< The body with the lower id.
  EntityID b{};
  EntityID colliderA{};  ///< `a`, or the descendant whose collider touches.
  EntityID colliderB{};
  glm::vec3 point{0.0f};
  glm::vec3 normal{0.0f};  ///< From `a` towards `b`.
  float speed = 0.0f;      ///< At which they were closing along the normal.

  friend bool operator==(const ContactEvent&, const ContactEvent&) = default;
};

/// A body that is not static overlaps a trigger collider. A trigger ignores its own ancestors.
struct OverlapEvent {
  using Type = TouchPhase;

  Type type = Type::Enter;
  EntityID trigger{};
  EntityID entity{};

  friend bool operator==(const OverlapEvent&, const OverlapEvent&) = default;
};

struct JointBroken {
  EntityID joint{};
};

}  // namespace tumbler
