#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/gameplay/ability.hpp>
#include <tumbler/gameplay/action.hpp>
#include <tumbler/gameplay/condition.hpp>
#include <tumbler/gameplay/entity_filter.hpp>

namespace tumbler {

/// Something that any entity can cast by name. Scenes define these under "abilities", and C++ with Define.
///
/// The cost is paid and the cooldown starts when the cast takes effect, so one that is interrupted is free.
struct Ability {
  static constexpr const char* kKind = "ability";
  static constexpr int kMaxProjectiles = 1000;

  /// Area and Cone reach the living and the destructible, but never the caster.
  enum class Target {
    Self,
    Single,      ///< The target given, or else the first living or destructible thing along the aim.
    Area,        ///< All within `range` of the caster; or with a `radius`, within that of a Single target.
    Cone,        ///< All within `range` and `coneAngle`.
    Projectile,  ///< Whatever its projectiles hit. They fly as far as their prefab says.
  };

  Target target = Target::Single;
  float range = 10.0f;  ///< A target that is given must be this near.
  float castTime = 0.0f;
  float cooldown = 1.0f;
  float cost = 0.0f;  ///< Taken from the caster's EnergyComponent.

  // For these two the caster is the subject, and any target the other party.
  std::vector<Condition> conditions{};
  std::vector<Action> onCast{};
  // For these two each one reached is the subject, and the caster the other party.
  std::vector<Condition> targetConditions{};
  std::vector<Action> effects{};

  std::optional<AbilityComponent::Flag> needs{};
  /// One of the caster's cooldowns that it also waits for and starts.
  std::optional<AbilityComponent::Cooldown> sharedCooldown{};
  bool isInterruptedByDamage = false;

  float radius = 0.0f;
  float coneAngle = 60.0f;  ///< From one side to the other.

  /// The name of the entity that aims, such as a camera or a barrel: one of the caster's descendants, or else
  /// any. If empty, the caster. A target that is given overrides its direction.
  std::string aim{};
  glm::vec3 direction{0.0f, 0.0f, -1.0f};  ///< Along the axes of the entity that aims.
  glm::vec3 muzzle{0.0f};                  ///< Where shots and cones start: metres along the same axes.
  /// For a camera behind the caster. The muzzle is on the caster, and points at what the aim rests on.
  bool isMuzzleOnCaster = false;

  std::string prefab{};  ///< If it has no ProjectileComponent, it is given one that does no damage.
  int count = 1;         ///< Projectiles a cast.
  float spread = 0.0f;   ///< The most degrees by which each strays from the aim.
};

/// What abilities cost: mana, stamina or charge.
struct EnergyComponent {
  float energy = 100.0f;
  float maxEnergy = 100.0f;
  float regeneration = 0.0f;  ///< A second, while it lives.
};

/// Added by an entity's first cast.
struct CasterComponent {
  std::string casting{};  ///< The ability that it is in the middle of, or empty.
  EntityID target{};
  bool hasTarget = false;  ///< Tells a target that is gone from none, since files hold null for both.
  double castTimeLeft = 0.0;
  std::map<std::string, double> cooldowns{};  ///< Seconds left, for the abilities that have any.
};

/// Cast with a castTime sends Started, and later one of the others. Any other cast sends only Finished.
struct CastEvent {
  enum class Type { Started, Finished, Interrupted };

  Type type = Type::Finished;
  EntityID caster{};
  EntityID target{};
  std::string ability{};

  friend bool operator==(const CastEvent&, const CastEvent&) = default;
};

enum class CastResult {
  Ok,
  Paused,
  Unable,  ///< The caster is gone, dead or parked.
  Busy,    ///< With another cast.
  Forbidden,
  CoolingDown,
  NoEnergy,
  NoTarget,  ///< There is none, or it is gone, parked or fails the targetConditions.
  OutOfRange,
  ConditionFailed,
};

/// Why Cast would refuse, if it would. Throws Error if the ability is unknown or its numbers are unusable.
[[nodiscard]] CastResult CheckCast(const World& world, EntityID caster, std::string_view ability,
                                   EntityID target = {});

/// With no castTime it takes effect at once. Otherwise it is checked again when the time is up, and is
/// interrupted if it would then be refused. Throws as CheckCast.
CastResult Cast(World& world, EntityID caster, std::string_view ability, EntityID target = {});

/// False if it was casting nothing.
bool Interrupt(World& world, EntityID caster);

/// Sets off procs, carries casts and auras on, counts abilities' cooldowns down and regenerates energy.
class AbilitySystem final : public ISystem {
 public:
  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "AbilitySystem"; }

 private:
  ReaderID m_reader{"AbilitySystem"};
};

namespace conditions {

/// At the target that actions::Cast would take with no `at`.
struct CanCast {
  std::string ability{};
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

}  // namespace conditions

namespace actions {

/// The subject casts at `at`, or else at another party that can be hurt, or else along its aim. A refusal is
/// no error.
struct Cast {
  std::string ability{};
  EntityFilter at{};
  bool isAimed = false;  ///< Along its aim, whoever the other party is.
  void Run(ActionContext& context) const;
};

struct Interrupt {
  static void Run(ActionContext& context);
};

/// Leaves it from 0 to maxEnergy.
struct AddEnergy {
  float amount = 10.0f;
  void Run(ActionContext& context) const;
};

}  // namespace actions

namespace triggers {

/// About the caster, with the target as the other party.
template <CastEvent::Type Type>
struct OnCastEvent {
  using Event = CastEvent;
  std::string ability{};  ///< If empty, any.

  [[nodiscard]] std::string_view GetKey() const { return ability; }
  [[nodiscard]] static std::string_view GetKey(const CastEvent& cast) { return cast.ability; }
  [[nodiscard]] static std::optional<Scope> Match(const CastEvent& cast) {
    return cast.type == Type ? std::optional(Scope{cast.caster, cast.target}) : std::nullopt;
  }
};

using CastStarted = OnCastEvent<CastEvent::Type::Started>;
using CastFinished = OnCastEvent<CastEvent::Type::Finished>;
using CastInterrupted = OnCastEvent<CastEvent::Type::Interrupted>;

}  // namespace triggers

}  // namespace tumbler
