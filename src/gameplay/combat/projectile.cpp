#include <tumbler/gameplay/projectile.hpp>

#include <algorithm>
#include <cmath>

#include <tumbler/gameplay/errors.hpp>
#include <tumbler/gameplay/explosion.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>
#include <tumbler/physics/forces.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/hierarchy.hpp>
#include <tumbler/scene/labels.hpp>

#include "../timing.hpp"
#include "checks.hpp"
#include "describe.hpp"
#include "targets.hpp"

namespace tumbler {
namespace detail::gameplay {
namespace {

using ShotMovement = ProjectileComponent::MovementType;
using ShotImpact = ProjectileComponent::ImpactBehavior;
using ShotState = ProjectileComponent::State;

/// Ends a ricochet between two mirrors, or in a crack.
constexpr int kMostHitsInUpdate = 64;
/// Metres by which a bounce clears the surface.
constexpr float kShotClearance = 2e-3f;
/// Metres a second. A slower bounce off the ground is the last.
constexpr float kShotRestSpeed = 0.5f;

void CheckShot(const ProjectileComponent& shot, const Transform& pose) {
  RequireFinite(pose.position, "position");
  RequireFinite(shot.direction, "direction");
  RequireEnumUpTo(shot.movementType, ShotMovement::Ballistic, "movementType");
  RequireEnumUpTo(shot.impactBehavior, ShotImpact::Stick, "impactBehavior");
  RequireRange(shot.speed, 0.0f, kFarthestShot, "speed");
  RequireRange(shot.gravityScale, -kFarthestShot, kFarthestShot, "gravityScale");
  RequireNotNegative(shot.damage, "damage");
  RequireRange(shot.explosionRadius, 0.0f, kFarthestShot, "explosionRadius");
  RequireRange(shot.maxRange, 0.0f, kFarthestShot, "maxRange");
  RequireNotNegative(shot.maxLifetime, "maxLifetime");
  RequireNotNegative(shot.impulse, "impulse");
  RequireRange(shot.bounciness, 0.0f, 1.0f, "bounciness");
  RequireRange(shot.maxHits, 0, kMostCount, "maxHits");
  RequireRange(shot.hits, 0, kMostCount, "hits");
  RequireNotNegative(shot.travelled, "travelled");
  RequireTimer(shot.age, "age");
}

/// Physics reports a gravity that it cannot use.
glm::vec3 GetShotGravity(const World& world) {
  const auto* settings = world.TryGetResource<PhysicsSettings>();
  const bool isUsable = settings != nullptr && glm::length(settings->gravity) <= kFarthestShot;
  return isUsable ? settings->gravity : PhysicsSettings().gravity;
}

/// Within a thousandth of a degree, by plain arithmetic, so the same on every machine.
float RoughAtan2(float y, float x) {
  const float across = std::abs(x);
  const float up = std::abs(y);
  const float t = std::min(across, up) / std::max(across, up);
  const float s = t * t;
  const float octant =
      t * (57.28810f + s * (-18.92477f + s * (10.32132f + s * (-4.877762f + s * 1.193763f))));
  const float quadrant = 45.0f + std::copysign(45.0f - octant, up - across);
  return std::copysign(90.0f - std::copysign(90.0f - quadrant, x), y);
}

/// As Transform::SetForward, whose exactness would cost half as much as the ray.
void FaceAlongFlight(Transform& pose, const glm::vec3& direction) {
  const float level = std::sqrt(direction.x * direction.x + direction.z * direction.z);
  pose.rotation = {RoughAtan2(direction.y, level),
                   level > 0.0f ? RoughAtan2(-direction.x, -direction.z) : pose.rotation.y, 0.0f};
}

/// What the flights of one update share.
struct Airspace {
  World& world;
  Tracer tracer;
  glm::vec3 gravity;
  std::vector<std::pair<EntityID, EntityID>>& struck;  ///< Projectiles with effects, and their victims.
  std::vector<EntityID>& pierced;                      ///< By the present flight.
};

/// One projectile's update. It runs no actions or callbacks, so its references stay good.
class Flight {
 public:
  Flight(const Airspace& air, EntityID entity, ProjectileComponent& shot, Transform& pose)
      : m_air(air),
        m_entity(entity),
        m_shot(shot),
        m_pose(pose),
        m_isHitscan(shot.movementType == ShotMovement::Hitscan),
        m_gravity(m_isHitscan ? glm::vec3(0.0f) : shot.gravityScale * air.gravity) {}

  /// Returns the collider that it has stuck to, or null.
  EntityID Fly(float seconds) {
    if (std::abs(glm::dot(m_shot.direction, m_shot.direction) - 1.0f) > 1e-6f) TakeAim();
    EntityID collider;
    for (int i = 0; i < kMostHitsInUpdate && m_shot.state == ShotState::Flying; ++i) {
      const std::optional<QueryHit> hit = Advance(seconds);
      if (!hit) break;
      collider = hit->collider;
      Strike(*hit);
      React(*hit);
    }
    FaceAlongFlight(m_pose, m_shot.direction);
    if (m_shot.state == ShotState::Stuck) return collider;
    if (m_isHitscan || m_shot.travelled >= m_shot.maxRange) m_shot.state = ShotState::Ending;
    return {};
  }

 private:
  void TakeAim() {
    m_shot.direction = UnitOrZero(m_shot.direction);
    if (m_shot.direction != glm::vec3(0.0f)) return;
    RequireFinite(m_pose.rotation, "rotation");
    m_shot.direction = m_pose.GetForward();
  }

  /// Goes along the chord of its arc as far as the first hit, and takes the time for that from `seconds`.
  std::optional<QueryHit> Advance(float& seconds) {
    const float rangeLeft = m_shot.maxRange - m_shot.travelled;
    const glm::vec3 velocity = m_shot.speed * m_shot.direction;
    const glm::vec3 chord =
        m_isHitscan ? rangeLeft * m_shot.direction : seconds * (velocity + 0.5f * seconds * m_gravity);
    const float length = glm::length(chord);
    if (rangeLeft <= 0.0f) return std::nullopt;
    if (length < 1e-9f) {
      SetVelocity(velocity + seconds * m_gravity);
      return std::nullopt;
    }

    const Ray ray{m_pose.position, chord / length, std::min(length, rangeLeft)};
    std::optional<QueryHit> hit = m_air.tracer.Trace({m_entity, m_shot.owner}, ray,
                                                     [this](const QueryHit& one) { return IsPassed(one); });
    const float distance = hit ? hit->distance : ray.maxDistance;
    const float spent = seconds * (distance / length);
    m_pose.position += distance * ray.direction;
    m_shot.travelled = distance < rangeLeft ? m_shot.travelled + distance : m_shot.maxRange;
    seconds -= spent;
    SetVelocity(velocity + spent * m_gravity);
    return hit;
  }

  void SetVelocity(const glm::vec3& velocity) {
    if (m_gravity == glm::vec3(0.0f)) return;
    const float speed = glm::length(velocity);
    if (speed > 1e-9f) m_shot.direction = velocity / speed;
    m_shot.speed = std::min(speed, kFarthestShot);
  }

  [[nodiscard]] EntityID GetStruck(const QueryHit& hit) const {
    const EntityID victim = FindVictim(m_air.world, hit.collider);
    return victim ? victim : hit.entity;
  }

  [[nodiscard]] bool IsPassed(const QueryHit& hit) const {
    const auto* fellow = m_air.world.TryGetComponent<ProjectileComponent>(hit.entity);
    if (fellow != nullptr && fellow->owner == m_shot.owner) return true;
    // There is no surface to bounce off inside a body, so after one hit it flies out.
    if (m_shot.impactBehavior == ShotImpact::Bounce) return hit.distance == 0.0f && m_shot.hits > 0;
    if (m_shot.impactBehavior != ShotImpact::Pierce) return false;
    const EntityID struck = GetStruck(hit);
    const auto* earlier = m_air.world.TryGetComponent<PiercedComponent>(m_entity);
    return std::ranges::count(m_air.pierced, struck) != 0 ||
           (earlier != nullptr && std::ranges::count(earlier->entities, struck) != 0);
  }

  void Strike(const QueryHit& hit) {
    World& world = m_air.world;
    const EntityID struck = GetStruck(hit);
    if (m_shot.impactBehavior == ShotImpact::Pierce) m_air.pierced.push_back(struck);
    m_shot.hits = std::min(m_shot.hits + 1, kMostCount);
    world.Send(ProjectileHit{m_entity, m_shot.owner, struck, hit.collider, hit.point, hit.normal,
                             std::string(GetTag(world, struck))});
    if (m_shot.explosionRadius > 0.0f) return;
    PushBody(world, hit.entity, m_shot.impulse * m_shot.direction, hit.point);
    if (world.HasComponent<ProjectileEffectsComponent>(m_entity) && FindVictim(world, struck) &&
        !IsDead(world.TryGetComponent<HealthComponent>(struck)))
      m_air.struck.emplace_back(m_entity, struck);
    ApplyDamage(world, struck, m_shot.damage, m_shot.owner);
  }

  void React(const QueryHit& hit) {
    if (m_shot.impactBehavior == ShotImpact::Destroy ||
        (m_shot.maxHits > 0 && m_shot.hits >= m_shot.maxHits)) {
      m_shot.state = ShotState::Ending;
    } else if (m_shot.impactBehavior == ShotImpact::Stick) {
      m_shot.state = ShotState::Stuck;
    } else if (m_shot.impactBehavior == ShotImpact::Bounce) {
      Bounce(hit.normal);
    }
  }

  void Bounce(const glm::vec3& normal) {
    m_shot.direction -= 2.0f * std::min(glm::dot(m_shot.direction, normal), 0.0f) * normal;
    m_pose.position += kShotClearance * normal;
    if (m_isHitscan) return;
    m_shot.speed *= m_shot.bounciness;
    const bool isGround = glm::dot(normal, UnitOrZero(m_gravity)) < -0.5f;
    if (isGround && m_shot.speed < kShotRestSpeed) m_shot.state = ShotState::Stuck;
  }

  const Airspace& m_air;
  EntityID m_entity;
  ProjectileComponent& m_shot;
  Transform& m_pose;
  bool m_isHitscan;
  glm::vec3 m_gravity;
};

void RememberPierced(World& world, EntityID entity, const std::vector<EntityID>& pierced) {
  if (auto* earlier = world.TryGetComponent<PiercedComponent>(entity)) {
    earlier->entities.insert(earlier->entities.end(), pierced.begin(), pierced.end());
  } else {
    world.AddComponent(entity, PiercedComponent{pierced});
  }
}

void StickShot(World& world, EntityID entity, const ProjectileComponent& shot, const Transform& pose,
               EntityID host) {
  if (shot.explosionRadius == 0.0f) return Attach(world, entity, host);
  const Transform frame = GetPoseOf(world, host);
  world.SetComponent(
      entity, StuckComponent{host, glm::conjugate(frame.GetQuaternion()) * (pose.position - frame.position)});
}

void FollowHost(const World& world, EntityID entity, ProjectileComponent& shot, Transform& pose) {
  const auto* stuck = world.TryGetComponent<StuckComponent>(entity);
  if (stuck == nullptr) return;
  if (const auto* host = world.TryGetComponent<Transform>(stuck->host)) {
    pose.position = host->position + host->GetQuaternion() * stuck->offset;
  } else if (!world.IsAlive(stuck->host)) {
    shot.state = ShotState::Flying;
    shot.speed = 0.0f;
  }
}

/// Returns whether it is ending.
bool UpdateShot(const Airspace& air, EntityID entity, ProjectileComponent& shot, Transform& pose,
                float deltaTime) {
  CheckShot(shot, pose);
  if (shot.state == ShotState::Stuck) FollowHost(air.world, entity, shot, pose);
  air.pierced.clear();
  const auto seconds = static_cast<float>(std::clamp<double>(shot.maxLifetime - shot.age, 0.0, deltaTime));
  const EntityID host =
      shot.state == ShotState::Flying ? Flight(air, entity, shot, pose).Fly(seconds) : EntityID{};
  shot.age += deltaTime;
  if (IsDue(shot.maxLifetime - shot.age)) shot.state = ShotState::Ending;
  if (shot.state == ShotState::Ending) return true;
  // Last, since these call observers.
  if (host) {
    StickShot(air.world, entity, shot, pose, host);
  } else if (!air.pierced.empty()) {
    RememberPierced(air.world, entity, air.pierced);
  }
  return false;
}

void RunShotEffects(World& world, EntityID entity, EntityID victim) {
  const auto* shot = world.TryGetComponent<ProjectileComponent>(entity);
  const auto* payload = world.TryGetComponent<ProjectileEffectsComponent>(entity);
  if (shot == nullptr || payload == nullptr || !world.IsAlive(victim)) return;
  const Scope scope{victim, shot->owner};
  TryGameplay(world, {}, entity, [&] {
    if (ConditionSystem::Test(world, payload->conditions, scope)) RunActions(world, payload->effects, scope);
  });
}

}  // namespace
}  // namespace detail::gameplay

void ProjectileSystem::Update(World& world, float deltaTime) {
  using namespace detail::gameplay;
  if (world.GetEntitiesWith<ProjectileComponent>().IsEmpty() || IsGameplayPaused(world)) return;
  for (const EntityID entity : world.GetEntitiesWith<ProjectileComponent>().Without<Transform>())
    world.AddComponent<Transform>(entity);

  m_struck.clear();
  m_ending.clear();
  const Airspace air{world, Tracer(world, m_hits), GetShotGravity(world), m_struck, m_pierced};
  world.GetEntitiesWith<ProjectileComponent, Transform, Optional<const ActiveComponent>>().each(
      [&](EntityID entity, ProjectileComponent& shot, Transform& pose, const ActiveComponent* active) {
        if (!IsActive(active) || shot.state == ShotState::Expired) return;
        detail::TryGameplay(world, {}, entity, [&] {
          if (UpdateShot(air, entity, shot, pose, deltaTime)) m_ending.push_back(entity);
        });
      });
  for (const auto& [entity, victim] : m_struck) RunShotEffects(world, entity, victim);
  for (const EntityID entity : m_ending) End(world, entity);
}

void ProjectileSystem::End(World& world, EntityID entity) {
  using namespace detail::gameplay;
  auto* shot = world.TryGetComponent<ProjectileComponent>(entity);
  if (shot == nullptr || shot->state != ShotState::Ending) return;
  shot->state = ShotState::Expired;
  if (shot->explosionRadius > 0.0f) {
    detail::TryGameplay(world, {}, entity, [&] {
      const Explosion explosion{GetPoseOf(world, entity).position,
                                shot->explosionRadius,
                                shot->damage,
                                shot->impulse,
                                shot->owner,
                                shot->owner,
                                entity};
      for (const EntityID victim : Explode(world, explosion)) RunShotEffects(world, entity, victim);
    });
  }
  if (!m_onExpired) {
    world.DestroyEntity(entity);
  } else if (world.IsAlive(entity)) {
    const auto onExpired = m_onExpired;  // The call may replace it.
    onExpired(entity);
  }
}

void detail::gameplay::DescribeProjectiles(Schema& schema) {
  using Shot = ProjectileComponent;
  schema.AddEnum<ShotMovement>("ProjectileMovement",
                               {{"Hitscan", ShotMovement::Hitscan}, {"Ballistic", ShotMovement::Ballistic}});
  schema.AddEnum<ShotImpact>("ProjectileImpact", {{"Destroy", ShotImpact::Destroy},
                                                  {"Bounce", ShotImpact::Bounce},
                                                  {"Pierce", ShotImpact::Pierce},
                                                  {"Stick", ShotImpact::Stick}});
  schema.AddEnum<ShotState>("ProjectileState", {{"Flying", ShotState::Flying},
                                                {"Stuck", ShotState::Stuck},
                                                {"Ending", ShotState::Ending},
                                                {"Expired", ShotState::Expired}});
  schema.AddComponent<Shot>("ProjectileComponent")
      .Describe("A point that flies, and hits the 3D and 2D colliders along its way.")
      .Field("owner", &Shot::owner)
      .Describe("Credited with the damage, and never hit.")
      .Field("direction", &Shot::direction)
      .Describe("If zero, the Transform's forward.")
      .Field("movementType", &Shot::movementType)
      .Field("impactBehavior", &Shot::impactBehavior)
      .Field("speed", &Shot::speed)
      .Range(0, kFarthestShot)
      .Field("gravityScale", &Shot::gravityScale)
      .Range(-kFarthestShot, kFarthestShot)
      .Field("damage", &Shot::damage)
      .Range(0, kLargest)
      .Field("explosionRadius", &Shot::explosionRadius)
      .Range(0, kFarthestShot)
      .Describe("Above 0, its damage and impulse come as a blast where it ends, and not with each hit.")
      .Field("maxRange", &Shot::maxRange)
      .Range(0, kFarthestShot)
      .Field("maxLifetime", &Shot::maxLifetime)
      .Range(0, kLongest)
      .Field("impulse", &Shot::impulse)
      .Range(0, kLargest)
      .Describe("Newton seconds, given to a dynamic body that it hits.")
      .Field("bounciness", &Shot::bounciness)
      .Range(0, 1)
      .Describe("The share of its speed that a bounce leaves it.")
      .Field("maxHits", &Shot::maxHits)
      .Range(0, kMostCount)
      .Describe("It ends at this hit; 0 for no limit.")
      .Field("state", &Shot::state)
      .Describe("Set by the system, like the fields after it, but writing Ending sets it off.")
      .Field("hits", &Shot::hits)
      .AtLeast(0)
      .Field("travelled", &Shot::travelled)
      .AtLeast(0)
      .Field("age", &Shot::age)
      .AtLeast(0);
  schema.AddComponent<PiercedComponent>("PiercedComponent")
      .Describe("Set by ProjectileSystem.")
      .Field("entities", &PiercedComponent::entities);
  schema.AddComponent<StuckComponent>("StuckComponent")
      .Describe("Set by ProjectileSystem.")
      .Field("host", &StuckComponent::host)
      .Field("offset", &StuckComponent::offset);
  schema.AddComponent<ProjectileEffectsComponent>("ProjectileEffectsComponent")
      .Field("effects", &ProjectileEffectsComponent::effects)
      .Describe("Run on each living or destructible entity reached, with the owner as the other party.")
      .Field("conditions", &ProjectileEffectsComponent::conditions)
      .Describe("What that entity must pass for the effects to run.");
  schema.AddEvent<ProjectileHit>("ProjectileHit")
      .Field("projectile", &ProjectileHit::projectile)
      .Field("owner", &ProjectileHit::owner)
      .Field("entity", &ProjectileHit::entity)
      .Field("collider", &ProjectileHit::collider)
      .Field("point", &ProjectileHit::point)
      .Field("normal", &ProjectileHit::normal)
      .Field("tag", &ProjectileHit::tag);
  AddTrigger<triggers::Shot>(schema, "Shot")
      .Describe("The subject, with this tag or any, was hit by a projectile of the other party's.")
      .Field("tag", &triggers::Shot::tag);
}

}  // namespace tumbler
