#pragma once

#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/ecs/entity_id.hpp>

namespace tumbler {

/// Puts the entity's body on sprung wheels, facing -Z, with an automatic gearbox. The
/// entity gets a RigidBodyComponent if it has none, and a box for a chassis if it has no collider.
/// Lengths are in metres and ignore the entity's scale.
struct VehicleComponent {
  enum class Type {
    Wheeled,     ///< Every wheel is driven, and the front pair steers.
    Tracked,     ///< Steers by slowing one side, and turns on the spot when there is no throttle.
    Motorcycle,  ///< Two wheels, whatever `wheelCount` is. It balances, and leans into turns.
  };

  Type type = Type::Wheeled;
  int wheelCount = 4;                               ///< In pairs from front to back, left first.
  float mass = 1500.0f;                             ///< In place of the rigid body's.
  glm::vec3 centerOfMassOffset{0.0f, -0.3f, 0.0f};  ///< From that of the colliders.
  float maxEngineTorque = 500.0f;                   ///< Newton metres.
  float maxSteerAngle = 35.0f;
  float maxBrakeForce = 5000.0f;         ///< Newtons, over all the wheels.
  float suspensionStiffness = 30000.0f;  ///< Newtons a metre, for each wheel.
  float suspensionDamping = 0.5f;        ///< 1 is just enough to stop it bouncing.
  float suspensionTravel = 0.3f;
  int gearCount = 6;
  float wheelRadius = 0.35f;
  float wheelWidth = 0.25f;
  float wheelbase = 2.8f;     ///< From the first axle to the last.
  float trackWidth = 1.6f;    ///< From left to right.
  float wheelHeight = -0.2f;  ///< Of the axles, from the entity's position, with the springs squeezed flat.
  /// Optional: entities to place at the wheels, with their X along the axle. They should have no colliders.
  std::vector<EntityID> wheelEntities{};

  float throttle = 0.0f;  ///< From -1, in reverse, to 1.
  float brake = 0.0f;     ///< From 0 to 1.
  float steering = 0.0f;  ///< From -1, left, to 1.

  // Set by physics.
  float speed = 0.0f;  ///< Forwards, in metres a second.
  float engineRpm = 0.0f;
  int gear = 0;  ///< -1 is reverse and 0 neutral.
};

}  // namespace tumbler
