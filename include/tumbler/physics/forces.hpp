#pragma once

// These act on dynamic bodies, and keep them awake. Regions and volumes are boxes round the entity's position
// that ignore its rotation and scale.

#include <glm/vec3.hpp>

namespace tumbler {

/// A resource. Without it, physics goes by these defaults.
struct PhysicsSettings {
  glm::vec3 gravity{0.0f, -9.81f, 0.0f};
};

/// Pushes or spins the entity's body at every step.
struct ConstantForceComponent {
  glm::vec3 force{0.0f};
  glm::vec3 torque{0.0f};
  bool isForceLocal = false;  ///< Along the body's axes and not the world's.
  bool isTorqueLocal = false;
};

/// Pushes each body, 3D or 2D, whose centre of mass is inside.
struct ForceRegionComponent {
  enum class Type {
    Directional,  ///< Along `direction`.
    Point,        ///< Towards the entity, or away if `magnitude` is negative.
    Buoyancy,     ///< Up, by the share of the body's height that is below the region's top.
  };

  Type type = Type::Directional;
  glm::vec3 extents{5.0f};
  glm::vec3 direction{0.0f, 1.0f, 0.0f};
  float magnitude = 10.0f;  ///< Newtons.
  float damping = 0.0f;     ///< The share of its speed that a body loses in a second.
};

/// Water, whose surface is the top of the box. It lifts 3D bodies by the weight that they displace.
struct BuoyancyVolumeComponent {
  glm::vec3 extents{5.0f};
  float waterDensity = 1000.0f;
  /// At 1, each metre a second through the water is resisted by about the weight that the body displaces.
  float linearDrag = 0.3f;
  float angularDrag = 0.05f;
  glm::vec3 flow{0.0f};  ///< The current, in metres a second.
};

}  // namespace tumbler
