#pragma once

#include <tumbler/physics/physics_system.hpp>

#include "body_table.hpp"
#include "scene/shared/error_log.hpp"
#include "space.hpp"

namespace tumbler::detail {

/// What the parts of a step work on.
struct Stage {
  World& world;
  const ISpace& space;
  Engine& engine;
  BodyTable& bodies;
  ErrorLog& errors;
  IExecutor* executor = nullptr;
  glm::dvec3 origin{0.0};     ///< WorldOrigin::totalOffset.
  float seconds = 0.0f;       ///< The length of a step.
  std::uint64_t number = 0;   ///< Of the step in hand, for drawing.
  std::uint64_t reading = 0;  ///< Counts the times that the components have been read.
};

// The parts of a step that keep no state of their own.

/// Constant forces, force regions and water.
void ApplyForces(const Stage& stage);
void MoveCharacters(const Stage& stage);
void PlaceSpringArms(const Stage& stage, float seconds);

}  // namespace tumbler::detail
