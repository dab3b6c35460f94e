#include "combat.hpp"

#include <tumbler/game.hpp>

using namespace tumbler;

namespace {

constexpr float kReach = 1.2f;
constexpr float kSwordDamage = 40.0f;
constexpr glm::vec3 kStart{5.0f, 0.0f, 7.0f};

/// A guard that it kills is thrown by `push`.
void Hurt(World& world, EntityID victim, EntityID source, float damage, const glm::vec3& push) {
  auto* ragdoll = world.TryGetComponent<RagdollComponent>(victim);
  if (ragdoll == nullptr || ApplyDamage(world, victim, damage, source) == 0.0f) return;
  if (!IsDead(world.TryGetComponent<HealthComponent>(victim))) return;
  ragdoll->mode = RagdollComponent::Mode::Physics;
  ragdoll->impulses.push_back({"Chest", push});
}

/// A hero's sword lands when its clip says so, and rings loudly enough to bring other guards.
void LandBlows(World& world, EventReader<AnimationEvent> events) {
  for (const AnimationEvent& event : events) {
    const auto* hero = world.TryGetComponent<Parent>(event.entity);
    if (event.name != "strike" || hero == nullptr) continue;
    const Transform figure = world.GetComponent<Transform>(event.entity);
    const glm::vec3 point = figure.position + kReach * figure.GetForward();
    world.Send(Noise{point, 1.0f, hero->entity});
    for (const auto [guard, mind, pose] :
         world.GetEntitiesWith<const AIComponent, const Transform>().each()) {
      if (glm::distance(pose.position, point) < kReach)
        Hurt(world, guard, hero->entity, kSwordDamage, 150.0f * figure.GetForward());
    }
  }
}

void RunOverGuards(World& world) {
  for (const auto [buggy, vehicle, at] :
       world.GetEntitiesWith<const VehicleComponent, const Transform>().each()) {
    const glm::vec3 velocity = vehicle.speed * at.GetForward();
    if (std::abs(vehicle.speed) < 4.0f) continue;
    const glm::vec3 bumper = at.position + 1.8f * glm::normalize(velocity);
    for (const auto [guard, mind, pose] :
         world.GetEntitiesWith<const AIComponent, const Transform>().each()) {
      if (glm::distance(pose.position, bumper) < 1.5f) Hurt(world, guard, buggy, 1000.0f, 60.0f * velocity);
    }
  }
}

void RaiseAlarms(World& world, EventReader<AIStateChanged> changes) {
  for (const AIStateChanged& change : changes) {
    auto* voice = world.TryGetComponent<AudioSourceComponent>(change.entity);
    if (voice == nullptr) continue;
    if (change.to == AIComponent::State::Dead) {
      world.Send(
          SoundEvent{.soundFile = PathToUtf8(PathFromUtf8(voice->soundFile).replace_filename("fall.wav")),
                     .minDistance = voice->minDistance,
                     .follows = change.entity});
    } else if (change.from <= AIComponent::State::Patrolling && change.to > AIComponent::State::Patrolling) {
      voice->Play();
    }
  }
}

/// A hero's health is on its root, and its animation on the figure below that.
void HurtHeroes(World& world, EventReader<Damage> blows, EventReader<Death> deaths) {
  for (const Damage& blow : blows) {
    for (const auto [figure, controller, parent] :
         world.GetEntitiesWith<AnimationController, const Parent>().each()) {
      if (parent.entity == blow.entity) controller.parameters["hurt"] = 1;
    }
  }
  for (const Death& death : deaths) {
    if (!world.HasComponent<AIComponent>(death.entity) && Revive(world, death.entity))
      world.GetComponent<Transform>(death.entity).position = kStart;
  }
}

}  // namespace

void AddCombat(SystemManager& systems) {
  systems.AddSystem("LandBlows", LandBlows);
  systems.AddSystem("RunOverGuards", RunOverGuards);
  systems.AddSystem("RaiseAlarms", RaiseAlarms);
  systems.AddSystem("HurtHeroes", HurtHeroes);
}
