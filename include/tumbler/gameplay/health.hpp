#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tumbler/gameplay/action.hpp>

namespace tumbler {

/// An entity dies when `health` reaches 0 or `isDead` is set, and lives again once both are undone. Any field
/// may be written; the functions below also say who did it.
struct HealthComponent {
  float health = 100.0f;
  float maxHealth = 100.0f;
  bool isDead = false;
  bool isInvulnerable = false;   ///< ApplyDamage does nothing. A plain write can still kill it.
  bool isDeathReported = false;  ///< Set by LifecycleSystem.
  EntityID killer{};             ///< The source of the fatal damage, while it is dead.
};

/// Sent by ApplyDamage. Either entity may be gone by the time it is read.
struct Damage {
  EntityID entity{};
  EntityID source{};
  float amount = 0.0f;  ///< The health that was lost, so no more than it had.

  friend bool operator==(const Damage&, const Damage&) = default;
};

/// Sent by LifecycleSystem, once for each death.
struct Death {
  EntityID entity{};
  EntityID killer{};  ///< Null if a plain write killed it.
  std::string tag{};  ///< The entity's, which may be gone by the time this is read.

  friend bool operator==(const Death&, const Death&) = default;
};

/// True from the fatal blow or write on, without waiting for LifecycleSystem. False for null.
[[nodiscard]] constexpr bool IsDead(const HealthComponent* health) {
  return health != nullptr && (health->isDead || !(health->health > 0.0f));
}

/// Takes health from a HealthComponent, a DestructibleComponent or both, sends Damage, and returns the most
/// that either lost: nothing if the entity is gone, dead, invulnerable or has neither. Throws Error if
/// `amount` is negative or NaN.
float ApplyDamage(World& world, EntityID entity, float amount, EntityID source = {});

/// Gives health, up to maxHealth, and returns how much. The dead get none. Throws as ApplyDamage.
float Heal(World& world, EntityID entity, float amount);

/// Brings a dead entity back with a share of its maxHealth. False if it was not dead. Throws Error unless
/// `share` is above 0 and at most 1.
bool Revive(World& world, EntityID entity, float share = 1.0f);

/// Notices deaths: sets `isDead`, sends Death and calls back. It destroys nothing.
class LifecycleSystem final : public ISystem {
 public:
  /// Called after the loop, in slot order, and free to change the world. An entity that an earlier call has
  /// destroyed or revived is passed over.
  void SetDeathCallback(std::function<void(EntityID)> callback) { m_onDeath = std::move(callback); }

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "LifecycleSystem"; }

 private:
  std::function<void(EntityID)> m_onDeath;
  std::vector<EntityID> m_dying;
};

namespace conditions {

/// It has a HealthComponent, with less than this share of its maxHealth.
struct HealthBelow {
  float share = 0.5f;
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

/// It exists, and is not dead.
struct IsAlive {
  [[nodiscard]] static bool Test(const World& world, const Scope& scope);
};

}  // namespace conditions

namespace actions {

/// Credited to the other party.
struct Hurt {
  float amount = 10.0f;
  void Run(ActionContext& context) const;
};

struct Heal {
  float amount = 10.0f;
  void Run(ActionContext& context) const;
};

struct Revive {
  float share = 1.0f;
  void Run(ActionContext& context) const;
};

}  // namespace actions

namespace triggers {

/// About whoever lost at least this much health, with the source as the other party.
struct Damaged {
  using Event = Damage;
  float atLeast = 0.0f;

  [[nodiscard]] std::optional<Scope> Match(const Damage& damage) const {
    return damage.amount >= atLeast ? std::optional(Scope{damage.entity, damage.source}) : std::nullopt;
  }
};

/// About whoever died, with the killer as the other party.
struct Died {
  using Event = Death;
  std::string tag{};  ///< If empty, anyone.

  [[nodiscard]] std::string_view GetKey() const { return tag; }
  [[nodiscard]] static std::string_view GetKey(const Death& death) { return death.tag; }
  [[nodiscard]] static std::optional<Scope> Match(const Death& death) {
    return Scope{death.entity, death.killer};
  }
};

}  // namespace triggers

}  // namespace tumbler
