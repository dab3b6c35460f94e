#pragma once

#include <cstdint>

#include <glm/vec3.hpp>

#include <tumbler/physics/collider.hpp>

namespace tumbler {

/// An upright capsule that walks, with its feet at the entity's position. It ignores the entity's rotation
/// and scale, and takes the place of any rigid body or collider there. Queries hit it, and triggers notice
/// it.
struct CharacterControllerComponent {
  enum class GroundState { OnGround, OnSteepGround, InAir };

  float height = 1.8f;
  float radius = 0.3f;
  float stepHeight = 0.35f;
  float slopeLimit = 50.0f;  ///< Degrees. It slides down anything steeper.
  float moveSpeed = 5.0f;
  float jumpForce = 5.0f;    ///< The speed of take-off, in metres a second.
  float mass = 70.0f;        ///< With which it weighs on what it stands on.
  float pushForce = 500.0f;  ///< The most newtons with which it pushes a body aside.
  std::uint32_t layer = 0;
  std::uint32_t layerMask = kAllLayers;

  glm::vec3 moveInput{0.0f};  ///< Along the world's X and Z, as a share of `moveSpeed`; at most 1 long.
  bool jump = false;          ///< Jumps if it is on the ground. The next step clears it either way.
  /// Metres a second along X and Z that the next step adds to its walk, and then clears. Root motion sets it.
  glm::vec3 stride{0.0f};

  /// Its motion apart from walking: falling, jumping and being carried. To launch it, write one with an
  /// upward part; the ground stops any other at once.
  glm::vec3 velocity{0.0f};
  GroundState groundState = GroundState::InAir;
  EntityID groundEntity{};  ///< The body that it stands on.
};

}  // namespace tumbler
