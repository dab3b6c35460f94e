#include "aim.hpp"

#include <algorithm>
#include <cmath>

#include <tumbler/gameplay/flow_actions.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/projectile.hpp>
#include <tumbler/scene/labels.hpp>
#include <tumbler/scene/math.hpp>
#include <tumbler/scene/random.hpp>

#include "checks.hpp"
#include "prefabs.hpp"
#include "targets.hpp"

namespace tumbler::detail::gameplay {
namespace {

EntityID FindAimer(const World& world, const Ability& ability, EntityID caster) {
  if (ability.aim.empty()) return caster;
  for (const EntityID part : ListFamily(world, caster)) {
    const auto* name = world.TryGetComponent<NameComponent>(part);
    if (name != nullptr && name->name == ability.aim) return part;
  }
  const EntityID named = FindByName(world, ability.aim);
  if (!named) Fail({"there is no entity \"", ability.aim, "\" to aim with"});
  return named;
}

std::optional<QueryHit> TraceAim(const World& world, EntityID caster, const Ray& ray) {
  std::vector<QueryHit> scratch;
  return Tracer(world, scratch).Trace({.cause = caster}, ray, [](const QueryHit& /*hit*/) { return false; });
}

/// What a camera's line rests on, leaving out whatever is between the camera and the muzzle.
glm::vec3 FindSightedPoint(const World& world, EntityID caster, const AimLine& sight,
                           const glm::vec3& muzzle) {
  const float toMuzzle = std::max(glm::dot(muzzle - sight.origin, sight.direction), 0.0f);
  const Ray ray{sight.origin + toMuzzle * sight.direction, sight.direction};
  const std::optional<QueryHit> hit = TraceAim(world, caster, ray);
  return hit ? hit->point : ray.origin + ray.maxDistance * ray.direction;
}

bool IsInCone(const World& world, EntityID victim, const AimLine& line, float coneAngle) {
  // By its point nearest to the axis, so that a tall victim is reached from a muzzle at any height.
  const float along = std::max(glm::dot(GetCenterOf(world, victim) - line.origin, line.direction), 0.0f);
  const glm::vec3 toward = GetNearestPoint(world, victim, line.origin + along * line.direction) - line.origin;
  return glm::dot(toward, line.direction) >= Cos(0.5f * coneAngle) * glm::length(toward);
}

/// Evenly over the cap of the sphere that lies within `degrees` of the direction.
glm::vec3 ScatterShot(Random& random, const glm::vec3& direction, float degrees) {
  Transform frame;
  frame.SetForward(direction);
  const float ahead = 1.0f - random.NextFloat() * (1.0f - Cos(degrees));
  const SineCosine round = SinCos(random.Range(0.0f, 360.0f));
  return ahead * direction + std::sqrt(std::max(1.0f - ahead * ahead, 0.0f)) *
                                 (round.cosine * frame.GetRight() + round.sine * frame.GetUp());
}

}  // namespace

AimLine GetAimLine(const World& world, const Ability& ability, EntityID caster, EntityID target) {
  const Transform aimer = GetPoseOrOrigin(world, FindAimer(world, ability, caster));
  const Transform holder = ability.isMuzzleOnCaster ? GetPoseOrOrigin(world, caster) : aimer;
  AimLine line{holder.position + holder.GetQuaternion() * ability.muzzle,
               UnitOrZero(aimer.GetQuaternion() * ability.direction)};
  RequireFinite(line.origin, "the position that it aims from");
  if (line.direction == glm::vec3(0.0f)) Fail({"it aims in no direction"});

  glm::vec3 mark = line.origin;
  if (target && target != caster) {
    mark = GetCenterOf(world, target);
  } else if (ability.isMuzzleOnCaster) {
    mark = FindSightedPoint(world, caster, {aimer.position, line.direction}, line.origin);
  }
  const glm::vec3 toMark = UnitOrZero(mark - line.origin);
  if (toMark != glm::vec3(0.0f)) line.direction = toMark;
  return line;
}

EntityID PickTarget(const World& world, const Ability& ability, EntityID caster) {
  const AimLine line = GetAimLine(world, ability, caster, {});
  const std::optional<QueryHit> hit = TraceAim(world, caster, {line.origin, line.direction, ability.range});
  const EntityID victim = hit ? FindVictim(world, hit->collider) : EntityID{};
  return IsDead(world.TryGetComponent<HealthComponent>(victim)) ? EntityID{} : victim;
}

std::vector<EntityID> FindAffected(const World& world, const Ability& ability, EntityID caster,
                                   EntityID target) {
  using Kind = Ability::Target;
  if (ability.target == Kind::Self) return {caster};
  if (ability.target == Kind::Single) return {target};
  if (ability.target == Kind::Projectile) return {};

  const Attack attack{.cause = caster};
  std::vector<EntityID> victims;
  if (ability.target == Kind::Cone) {
    const AimLine line = GetAimLine(world, ability, caster, target);
    victims = FindReached(world, attack, line.origin, ability.range).victims;
    std::erase_if(victims,
                  [&](EntityID victim) { return !IsInCone(world, victim, line, ability.coneAngle); });
  } else if (ability.radius > 0.0f) {
    victims = FindReached(world, attack, GetCenterOf(world, target), ability.radius).victims;
  } else {
    victims = FindReached(world, attack, GetCenterOf(world, caster), ability.range).victims;
  }
  std::erase_if(victims,
                [&](EntityID victim) { return IsDead(world.TryGetComponent<HealthComponent>(victim)); });
  return victims;
}

void LaunchProjectiles(World& world, const Ability& ability, EntityID caster, const AimLine& line) {
  const Prefab& prefab = RequirePrefab(world, ability.prefab);
  auto pose = CopyFromRoot<Transform>(prefab);
  auto shot = CopyFromRoot(prefab, ProjectileComponent{.damage = 0.0f});
  pose.position = line.origin;
  shot.owner = caster;
  for (int i = 0; i < ability.count; ++i) {
    shot.direction = ability.spread > 0.0f
                         ? ScatterShot(GetOrAddResource<Random>(world), line.direction, ability.spread)
                         : line.direction;
    pose.SetForward(shot.direction);
    const EntityID entity = world.Instantiate(ability.prefab, pose, shot);
    if (ability.effects.empty() || !world.IsAlive(entity)) continue;

    const auto* own = world.TryGetComponent<ProjectileEffectsComponent>(entity);
    ProjectileEffectsComponent payload = own != nullptr ? *own : ProjectileEffectsComponent{};
    payload.effects.emplace_back(actions::If{ability.targetConditions, ability.effects});
    world.SetComponent(entity, std::move(payload));
  }
}

}  // namespace tumbler::detail::gameplay
