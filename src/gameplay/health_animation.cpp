#include <tumbler/gameplay/health_animation.hpp>

#include <algorithm>
#include <utility>

#include <tumbler/animation/controller.hpp>
#include <tumbler/animation/ragdoll.hpp>
#include <tumbler/gameplay/health.hpp>

namespace tumbler {

void HealthAnimationSystem::Prepare(World& world) { world.Subscribe<Damage>(m_reader); }

void HealthAnimationSystem::Update(World& world, float /*deltaTime*/) {
  for (const Damage& blow : world.ReadEvents<Damage>(m_reader)) {
    auto* controller = world.TryGetComponent<AnimationController>(blow.entity);
    if (controller != nullptr && !IsDead(world.TryGetComponent<HealthComponent>(blow.entity)))
      controller->parameters["hurt"] = 1.0f;
  }
  for (const EntityID entity :
       world.GetEntitiesWith<HealthComponent, RagdollComponent>().Without<AnimationController>())
    world.AddComponent<AnimationController>(entity);

  world.GetEntitiesWith<const HealthComponent, AnimationController>().each(
      [&world](EntityID entity, const HealthComponent& health, AnimationController& controller) {
        const bool isDead = IsDead(&health);
        const float share = health.health / health.maxHealth;
        controller.parameters["health"] = share > 0.0f ? std::min(share, 1.0f) : 0.0f;
        const bool wasDead = std::exchange(controller.parameters["dead"], isDead ? 1.0f : 0.0f) != 0.0f;
        auto* ragdoll = isDead != wasDead ? world.TryGetComponent<RagdollComponent>(entity) : nullptr;
        if (ragdoll == nullptr) return;
        ragdoll->mode = isDead ? RagdollComponent::Mode::Physics : RagdollComponent::Mode::Animated;
        controller.isPlaying = !isDead;
      });
}

}  // namespace tumbler
