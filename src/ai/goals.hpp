#pragma once

// What each type of Movement asks of a walker at this tick.

#include <optional>

#include <tumbler/ai/movement.hpp>

#include "navigator.hpp"

namespace tumbler::detail::ai {

inline constexpr float kFastestPace = 10.0f;
/// This near to a point, a walker is on it.
inline constexpr float kOnTheSpot = 0.05f;
/// A walker that makes no headway for this long has stalled, and plans again.
inline constexpr float kStallSeconds = 0.5f;

struct WalkGoal {
  std::optional<glm::vec3> point{};  ///< Null to stand.
  float standoff = 0.0f;             ///< How far short of it to stop.
  bool brakes = true;
  bool mustBeReachable = false;
  float pace = 1.0f;
  EntityID quarry{};           ///< Whom it does not avoid.
  std::optional<float> yaw{};  ///< To face while it stands.
  std::optional<MovementResult> end{};
};

struct GoalContext {
  const World& world;
  Navigator& navigator;
  std::uint64_t meshDigest;
  float deltaTime;
  EntityID entity;
  MovementComponent& walker;
  glm::vec3 feet;
  float speed;
  bool isPhysical;  ///< A wall may then keep it off a goal at the border of the mesh.
};

/// Throws Error if a field is out of range. It leaves out `points`, each of which is checked in its turn.
void CheckMovement(const Movement& movement);

/// Lets a tick pass for the movement. Throws Error if it cannot be used.
[[nodiscard]] WalkGoal ChooseGoal(const GoalContext& context, Movement& movement);

}  // namespace tumbler::detail::ai
