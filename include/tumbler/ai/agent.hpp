#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/ecs/entity_id.hpp>

namespace tumbler {

/// Makes an entity with a Transform an agent. AIUpdateSystem adds the BlackboardComponent,
/// BehaviorStateComponent and MovementComponent that it lacks.
struct AIComponent {
  enum class State { Idle, Patrolling, Alert, Combat, Fleeing, Dead };

  struct Config {
    float reactionTime = 0.5f;   ///< Seconds from noticing a target to the first attack, and between attacks.
    float accuracy = 0.7f;       ///< The share of attacks that hit.
    float damage = 10.0f;        ///< Of one hit.
    float fieldOfView = 360.0f;  ///< Degrees from side to side, about the entity's forward.
    float hearingRange = 20.0f;  ///< For a Noise of loudness 1.
    float memoryDuration = 8.0f;           ///< Seconds for which an unseen target or a noise is remembered.
    std::uint32_t sightMask = 0xFFFFFFFF;  ///< A bit for each layer of colliders that blocks its view.
  };

  /// If empty, it attacks what is in range, chases what it has seen, investigates noises, and patrols.
  std::string behaviorTreeName{};
  float detectionRadius = 30.0f;
  float attackRange = 15.0f;
  float moveSpeed = 5.0f;
  std::string targetTag = "Player";
  /// Set by the tree, and Dead while its HealthComponent is. A Dead that you write lasts until you undo it.
  State state = State::Idle;
  Config config{};
  std::vector<glm::vec3> waypoints{};  ///< In the world, for the tree's Patrol.
};

/// What one agent knows. Sight and hearing write the first part; the maps are for trees and for you.
struct BlackboardComponent {
  EntityID target{};  ///< Seen now or remembered.
  bool seesTarget = false;
  glm::vec3 targetPosition{0.0f};    ///< Of its feet, when last seen.
  float targetAge = 0.0f;            ///< Seconds since then.
  std::optional<glm::vec3> noise{};  ///< Where the last noise, or the last blow, came from.
  float noiseAge = 0.0f;
  EntityID post{};  ///< The cover or tactical point that its tree has reserved.

  std::map<std::string, float> numbers{};
  std::map<std::string, glm::vec3> points{};  ///< In the world, so they move with its origin.
  std::map<std::string, EntityID> entities{};

  /// The WorldOrigin's offset for which these positions and the agent's waypoints hold. Leave it as it is.
  std::optional<glm::dvec3> origin{};
};

/// Send one, and every agent within its hearingRange times `loudness` hears it, through walls too.
struct Noise {
  glm::vec3 position{0.0f};
  float loudness = 1.0f;
  EntityID source{};  ///< Who made it, and so pays it no heed.
};

/// An agent has struck or fired. A hit has already gone through ApplyDamage.
struct AttackEvent {
  EntityID attacker{};
  EntityID target{};
  bool isHit = false;

  friend bool operator==(const AttackEvent&, const AttackEvent&) = default;
};

struct AIStateChanged {
  EntityID entity{};
  AIComponent::State from = AIComponent::State::Idle;
  AIComponent::State to = AIComponent::State::Idle;

  friend bool operator==(const AIStateChanged&, const AIStateChanged&) = default;
};

}  // namespace tumbler
