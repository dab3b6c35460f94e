#pragma once

#include <tumbler/ecs.hpp>

namespace tumbler {

/// Shows an entity's health in its AnimationController.
///
/// It sets the parameters "health", a share of maxHealth, and "dead", and the trigger "hurt". A death makes a
/// RagdollComponent limp and pauses the controller; a revival undoes both.
class HealthAnimationSystem final : public ISystem {
 public:
  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "HealthAnimationSystem"; }

 private:
  ReaderID m_reader{"HealthAnimationSystem"};
};

}  // namespace tumbler
