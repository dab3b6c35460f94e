#pragma once

#include <cstdint>
#include <type_traits>

#include <glm/vec3.hpp>

#include <tumbler/ecs/traits.hpp>

namespace tumbler {

enum class BodyType {
  Static,     ///< Stays where its Transform puts it.
  Kinematic,  ///< Follows its Transform, or else its velocities, and pushes and carries whatever is dynamic.
  Dynamic,    ///< Moved by forces and contacts.
};

/// The number of a body's JPH::BodyID. It changes whenever the body is made anew.
enum class PhysicsBodyHandle : std::uint32_t { None = 0xFFFFFFFF };

/// Gives an entity a body, shaped by its own collider and those of its descendants. Any field, and the
/// Transform, may be written at any time; that takes effect at the next step, and wakes the body.
struct RigidBodyComponent {
  using Type = BodyType;

  Type type = Type::Dynamic;
  float mass = 1.0f;
  float friction = 0.5f;       ///< A contact takes the geometric mean of its two bodies'.
  float restitution = 0.1f;    ///< A contact takes the greater.
  float linearDamping = 0.1f;  ///< The share of its speed that it loses in a second.
  float angularDamping = 0.1f;
  glm::vec3 linearVelocity{0.0f};   ///< Of its centre of mass. A dynamic body is held to 500 m/s.
  glm::vec3 angularVelocity{0.0f};  ///< Degrees a second about the world's axes.
  float gravityScale = 1.0f;
  bool fixedRotation = false;
  bool continuousCollision = true;  ///< Sweeps it when it is fast, so that it cannot skip a thin wall.
  bool canSleep = true;

  // Add to these. The next step applies them at the centre of mass, along the world's axes, and zeroes them.
  glm::vec3 force{0.0f};
  glm::vec3 torque{0.0f};
  glm::vec3 impulse{0.0f};
  glm::vec3 angularImpulse{0.0f};

  PhysicsBodyHandle physicsBodyHandle = PhysicsBodyHandle::None;  ///< Set by physics, and never saved.
};

template <>
struct StoredInPage<RigidBodyComponent> : std::true_type {};

}  // namespace tumbler
