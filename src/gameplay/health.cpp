#include <tumbler/gameplay/health.hpp>

#include <algorithm>

#include <tumbler/scene/labels.hpp>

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

}  // namespace

float ApplyDamage(World& world, EntityID entity, float amount, EntityID source) {
  RequireAmount(world, entity, amount, "ApplyDamage");
  auto* health = world.TryGetComponent<HealthComponent>(entity);
  if (health == nullptr || IsDead(health) || health->isInvulnerable || amount == 0.0f) return 0.0f;
  const float lost = std::min(amount, health->health);
  world.Send(Damage{entity, source, lost});
  health->health -= lost;
  if (IsDead(health)) {
    health->isDead = true;
    health->isDeathReported = false;  // It may have been revived by a write since the last update.
    health->killer = source;
  }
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
    world.Send(Death{entity, health->killer});
    health->isDeathReported = true;
    if (onDeath) onDeath(entity);
  }
}

}  // namespace tumbler
