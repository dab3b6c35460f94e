#include <tumbler/gameplay/projectile.hpp>

#include <algorithm>
#include <cmath>

#include <tumbler/gameplay/explosion.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/physics/forces.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/hierarchy.hpp>
#include <tumbler/scene/labels.hpp>

#include "../describe.hpp"
#include "../timing.hpp"
#include "checks.hpp"
#include "gameplay/shared/reporting.hpp"
#include "impact.hpp"
#include "scene/shared/parts.hpp"
#include "volley.hpp"

namespace tumbler {
namespace detail::gameplay {

/// A projectile during one update. Its pointers are good until the first hit, which may call observers.
struct ListedShot {
  enum class Stage { Planned, Faulty, Flown, Ending };

  EntityID entity;
  ProjectileComponent* shot;
  Transform* pose;
  Stage stage = Stage::Planned;
};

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
  std::vector<std::pair<EntityID, EntityID>>& struck;   ///< Projectiles with effects, and their victims.
  std::vector<EntityID>& pierced;                       ///< By the present flight.
  std::vector<std::pair<EntityID, QueryHit>>& impacts;  ///< Of the projectiles that leave marks.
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

  /// The chord of its arc over so many seconds.
  Volley::Leg Plan(float seconds) {
    if (std::abs(glm::dot(m_shot.direction, m_shot.direction) - 1.0f) > 1e-6f) TakeAim();
    const float rangeLeft = m_shot.maxRange - m_shot.travelled;
    const glm::vec3 chord = m_isHitscan
                                ? rangeLeft * m_shot.direction
                                : seconds * (m_shot.speed * m_shot.direction + 0.5f * seconds * m_gravity);
    const float length = glm::length(chord);
    const bool moves = m_shot.state == ShotState::Flying && rangeLeft > 0.0f && length >= 1e-9f;
    return {{m_entity, m_shot.owner},
            {m_pose.position, moves ? chord * (1.0f / length) : chord,
             moves ? std::min(length, rangeLeft) : 0.0f},
            length};
  }

  /// Returns the collider that it has stuck to, or null. `foreseen` is what the volley found, if anything.
  EntityID Fly(const Volley::Leg& first, const QueryHit* foreseen, float seconds) {
    std::optional<QueryHit> hit;
    if (foreseen != nullptr || (m_air.tracer.HasPlanar() && first.ray.maxDistance > 0.0f))
      hit = m_air.tracer.Finish(first.attack, first.ray, foreseen,
                                [this](const QueryHit& one) { return IsPassed(one); });
    Advance(first, hit, seconds);
    EntityID collider;
    for (int hits = 1; hit; ++hits) {
      collider = hit->collider;
      Strike(*hit);
      React(*hit);
      if (m_shot.state != ShotState::Flying || hits == kMostHitsInUpdate) break;
      const Volley::Leg next = Plan(seconds);
      hit = Trace(next);
      Advance(next, hit, seconds);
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

  [[nodiscard]] std::optional<QueryHit> Trace(const Volley::Leg& leg) const {
    if (leg.ray.maxDistance == 0.0f) return std::nullopt;
    return m_air.tracer.Trace(leg.attack, leg.ray, [this](const QueryHit& one) { return IsPassed(one); });
  }

  /// Goes along a leg as far as the hit, and takes the time for that from `seconds`.
  void Advance(const Volley::Leg& leg, const std::optional<QueryHit>& hit, float& seconds) {
    const float distance = hit ? hit->distance : leg.ray.maxDistance;
    const float spent =
        distance == leg.chord || leg.ray.maxDistance == 0.0f ? seconds : seconds * (distance / leg.chord);
    m_pose.position += distance * leg.ray.direction;
    const bool isInRange = distance < m_shot.maxRange - m_shot.travelled;
    m_shot.travelled = isInRange ? m_shot.travelled + distance : m_shot.maxRange;
    seconds -= spent;
    SetVelocity(m_shot.speed * m_shot.direction + spent * m_gravity);
  }

  void SetVelocity(const glm::vec3& velocity) {
    if (m_gravity == glm::vec3(0.0f)) return;
    const float speed = glm::length(velocity);
    if (speed > 1e-9f) m_shot.direction = velocity * (1.0f / speed);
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
    if (world.HasComponent<ProjectileImpactComponent>(m_entity)) m_air.impacts.emplace_back(m_entity, hit);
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
  const Transform frame = GetPoseOrOrigin(world, host);
  world.SetComponent(
      entity, StuckComponent{host, glm::conjugate(frame.GetQuaternion()) * (pose.position - frame.position)});
}

void FollowHosts(World& world) {
  for (auto [entity, stuck, shot, pose] :
       world.GetEntitiesWith<const StuckComponent, ProjectileComponent, Transform>().each()) {
    if (shot.state != ShotState::Stuck || !IsActive(world, entity)) continue;
    if (const auto* host = world.TryGetComponent<Transform>(stuck.host)) {
      pose.position = host->position + host->GetQuaternion() * stuck.offset;
    } else if (!world.IsAlive(stuck.host)) {
      shot.state = ShotState::Flying;
      shot.speed = 0.0f;
    }
  }
}

float GetSecondsToFly(const ProjectileComponent& shot, float deltaTime) {
  return static_cast<float>(std::clamp<double>(shot.maxLifetime - shot.age, 0.0, deltaTime));
}

Volley::Leg PlanShot(const Airspace& air, const ListedShot& listed, float deltaTime) {
  CheckShot(*listed.shot, *listed.pose);
  return Flight(air, listed.entity, *listed.shot, *listed.pose)
      .Plan(GetSecondsToFly(*listed.shot, deltaTime));
}

/// Returns whether it is ending.
bool AgeShot(ProjectileComponent& shot, float deltaTime) {
  shot.age += deltaTime;
  if (IsDue(shot.maxLifetime - shot.age)) shot.state = ShotState::Ending;
  return shot.state == ShotState::Ending;
}

/// For one that meets nothing. It touches only its own components, so any thread may do it.
void Coast(const Airspace& air, ListedShot& listed, const Volley::Leg& leg, float deltaTime) {
  ProjectileComponent& shot = *listed.shot;
  if (shot.state == ShotState::Flying)
    Flight(air, listed.entity, shot, *listed.pose).Fly(leg, nullptr, GetSecondsToFly(shot, deltaTime));
  listed.stage = AgeShot(shot, deltaTime) ? ListedShot::Stage::Ending : ListedShot::Stage::Flown;
}

/// Returns whether it is ending.
bool FlyShot(const Airspace& air, const Volley::Leg& leg, const QueryHit* foreseen, float deltaTime) {
  const EntityID entity = leg.attack.cause;
  auto* found = air.world.TryGetComponent<ProjectileComponent>(entity);
  auto* placed = air.world.TryGetComponent<Transform>(entity);
  if (found == nullptr || placed == nullptr) return false;
  ProjectileComponent& shot = *found;
  Transform& pose = *placed;
  air.pierced.clear();
  const EntityID host =
      shot.state == ShotState::Flying
          ? Flight(air, entity, shot, pose).Fly(leg, foreseen, GetSecondsToFly(shot, deltaTime))
          : EntityID{};
  if (AgeShot(shot, deltaTime)) return true;
  // Last, since these call observers.
  if (host) {
    StickShot(air.world, entity, shot, pose, host);
  } else if (!air.pierced.empty()) {
    RememberPierced(air.world, entity, air.pierced);
  }
  return false;
}

TUMBLER_INLINE void ExpectShot(std::span<const ListedShot> shots, const Volley& volley, std::size_t present) {
  constexpr std::size_t kShotsAhead = 32;
  if (present + 2 * kShotsAhead >= shots.size()) return;
  Prefetch(&shots[present + 2 * kShotsAhead], 1);
  Prefetch(shots[present + kShotsAhead].shot, sizeof(ProjectileComponent));
  Prefetch(shots[present + kShotsAhead].pose, 1);
  volley.Expect(present + kShotsAhead);
}

/// Casts every shot's ray, and moves those that meet nothing.
void FlyFreely(const Airspace& air, std::span<ListedShot> shots, Volley& volley, IExecutor* executor,
               float deltaTime) {
  constexpr std::size_t kFewestShotsAPart = 1024;
  const Parts parts(executor, shots.size(), kFewestShotsAPart);
  volley.Start(shots.size());
  const auto leaveOut = [&](std::size_t i, ListedShot::Stage stage) {
    shots[i].stage = stage;
    volley.Set(i, {.attack = {}, .ray = {.maxDistance = 0.0f}});
  };
  parts.ForEach([&](std::size_t i) {
    ExpectShot(shots, volley, i);
    if (shots[i].shot->state == ShotState::Expired) return leaveOut(i, ListedShot::Stage::Flown);
    try {
      volley.Set(i, PlanShot(air, shots[i], deltaTime));
    } catch (const Error&) {
      leaveOut(i, ListedShot::Stage::Faulty);
    }
  });
  volley.Cast(air.tracer, executor);
  if (air.tracer.HasPlanar()) return;
  parts.ForEach([&](std::size_t i) {
    ExpectShot(shots, volley, i);
    if (shots[i].stage == ListedShot::Stage::Planned && volley.FindHit(i) == nullptr)
      Coast(air, shots[i], volley.GetLeg(i), deltaTime);
  });
}

/// It is planned again for its error, since only this thread may report one.
void ReportFaultyShot(const Airspace& air, EntityID entity, float deltaTime) {
  const ListedShot listed{entity, air.world.TryGetComponent<ProjectileComponent>(entity),
                          air.world.TryGetComponent<Transform>(entity)};
  if (listed.shot != nullptr && listed.pose != nullptr)
    TryGameplay(air.world, {}, entity, [&] { PlanShot(air, listed, deltaTime); });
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

struct ProjectileSystem::Scratch {
  std::vector<detail::gameplay::ListedShot> shots;
  detail::gameplay::Volley volley;
  std::vector<QueryHit> hits;
  std::vector<std::pair<EntityID, EntityID>> struck;
  std::vector<EntityID> pierced;
  std::vector<std::pair<EntityID, QueryHit>> impacts;
  std::vector<EntityID> ending;
};

ProjectileSystem::ProjectileSystem() : m_scratch(std::make_unique<Scratch>()) {}
ProjectileSystem::~ProjectileSystem() = default;

void ProjectileSystem::Update(World& world, float deltaTime) {
  using namespace detail::gameplay;
  if (world.GetEntitiesWith<ProjectileComponent>().IsEmpty() || IsGameplayPaused(world)) return;
  for (const EntityID entity : world.GetEntitiesWith<ProjectileComponent>().Without<Transform>())
    world.AddComponent<Transform>(entity);

  auto& [shots, volley, hits, struck, pierced, impacts, ending] = *m_scratch;
  shots.clear();
  struck.clear();
  impacts.clear();
  ending.clear();
  const Airspace air{world, Tracer(world, hits), GetShotGravity(world), struck, pierced, impacts};
  FollowHosts(world);
  // It reads no projectile, so that each is first fetched by the thread that will fly it.
  world.GetEntitiesWith<ProjectileComponent, Transform, Optional<const ActiveComponent>>().each(
      [&](EntityID entity, ProjectileComponent& shot, Transform& pose, const ActiveComponent* active) {
        if (IsActive(active)) m_scratch->shots.push_back({entity, &shot, &pose});
      });
  FlyFreely(air, shots, volley, GetExecutor(), deltaTime);
  for (std::size_t i = 0; i < shots.size(); ++i) {
    const EntityID entity = shots[i].entity;
    bool isEnding = shots[i].stage == ListedShot::Stage::Ending;
    if (shots[i].stage == ListedShot::Stage::Faulty) ReportFaultyShot(air, entity, deltaTime);
    if (shots[i].stage == ListedShot::Stage::Planned) {
      const Volley& cast = volley;
      detail::TryGameplay(world, {}, entity,
                          [&] { isEnding = FlyShot(air, cast.GetLeg(i), cast.FindHit(i), deltaTime); });
    }
    if (isEnding) ending.push_back(entity);
  }
  for (const auto& impact : impacts)
    detail::TryGameplay(world, {}, impact.first, [&] { LeaveImpact(world, impact.first, impact.second); });
  for (const auto& [entity, victim] : struck) RunShotEffects(world, entity, victim);
  for (const EntityID entity : ending) End(world, entity);
}

void ProjectileSystem::End(World& world, EntityID entity) {
  using namespace detail::gameplay;
  auto* shot = world.TryGetComponent<ProjectileComponent>(entity);
  if (shot == nullptr || shot->state != ShotState::Ending) return;
  shot->state = ShotState::Expired;
  if (shot->explosionRadius > 0.0f) {
    detail::TryGameplay(world, {}, entity, [&] {
      const Explosion explosion{GetPoseOrOrigin(world, entity).position,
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

}  // namespace tumbler
