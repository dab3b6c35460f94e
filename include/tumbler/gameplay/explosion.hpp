#pragma once

#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/gameplay/action.hpp>

namespace tumbler {

/// A blast, and the event that Explode sends. Damage and impulse fall evenly from all at the centre to none
/// at the radius, by the distance to each victim's nearest point. Walls give no shelter.
struct Explosion {
  glm::vec3 position{0.0f};
  float radius = 5.0f;
  float damage = 50.0f;
  float impulse = 10.0f;  ///< Newton seconds, for each dynamic body.
  EntityID source{};      ///< Credited with the damage.
  EntityID spared{};      ///< Neither it nor its descendants are hurt or pushed.
  EntityID cause{};       ///< What exploded. Its CollisionMaskComponent chooses what is reached.
};

/// Hurts each entity in reach once, however many of its colliders are, and returns them in slot order. Throws
/// Error, and does nothing, if a number is negative or not finite.
std::vector<EntityID> Explode(World& world, const Explosion& explosion);

namespace actions {

/// At the subject, which is spared. The other party is credited.
struct Explode {
  float radius = 5.0f;
  float damage = 50.0f;
  float impulse = 10.0f;
  void Run(ActionContext& context) const;
};

}  // namespace actions

}  // namespace tumbler
