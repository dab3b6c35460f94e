#include <tumbler/gameplay/explosion.hpp>

#include <algorithm>

#include <tumbler/gameplay/health.hpp>

#include "../subject.hpp"
#include "checks.hpp"
#include "describe.hpp"
#include "targets.hpp"

namespace tumbler {
namespace {

float GetBlastShare(const Explosion& explosion, const glm::vec3& point) {
  // So that rounding takes nothing from a direct hit.
  constexpr float kTouching = 0.01f;
  const float distance = glm::distance(point, explosion.position);
  if (distance <= kTouching) return 1.0f;
  return distance < explosion.radius ? 1.0f - distance / explosion.radius : 0.0f;
}

}  // namespace

std::vector<EntityID> Explode(World& world, const Explosion& explosion) {
  using namespace detail::gameplay;
  detail::RequireFinite(explosion.position, "an explosion's position");
  detail::RequireRange(explosion.radius, 0.0f, kFarthestShot, "an explosion's radius");
  RequireNotNegative(explosion.damage, "an explosion's damage");
  RequireNotNegative(explosion.impulse, "an explosion's impulse");

  Reached reached =
      FindReached(world, {explosion.cause, explosion.spared}, explosion.position, explosion.radius);
  world.Send(explosion);
  for (const EntityID body : reached.bodies) {
    const glm::vec3 point = GetNearestPoint(world, body, explosion.position);
    const glm::vec3 away = detail::UnitOrZero(GetCenterOf(world, body) - explosion.position);
    PushBody(world, body, GetBlastShare(explosion, point) * explosion.impulse * away, point);
  }
  std::erase_if(reached.victims,
                [&world](EntityID victim) { return IsDead(world.TryGetComponent<HealthComponent>(victim)); });
  for (const EntityID victim : reached.victims) {
    const float share = GetBlastShare(explosion, GetNearestPoint(world, victim, explosion.position));
    ApplyDamage(world, victim, share * explosion.damage, explosion.source);
  }
  return std::move(reached.victims);
}

void actions::Explode::Run(ActionContext& context) const {
  const auto [subject, other] = context.scope;
  if (detail::gameplay::FindOnSubject<Transform>(context, "Transform") == nullptr) return;
  const glm::vec3 position = detail::gameplay::GetCenterOf(context.world, subject);
  tumbler::Explode(context.world, {position, radius, damage, impulse, other, subject, subject});
}

void detail::gameplay::DescribeExplosions(Schema& schema) {
  schema.AddEvent<Explosion>("Explosion")
      .Field("position", &Explosion::position)
      .Field("radius", &Explosion::radius)
      .Field("damage", &Explosion::damage)
      .Field("impulse", &Explosion::impulse)
      .Field("source", &Explosion::source)
      .Field("spared", &Explosion::spared)
      .Field("cause", &Explosion::cause);
  AddAction<actions::Explode>(schema, "Explode")
      .Describe("Hurts and pushes what is round the subject, credited to the other party.")
      .Field("radius", &actions::Explode::radius)
      .Range(0, kFarthestShot)
      .Field("damage", &actions::Explode::damage)
      .Range(0, kLargest)
      .Describe("At the centre, falling to none at the radius.")
      .Field("impulse", &actions::Explode::impulse)
      .Range(0, kLargest)
      .Describe("Newton seconds for each dynamic body, falling off in the same way.");
}

}  // namespace tumbler
