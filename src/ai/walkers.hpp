#pragma once

#include <span>
#include <vector>

#include <tumbler/ai/agent.hpp>
#include <tumbler/ai/update_system.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/physics/rigid_body.hpp>
#include <tumbler/scene/transform.hpp>

#include "avoidance.hpp"
#include "goals.hpp"
#include "turns.hpp"

namespace tumbler::detail::ai {

/// One walker during one tick.
struct Walker {
  EntityID entity;
  MovementComponent* movement;
  Transform* pose;
  CharacterControllerComponent* character;
  RigidBodyComponent* dynamicBody;
  const AIComponent* agent;
  glm::vec3 feet{0.0f};
  float topSpeed = 0.0f;
  NavPlace place{};
  WalkGoal goal{};
  std::optional<CrowdDisc> disc{};  ///< Null if others need not avoid it.
  bool walks = false;
  bool needsPlan = false;
  bool isInVain = false;  ///< It must reach its goal, and cannot.

  /// Whether physics has the last word on where it goes.
  [[nodiscard]] bool IsPhysical() const { return character != nullptr || dynamicBody != nullptr; }
};

/// Moves everything that has a MovementComponent. It keeps only scratch memory between ticks.
class Walkers {
 public:
  void Update(World& world, float deltaTime, const AISettings& settings, ErrorLog& errors,
              IExecutor* executor);

 private:
  /// What one thread has found.
  struct Findings {
    ErrorLog errors{"AI", ErrorLog::Repeat::Never};
    std::vector<MovementEnded> endings;
  };

  void List(World& world);
  void Report(World& world, std::span<Findings> parts, ErrorLog& errors);

  std::vector<Walker> m_walkers;
  std::vector<Findings> m_findings;
  std::vector<MovementEnded> m_endings;
  TurnQueue m_planners;
  Crowd m_crowd;
};

/// Brings a walker's positions up to the world's present origin.
void FollowOrigin(const World& world, EntityID entity, MovementComponent& walker);

/// Fills the slot Default of each formation's members, for the next tick or two.
void MarshalFormations(World& world, float deltaTime, ErrorLog& errors);

}  // namespace tumbler::detail::ai
