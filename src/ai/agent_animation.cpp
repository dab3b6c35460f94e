#include <tumbler/ai/agent_animation.hpp>

#include <algorithm>

#include <tumbler/ai/agent.hpp>
#include <tumbler/ai/movement.hpp>
#include <tumbler/animation/controller.hpp>

#include "bodies.hpp"
#include "posts.hpp"

namespace tumbler {

void AgentAnimationSystem::Prepare(World& world) { world.Subscribe<AttackEvent>(m_reader); }

void AgentAnimationSystem::Update(World& world, float deltaTime) {
  for (const AttackEvent& attack : world.ReadEvents<AttackEvent>(m_reader)) {
    if (auto* controller = world.TryGetComponent<AnimationController>(attack.attacker))
      controller->parameters["attack"] = 1.0f;
  }

  constexpr float kEasingSeconds = 0.1f;
  constexpr float kStill = 1e-3f;
  const float share = std::clamp(deltaTime / kEasingSeconds, 0.0f, 1.0f);
  world.GetEntitiesWith<const MovementComponent, AnimationController>().each(
      [share](const MovementComponent& walker, AnimationController& controller) {
        float& speed = controller.parameters["speed"];
        speed += share * (glm::length(walker.velocity) - speed);
        if (!(speed > kStill)) speed = 0.0f;
      });

  world.GetEntitiesWith<const AIComponent, const BlackboardComponent, AnimationController>().each(
      [&world](EntityID entity, const AIComponent& agent, const BlackboardComponent& board,
               AnimationController& controller) {
        const auto stance = board.post ? detail::ai::FindStance(world, entity) : std::nullopt;
        controller.parameters["state"] = static_cast<float>(agent.state);
        controller.parameters["inCover"] =
            stance && detail::ai::IsAtCover(world, entity, stance->feet, board.post) ? 1.0f : 0.0f;
      });
}

}  // namespace tumbler
