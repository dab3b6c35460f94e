#pragma once

#include <tumbler/gameplay/action.hpp>

namespace tumbler {

/// What an entity may do. One without this component may do everything.
struct AbilityComponent {
  enum class Flag { Jump, Sprint, Crouch, Shoot, Melee, Interact, Swim, Climb };
  enum class Cooldown { Primary, Secondary, Sprint };

  bool canJump = true;  ///< While it is off, a CharacterControllerComponent's `jump` is ignored.
  bool canSprint = true;
  bool canCrouch = true;
  bool canShoot = true;
  bool canMelee = true;
  bool canInteract = true;
  bool canSwim = true;
  bool canClimb = true;

  // Seconds left.
  double primaryCooldown = 0.0;
  double secondaryCooldown = 0.0;
  double sprintCooldown = 0.0;  ///< It cannot sprint until this has run out.
};

/// Whether the flag allows it now. False if the entity is gone.
[[nodiscard]] bool Can(const World& world, EntityID entity, AbilityComponent::Flag flag);

/// Sets a flag, and adds the component if need be. Does nothing if the entity is gone.
void Allow(World& world, EntityID entity, AbilityComponent::Flag flag, bool isAllowed = true);

/// Whether the cooldown has run out. False if the entity is gone.
[[nodiscard]] bool IsReady(const World& world, EntityID entity, AbilityComponent::Cooldown cooldown);

/// Replaces whatever is left of the cooldown, and adds the component if need be. Throws Error if `seconds` is
/// negative or not finite.
void StartCooldown(World& world, EntityID entity, AbilityComponent::Cooldown cooldown, float seconds);

/// Starts the cooldown if it has run out, and says whether it had.
[[nodiscard]] bool TryUse(World& world, EntityID entity, AbilityComponent::Cooldown cooldown, float seconds);

/// Counts cooldowns down, and takes back forbidden jumps. So run it after whatever asks characters to jump,
/// and before physics.
class AbilityUpdateSystem final : public ISystem {
 public:
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "AbilityUpdateSystem"; }
};

namespace conditions {

struct Can {
  AbilityComponent::Flag flag = AbilityComponent::Flag::Jump;
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

struct IsReady {
  AbilityComponent::Cooldown cooldown = AbilityComponent::Cooldown::Primary;
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

}  // namespace conditions

namespace actions {

struct Allow {
  AbilityComponent::Flag flag = AbilityComponent::Flag::Jump;
  void Run(ActionContext& context) const;
};

struct Forbid {
  AbilityComponent::Flag flag = AbilityComponent::Flag::Jump;
  void Run(ActionContext& context) const;
};

struct StartCooldown {
  AbilityComponent::Cooldown cooldown = AbilityComponent::Cooldown::Primary;
  float seconds = 1.0f;
  void Run(ActionContext& context) const;
};

}  // namespace actions

}  // namespace tumbler
