#pragma once

#include <cstdint>
#include <vector>

#include <glm/vec2.hpp>

#include <tumbler/physics/collider.hpp>
#include <tumbler/physics/rigid_body.hpp>

namespace tumbler {

/// A RigidBodyComponent for the XY plane. It meets only other 2D bodies, whatever their z, and of its
/// Transform uses and changes only the position's x and y and the rotation's z.
struct RigidBody2D {
  using Type = BodyType;

  Type type = Type::Dynamic;
  float mass = 1.0f;
  float gravityScale = 1.0f;
  float friction = 0.3f;
  float restitution = 0.0f;
  float linearDamping = 0.0f;
  float angularDamping = 0.05f;
  glm::vec2 linearVelocity{0.0f};
  float angularVelocity = 0.0f;  ///< Degrees a second, anticlockwise.
  bool fixedRotation = false;
  bool isBullet = false;  ///< Sweeps it when it is fast, so that it cannot skip a thin wall.
  bool canSleep = true;

  // Add to these. The next step applies them and zeroes them.
  glm::vec2 force{0.0f};
  float torque = 0.0f;
  glm::vec2 impulse{0.0f};
  float angularImpulse = 0.0f;

  PhysicsBodyHandle physicsBodyHandle = PhysicsBodyHandle::None;  ///< Set by physics, and never saved.
};

/// A ColliderComponent for the XY plane.
struct Collider2D {
  enum class ShapeType {
    Box,
    Circle,
    Capsule,  ///< Along Y.
    Polygon,  ///< `points` in either order. It may be concave, but must not cross itself.
    Edge,     ///< A line through `points`, solid from both sides. Not for a dynamic body.
  };

  static constexpr std::size_t kMaxPolygonPoints = 1024;

  ShapeType shapeType = ShapeType::Box;
  glm::vec2 dimensions{1.0f};  ///< The full size, with x the diameter of what is round. It scales `points`.
  std::vector<glm::vec2> points{};
  glm::vec2 offset{0.0f};
  bool isTrigger = false;
  bool reportsContacts = false;
  std::uint32_t layer = 0;
  std::uint32_t layerMask = kAllLayers;
};

template <>
struct StoredInPage<RigidBody2D> : std::true_type {};
template <>
struct StoredInPage<Collider2D> : std::true_type {};

}  // namespace tumbler
