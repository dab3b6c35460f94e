#include <tumbler/gameplay/health.hpp>

#include <algorithm>

#include <tumbler/gameplay/condition.hpp>
#include <tumbler/gameplay/destruction.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>
#include <tumbler/scene/labels.hpp>

#include "combat/cast.hpp"
#include "describe.hpp"
#include "subject.hpp"

namespace tumbler {
namespace {

void RequireAmount(const World& world, EntityID entity, float amount, std::string_view operation) {
  if (!(amount >= 0.0f))
    detail::Fail({operation, ": the amount for ", NameForError(world, entity), " must be 0 or more"});
}

void ForgetDeath(HealthComponent& health) {
  health.isDead = health.isDeathReported = false;
  health.killer = {};
}

float WoundLiving(HealthComponent* health, float amount, EntityID source) {
  if (health == nullptr || IsDead(health)) return 0.0f;
  const float lost = std::min(amount, health->health);
  health->health -= lost;
  if (IsDead(health)) {
    health->isDead = true;
    health->isDeathReported = false;  // It may have been revived by a write since the last update.
    health->killer = source;
  }
  return lost;
}

float WearDestructible(DestructibleComponent* object, float amount, EntityID source) {
  if (object == nullptr || !(object->health > 0.0f) || amount < object->minDamageThreshold) return 0.0f;
  const float lost = std::min(amount, object->health);
  object->maxHealth = std::max(object->health, object->maxHealth);
  object->health -= lost;
  object->source = source;
  return lost;
}

}  // namespace

float ApplyDamage(World& world, EntityID entity, float amount, EntityID source) {
  RequireAmount(world, entity, amount, "ApplyDamage");
  auto* health = world.TryGetComponent<HealthComponent>(entity);
  if (amount == 0.0f || (health != nullptr && health->isInvulnerable)) return 0.0f;
  const float lost =
      std::max(WoundLiving(health, amount, source),
               WearDestructible(world.TryGetComponent<DestructibleComponent>(entity), amount, source));
  if (lost == 0.0f) return lost;
  world.Send(Damage{entity, source, lost});
  detail::gameplay::DisturbCaster(world, entity);
  return lost;
}

float Heal(World& world, EntityID entity, float amount) {
  RequireAmount(world, entity, amount, "Heal");
  auto* health = world.TryGetComponent<HealthComponent>(entity);
  if (health == nullptr || IsDead(health) || !(health->health < health->maxHealth)) return 0.0f;
  const float before = health->health;
  health->health = std::min(before + amount, health->maxHealth);
  return health->health - before;
}

bool Revive(World& world, EntityID entity, float share) {
  if (!(share > 0.0f && share <= 1.0f))
    detail::Fail({"Revive: the share for ", NameForError(world, entity), " must be above 0 and at most 1"});
  auto* health = world.TryGetComponent<HealthComponent>(entity);
  if (!IsDead(health)) return false;
  ForgetDeath(*health);
  health->health = share * health->maxHealth;
  return true;
}

void LifecycleSystem::Update(World& world, float /*deltaTime*/) {
  m_dying.clear();
  world.GetEntitiesWith<HealthComponent>().each([this](EntityID entity, HealthComponent& health) {
    if (!IsDead(&health)) return ForgetDeath(health);
    health.isDead = true;
    if (!health.isDeathReported) m_dying.push_back(entity);
  });
  if (m_dying.empty()) return;

  const auto onDeath = m_onDeath;  // A call may replace it.
  // Each is marked at its turn, so that a callback that throws leaves the rest for the next update.
  for (const EntityID entity : m_dying) {
    auto* health = world.TryGetComponent<HealthComponent>(entity);
    if (!IsDead(health)) continue;
    world.Send(Death{entity, health->killer, std::string(GetTag(world, entity))});
    health->isDeathReported = true;
    if (onDeath) onDeath(entity);
  }
}

bool conditions::HealthBelow::Test(const World& world, const Scope& scope) const {
  const auto* health = world.TryGetComponent<HealthComponent>(scope.subject);
  return health != nullptr && health->health < share * health->maxHealth;
}

bool conditions::IsAlive::Test(const World& world, const Scope& scope) {
  return world.IsAlive(scope.subject) && !IsDead(world.TryGetComponent<HealthComponent>(scope.subject));
}

void actions::Hurt::Run(ActionContext& context) const {
  ApplyDamage(context.world, detail::gameplay::RequireSubject(context), amount, context.scope.other);
}

void actions::Heal::Run(ActionContext& context) const {
  tumbler::Heal(context.world, detail::gameplay::RequireSubject(context), amount);
}

void actions::Revive::Run(ActionContext& context) const {
  tumbler::Revive(context.world, detail::gameplay::RequireSubject(context), share);
}

void detail::gameplay::DescribeHealth(Schema& schema) {
  schema.AddComponent<HealthComponent>("HealthComponent")
      .Field("health", &HealthComponent::health)
      .Field("maxHealth", &HealthComponent::maxHealth)
      .Above(0)
      .Field("isDead", &HealthComponent::isDead)
      .Field("isInvulnerable", &HealthComponent::isInvulnerable)
      .Field("isDeathReported", &HealthComponent::isDeathReported)
      .Describe("Set by LifecycleSystem.")
      .Field("killer", &HealthComponent::killer);
  schema.AddEvent<Damage>("Damage")
      .Field("entity", &Damage::entity)
      .Field("source", &Damage::source)
      .Field("amount", &Damage::amount);
  schema.AddEvent<Death>("Death")
      .Field("entity", &Death::entity)
      .Field("killer", &Death::killer)
      .Field("tag", &Death::tag);

  AddCondition<conditions::HealthBelow>(schema, "HealthBelow")
      .Describe("It has less than this share of its maxHealth.")
      .Field("share", &conditions::HealthBelow::share)
      .Range(0, 1);
  AddCondition<conditions::IsAlive>(schema, "IsAlive").Describe("It exists, and is not dead.");
  AddAction<actions::Hurt>(schema, "Hurt")
      .Describe("Deals damage, credited to the other party.")
      .Field("amount", &actions::Hurt::amount)
      .AtLeast(0);
  AddAction<actions::Heal>(schema, "Heal")
      .Describe("Gives health, up to maxHealth.")
      .Field("amount", &actions::Heal::amount)
      .AtLeast(0);
  AddAction<actions::Revive>(schema, "Revive")
      .Describe("Brings the dead back with a share of their maxHealth.")
      .Field("share", &actions::Revive::share)
      .Range(1e-6, 1);
  AddTrigger<triggers::Damaged>(schema, "Damaged")
      .Describe("The subject lost at least this much health to the other party.")
      .Field("atLeast", &triggers::Damaged::atLeast)
      .AtLeast(0);
  AddTrigger<triggers::Died>(schema, "Died")
      .Describe("The subject, with this tag or any, was killed by the other party.")
      .Field("tag", &triggers::Died::tag);
}

}  // namespace tumbler
