#pragma once

#include <optional>

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <tumbler/ecs/entity_id.hpp>

namespace tumbler {

/// Where a joint lies in each body. Physics sets it, and sets it anew when it is cleared or the fields
/// that it copies change.
struct JointRest {
  EntityID other{};
  glm::vec3 anchor{0.0f};
  glm::vec3 axis{0.0f};
  glm::vec3 otherAnchor{0.0f};
  glm::vec3 ownPosition{0.0f};
  glm::quat ownRotation = glm::quat::wxyz(1.0f, 0.0f, 0.0f, 0.0f);
  glm::dvec3 otherPosition{0.0};  ///< For the world, with no origin shifts.
  glm::quat otherRotation = glm::quat::wxyz(1.0f, 0.0f, 0.0f, 0.0f);
  glm::dvec3 farPosition{0.0};  ///< `otherAnchor`, in the same terms as `otherPosition`.
  float length = 0.0f;
};

/// Links the entity's body, 3D or 2D, to another or to the world, as they stand when the joint is first
/// stepped. For several joints on one body, put them on its children.
struct PhysicsJointComponent {
  enum class Type {
    Fixed,
    Hinge,       ///< Turns about `axis`.
    Slider,      ///< Moves along `axis`.
    BallSocket,  ///< Turns freely about `anchor`.
    Distance,    ///< Keeps `anchor` and `otherAnchor` as far apart as they were, or within the limits.
    ConeTwist,   ///< `axis` swings within `swingLimit`, and twists within the limits.
  };

  Type type = Type::Fixed;
  EntityID other{};                  ///< Null for the world.
  glm::vec3 anchor{0.0f};            ///< In the entity's own coordinates, like `axis`.
  glm::vec3 axis{0.0f, 0.0f, 1.0f};  ///< A positive turn is anticlockwise, seen from its tip.
  /// A Distance joint's far end: in the coordinates of `other`, or for the world in this entity's.
  glm::vec3 otherAnchor{0.0f};

  bool hasLimits = false;
  float minLimit = 0.0f;  ///< Degrees or metres from where it began, so at most 0; for Distance, a length.
  float maxLimit = 0.0f;
  float swingLimit = 45.0f;

  bool hasMotor = false;           ///< For Hinge, Slider and the twist of ConeTwist.
  float motorSpeed = 0.0f;         ///< Degrees or metres a second.
  float maxMotorForce = 1000.0f;   ///< Newton metres or newtons.
  float breakForce = 0.0f;         ///< The newtons past which it snaps; 0 for never.
  bool collidesWithOther = false;  ///< Whether the two bodies still block each other.
  /// How often a step corrects its gap, and those of all the bodies linked to it. Chains need more than 2.
  int iterations = 2;

  bool isBroken = false;  ///< Set when it snaps. Clear it to pull the joint together again.
  std::optional<JointRest> rest{};
};

}  // namespace tumbler
