#include "cast.hpp"

#include <algorithm>
#include <utility>

#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>
#include <tumbler/scene/active.hpp>

#include "../subject.hpp"
#include "../timing.hpp"
#include "aim.hpp"
#include "checks.hpp"
#include "describe.hpp"
#include "prefabs.hpp"
#include "targets.hpp"

namespace tumbler {
namespace detail::gameplay {
namespace {

void CheckAbility(const World& world, const Ability& ability) {
  RequireEnumUpTo(ability.target, Ability::Target::Projectile, "target");
  RequireRange(ability.range, 0.0f, kFarthestShot, "range");
  RequireNotNegative(ability.castTime, "castTime");
  RequireNotNegative(ability.cooldown, "cooldown");
  RequireNotNegative(ability.cost, "cost");
  RequireRange(ability.radius, 0.0f, kFarthestShot, "radius");
  RequireRange(ability.coneAngle, 0.0f, 360.0f, "coneAngle");
  RequireFinite(ability.direction, "direction");
  RequireFinite(ability.muzzle, "muzzle");
  RequireRange(ability.count, 1, Ability::kMaxProjectiles, "count");
  RequireRange(ability.spread, 0.0f, 180.0f, "spread");
  if (ability.target == Ability::Target::Projectile) static_cast<void>(RequirePrefab(world, ability.prefab));
}

/// One try at casting. It holds the definition, so actions may replace that.
class CastAttempt {
 public:
  CastAttempt(const World& world, EntityID caster, std::string_view name, EntityID target)
      : m_ability(GetDefinition<Ability>(world, name)), m_name(name), m_caster(caster), m_target(target) {
    try {
      CheckAbility(world, *m_ability);
    } catch (const Error& error) {
      Fail({"ability \"", name, "\": ", error.what()});
    }
  }

  /// All the checks but whether the caster is busy or cooling down.
  CastResult CheckFinish(const World& world) {
    if (!IsActive(world, m_caster) || IsDead(world.TryGetComponent<HealthComponent>(m_caster)))
      return CastResult::Unable;
    const auto* pool = world.TryGetComponent<EnergyComponent>(m_caster);
    if (m_ability->cost > 0.0f && !(pool != nullptr && pool->energy >= m_ability->cost))
      return CastResult::NoEnergy;
    return CheckFree(world);
  }

  CastResult CheckStart(const World& world) {
    if (IsGameplayPaused(world)) return CastResult::Paused;
    if (const auto* caster = world.TryGetComponent<CasterComponent>(m_caster)) {
      if (!caster->casting.empty()) return CastResult::Busy;
      const auto left = caster->cooldowns.find(m_name);
      if (left != caster->cooldowns.end() && !IsDue(left->second)) return CastResult::CoolingDown;
    }
    const auto shared = m_ability->sharedCooldown;
    if (shared && world.IsAlive(m_caster) && !IsReady(world, m_caster, *shared))
      return CastResult::CoolingDown;
    return CheckFinish(world);
  }

  /// The checks that hold for a proc too. It picks a target if one is needed and none was given.
  CastResult CheckFree(const World& world) {
    if (!IsActive(world, m_caster)) return CastResult::Unable;
    if (m_ability->needs && !Can(world, m_caster, *m_ability->needs)) return CastResult::Forbidden;
    if (const CastResult result = CheckTarget(world); result != CastResult::Ok) return result;
    return ConditionSystem::Test(world, m_ability->conditions, {m_caster, m_target})
               ? CastResult::Ok
               : CastResult::ConditionFailed;
  }

  void Start(World& world) const {
    if (!world.HasComponent<CasterComponent>(m_caster)) world.AddComponent<CasterComponent>(m_caster);
    auto* caster = world.TryGetComponent<CasterComponent>(m_caster);  // An observer may have removed it.
    if (caster == nullptr) return;
    if (m_ability->castTime == 0.0f) return Finish(world, *caster);
    caster->casting = m_name;
    caster->target = m_target;
    caster->hasTarget = !m_target.IsNull();
    caster->castTimeLeft = m_ability->castTime;
    world.Send(CastEvent{CastEvent::Type::Started, m_caster, m_target, m_name});
  }

  /// Pays first, so that an effect that casts again meets the cooldown.
  void Finish(World& world, CasterComponent& caster) const {
    if (m_ability->cooldown > 0.0f) caster.cooldowns[m_name] = m_ability->cooldown;
    if (auto* pool = world.TryGetComponent<EnergyComponent>(m_caster)) pool->energy -= m_ability->cost;
    if (m_ability->sharedCooldown)
      StartCooldown(world, m_caster, *m_ability->sharedCooldown, m_ability->cooldown);
    TakeEffect(world);
  }

  void TakeEffect(World& world) const {
    const Ability& ability = *m_ability;
    const std::vector<EntityID> affected = FindAffected(world, ability, m_caster, m_target);
    if (ability.target == Ability::Target::Projectile)
      LaunchProjectiles(world, ability, m_caster, GetAimLine(world, ability, m_caster, m_target));
    world.Send(CastEvent{CastEvent::Type::Finished, m_caster, m_target, m_name});
    RunActions(world, ability.onCast, {m_caster, m_target});
    for (const EntityID one : affected) {
      const Scope scope{one, m_caster};
      if (world.IsAlive(one) && ConditionSystem::Test(world, ability.targetConditions, scope))
        RunActions(world, ability.effects, scope);
    }
  }

 private:
  CastResult CheckTarget(const World& world) {
    using Kind = Ability::Target;
    const Ability& ability = *m_ability;
    const bool isNeeded =
        ability.target == Kind::Single || (ability.target == Kind::Area && ability.radius > 0.0f);
    if (ability.target == Kind::Self || (ability.target == Kind::Area && !isNeeded)) m_target = {};
    if (!m_target && !isNeeded) return CastResult::Ok;

    const bool isGiven = !m_target.IsNull();
    if (!isGiven) m_target = PickTarget(world, ability, m_caster);
    if (!IsActive(world, m_target)) return CastResult::NoTarget;
    if (ability.target == Kind::Single &&
        !ConditionSystem::Test(world, ability.targetConditions, {m_target, m_caster}))
      return CastResult::NoTarget;
    return !isGiven || IsInRange(world) ? CastResult::Ok : CastResult::OutOfRange;
  }

  [[nodiscard]] bool IsInRange(const World& world) const {
    const glm::vec3 from = GetCenterOf(world, m_caster);
    return glm::distance(GetNearestPoint(world, m_target, from), from) <= m_ability->range;
  }

  std::shared_ptr<const Ability> m_ability;
  std::string m_name;
  EntityID m_caster;
  EntityID m_target;
};

/// Not a trigger volume or a lever, nor the caster, as in an aura that it gave itself.
EntityID GetImpliedTarget(const World& world, const Scope& scope) {
  return scope.other != scope.subject && FindVictim(world, scope.other) ? scope.other : EntityID{};
}

void ForgetCast(CasterComponent& caster) { caster = {.cooldowns = std::move(caster.cooldowns)}; }

void FinishCast(World& world, EntityID entity, CasterComponent& caster) {
  // Also if a check throws, or the cast would be tried again at every tick.
  OnExit interrupt([&] { Interrupt(world, entity); });
  if (caster.hasTarget && !world.IsAlive(caster.target)) return;
  CastAttempt attempt(world, entity, caster.casting, caster.target);
  if (attempt.CheckFinish(world) != CastResult::Ok) return;
  interrupt.Dismiss();
  ForgetCast(caster);
  attempt.Finish(world, caster);
}

std::string FindAbilityFault(const Ability& ability) {
  if (ability.direction == glm::vec3(0.0f)) return "its direction is zero";
  const bool shoots = ability.target == Ability::Target::Projectile;
  if (shoots && ability.effects.empty() && !ability.targetConditions.empty())
    return R"(its "targetConditions" guard only "effects"; a CollisionMaskComponent chooses what is hit)";
  if (shoots == ability.prefab.empty())
    return shoots ? R"(a Projectile needs a "prefab")" : R"(a "prefab" needs "target": "Projectile")";
  return {};
}

void DescribeAbilityDefinitions(Schema& schema) {
  using Kind = Ability::Target;
  schema.AddEnum<Kind>("AbilityTarget", {{"Self", Kind::Self},
                                         {"Single", Kind::Single},
                                         {"Area", Kind::Area},
                                         {"Cone", Kind::Cone},
                                         {"Projectile", Kind::Projectile}});
  AddDefinitions<Ability>(schema, "Ability", "abilities")
      .Describe("Something that any entity can cast by name.")
      .Field("target", &Ability::target)
      .Field("range", &Ability::range)
      .Range(0, kFarthestShot)
      .Describe("How far off a target may be, and how far an Area or Cone reaches.")
      .Field("castTime", &Ability::castTime)
      .Range(0, kLongest)
      .Field("cooldown", &Ability::cooldown)
      .Range(0, kLongest)
      .Field("cost", &Ability::cost)
      .Range(0, kLargest)
      .Describe("Taken from the caster's EnergyComponent when it takes effect.")
      .Field("conditions", &Ability::conditions)
      .Describe("What the caster must pass, with any target as the other party.")
      .Field("onCast", &Ability::onCast)
      .Describe("Run on the caster when it takes effect, with any target as the other party.")
      .Field("targetConditions", &Ability::targetConditions)
      .Describe("What each one reached must pass, with the caster as the other party.")
      .Field("effects", &Ability::effects)
      .Describe("Run on each one reached, with the caster as the other party.")
      .Field("needs", &Ability::needs)
      .Describe("A flag of the caster's AbilityComponent that must be on.")
      .Field("sharedCooldown", &Ability::sharedCooldown)
      .Describe("A cooldown of the caster's AbilityComponent that it also waits for and starts.")
      .Field("isInterruptedByDamage", &Ability::isInterruptedByDamage)
      .Field("radius", &Ability::radius)
      .Range(0, kFarthestShot)
      .Describe("Above 0, an Area reaches this far round a target, and not round the caster.")
      .Field("coneAngle", &Ability::coneAngle)
      .Range(0, 360)
      .Describe("Degrees from one side of a Cone to the other.")
      .Field("aim", &Ability::aim)
      .Describe("The name of the caster's descendant, or else of any entity, that aims in its place.")
      .Field("direction", &Ability::direction)
      .Describe("The way it points, along the axes of the entity that aims.")
      .Field("muzzle", &Ability::muzzle)
      .Describe("Where shots and cones start, in metres along the axes of the entity that aims.")
      .Field("isMuzzleOnCaster", &Ability::isMuzzleOnCaster)
      .Describe(
          "For a camera behind the caster: the muzzle is on the caster, and points where the aim rests.")
      .Field("prefab", &Ability::prefab)
      .Asset("prefab")
      .Describe("What a Projectile launches.")
      .Field("count", &Ability::count)
      .Range(1, Ability::kMaxProjectiles)
      .Describe("Projectiles a cast.")
      .Field("spread", &Ability::spread)
      .Range(0, 180)
      .Describe("The most degrees by which each projectile strays from the aim.")
      .Validate(FindAbilityFault);
}

template <class Trigger>
void DescribeCastTrigger(Schema& schema, const std::string& key, const std::string& description) {
  AddTrigger<Trigger>(schema, key).Describe(description).Field("ability", &Trigger::ability).Asset("ability");
}

}  // namespace

void UpdateCaster(World& world, EntityID entity, float deltaTime) {
  auto& caster = world.GetComponent<CasterComponent>(entity);
  for (auto left = caster.cooldowns.begin(); left != caster.cooldowns.end();) {
    RequireTimer(left->second, "a cooldown");
    CountDown(left->second, deltaTime);
    left = left->second == 0.0 ? caster.cooldowns.erase(left) : std::next(left);
  }
  if (caster.casting.empty()) return;
  if (IsDead(world.TryGetComponent<HealthComponent>(entity))) {
    Interrupt(world, entity);
    return;
  }
  RequireTimer(caster.castTimeLeft, "castTimeLeft");
  CountDown(caster.castTimeLeft, deltaTime);
  if (caster.castTimeLeft == 0.0) FinishCast(world, entity, caster);
}

bool CanCastFreely(const World& world, EntityID caster, std::string_view ability, EntityID target) {
  return CastAttempt(world, caster, ability, target).CheckFree(world) == CastResult::Ok;
}

void CastFreely(World& world, EntityID caster, std::string_view ability, EntityID target) {
  CastAttempt attempt(world, caster, ability, target);
  if (attempt.CheckFree(world) == CastResult::Ok) attempt.TakeEffect(world);
}

void DisturbCaster(World& world, EntityID entity) {
  const auto* caster = world.TryGetComponent<CasterComponent>(entity);
  if (caster == nullptr || caster->casting.empty()) return;
  const auto ability = FindDefinition<Ability>(world, caster->casting);
  if (ability != nullptr && ability->isInterruptedByDamage) Interrupt(world, entity);
}

void DescribeCasts(Schema& schema) {
  DescribeAbilityDefinitions(schema);
  schema.AddComponent<EnergyComponent>("EnergyComponent")
      .Describe("What abilities cost.")
      .Field("energy", &EnergyComponent::energy)
      .Range(0, kLargest)
      .Field("maxEnergy", &EnergyComponent::maxEnergy)
      .Range(0, kLargest)
      .Field("regeneration", &EnergyComponent::regeneration)
      .Range(0, kLargest)
      .Describe("Energy gained a second.");
  schema.AddComponent<CasterComponent>("CasterComponent")
      .Describe("Added by an entity's first cast, and kept by AbilitySystem.")
      .Field("casting", &CasterComponent::casting)
      .Asset("ability")
      .Field("target", &CasterComponent::target)
      .Field("hasTarget", &CasterComponent::hasTarget)
      .Field("castTimeLeft", &CasterComponent::castTimeLeft)
      .Range(0, kLongest)
      .Field("cooldowns", &CasterComponent::cooldowns)
      .Describe("Seconds left, by ability.");
  using Type = CastEvent::Type;
  schema.AddEnum<Type>(
      "CastEventType",
      {{"Started", Type::Started}, {"Finished", Type::Finished}, {"Interrupted", Type::Interrupted}});
  schema.AddEvent<CastEvent>("CastEvent")
      .Field("type", &CastEvent::type)
      .Field("caster", &CastEvent::caster)
      .Field("target", &CastEvent::target)
      .Field("ability", &CastEvent::ability);

  WithName(AddCondition<conditions::CanCast>(schema, "CanCast")
               .Describe("It could cast this now, at the other party if there is one."),
           "ability", &conditions::CanCast::ability, "ability");
  WithName(AddAction<actions::Cast>(schema, "Cast").Describe("Has the subject cast an ability, if it can."),
           "ability", &actions::Cast::ability, "ability")
      .Field("at", &actions::Cast::at)
      .Describe("By default, another party that can be hurt, or with none along its aim.")
      .Field("isAimed", &actions::Cast::isAimed)
      .Describe("Along its aim, whoever the other party is.");
  AddAction<actions::Interrupt>(schema, "Interrupt").Describe("Ends the cast that it is in the middle of.");
  AddAction<actions::AddEnergy>(schema, "AddEnergy")
      .Describe("Gives energy, up to maxEnergy, or takes it if negative.")
      .Field("amount", &actions::AddEnergy::amount)
      .Range(-kLargest, kLargest);
  DescribeCastTrigger<triggers::CastStarted>(
      schema, "CastStarted",
      "The subject began this ability, or any that has a castTime, at the other party.");
  DescribeCastTrigger<triggers::CastFinished>(
      schema, "CastFinished", "The subject's cast of this ability, or any, at the other party took effect.");
  DescribeCastTrigger<triggers::CastInterrupted>(
      schema, "CastInterrupted", "The subject's cast of this ability, or any, ended with no effect.");
}

}  // namespace detail::gameplay

CastResult CheckCast(const World& world, EntityID caster, std::string_view ability, EntityID target) {
  return detail::gameplay::CastAttempt(world, caster, ability, target).CheckStart(world);
}

CastResult Cast(World& world, EntityID caster, std::string_view ability, EntityID target) {
  detail::gameplay::CastAttempt attempt(world, caster, ability, target);
  const CastResult result = attempt.CheckStart(world);
  if (result == CastResult::Ok) attempt.Start(world);
  return result;
}

bool Interrupt(World& world, EntityID caster) {
  auto* state = world.TryGetComponent<CasterComponent>(caster);
  if (state == nullptr || state->casting.empty()) return false;
  world.Send(CastEvent{CastEvent::Type::Interrupted, caster, state->target, state->casting});
  detail::gameplay::ForgetCast(*state);
  return true;
}

bool conditions::CanCast::Test(const World& world, const Scope& scope) const {
  return CheckCast(world, scope.subject, ability, detail::gameplay::GetImpliedTarget(world, scope)) ==
         CastResult::Ok;
}

void actions::Cast::Run(ActionContext& context) const {
  using namespace detail::gameplay;
  const EntityID caster = RequireSubject(context);
  if (!at.IsAny() && !context.world.IsAlive(at.entity)) return;
  const EntityID target = at.IsAny() && !isAimed ? GetImpliedTarget(context.world, context.scope) : at.entity;
  if (tumbler::Cast(context.world, caster, ability, target) == CastResult::NoEnergy)
    static_cast<void>(FindOnSubject<EnergyComponent>(context, "EnergyComponent to pay with"));
}

void actions::Interrupt::Run(ActionContext& context) {
  tumbler::Interrupt(context.world, detail::gameplay::RequireSubject(context));
}

void actions::AddEnergy::Run(ActionContext& context) const {
  detail::RequireFinite(amount, "the amount of energy");
  if (auto* pool = detail::gameplay::FindOnSubject<EnergyComponent>(context, "EnergyComponent"))
    pool->energy = std::max(std::min(pool->energy + amount, pool->maxEnergy), 0.0f);
}

}  // namespace tumbler
