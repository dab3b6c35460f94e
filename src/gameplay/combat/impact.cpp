#include "impact.hpp"

#include <tumbler/animation/controller.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/physics/body_2d.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/physics/rigid_body.hpp>
#include <tumbler/scene/math.hpp>
#include <tumbler/scene/spline_follower.hpp>
#include <tumbler/scene/tween.hpp>

#include "checks.hpp"
#include "scene/shared/lineage.hpp"
#include "targets.hpp"

namespace tumbler::detail::gameplay {
namespace {

/// Its collider is not the shape that is seen, so a mark would hang in the air or slide over its skin.
bool IsFigure(const World& world, EntityID entity) {
  return world.HasComponent<CharacterControllerComponent>(entity) ||
         (world.HasComponent<AnimationController>(entity) && world.HasComponent<HealthComponent>(entity));
}

bool MayMoveOrBreak(const World& world, EntityID collider) {
  return FindVictim(world, collider) || FindInLineage(world, collider, [&world](EntityID entity) {
           const auto* solid = world.TryGetComponent<RigidBodyComponent>(entity);
           const auto* planar = world.TryGetComponent<RigidBody2D>(entity);
           return (solid != nullptr && solid->type != BodyType::Static) ||
                  (planar != nullptr && planar->type != BodyType::Static) ||
                  world.HasComponent<TweenComponent>(entity) ||
                  world.HasComponent<SplineFollowerComponent>(entity) ||
                  world.HasComponent<AnimationController>(entity);
         });
}

void LeaveDecal(World& world, const DecalComponent& decal, const QueryHit& hit) {
  if (!world.IsAlive(hit.collider) ||
      FindInLineage(world, hit.collider, [&world](EntityID entity) { return IsFigure(world, entity); }))
    return;
  Transform pose{hit.point};
  pose.SetForward(-hit.normal);
  const EntityID mark = world.Spawn(pose, decal);
  if (MayMoveOrBreak(world, hit.collider)) Attach(world, mark, hit.collider);
}

void LeaveSparks(World& world, ParticleEmitterComponent sparks, const QueryHit& hit) {
  sparks.destroyWhenDone = true;
  const glm::vec3 upOutOfSurface(Acos(hit.normal.y), Atan2(hit.normal.x, hit.normal.z), 0.0f);
  world.Spawn(Transform{hit.point, upOutOfSurface}, std::move(sparks));
}

}  // namespace

void CheckImpact(const ProjectileImpactComponent& impact) {
  if (impact.leavesDecal) {
    RequireNotNegative(impact.decal.lifetime, "the decal's lifetime");
    RequireNotNegative(impact.decal.fadeOutDuration, "the decal's fadeOutDuration");
    RequireRange(impact.decal.size, 0.0f, kLargest, "the decal's size");
  }
  if (!impact.leavesSparks) return;
  impact.sparks.Verify();
  if (impact.sparks.duration == 0.0f) Fail({"the sparks need a duration, or they would never end"});
}

void LeaveImpact(World& world, EntityID projectile, const QueryHit& hit) {
  const auto* found = world.TryGetComponent<ProjectileImpactComponent>(projectile);
  if (found == nullptr) return;
  CheckImpact(*found);
  ProjectileImpactComponent impact = *found;  // An observer of what is spawned may remove it.
  if (impact.leavesDecal) LeaveDecal(world, impact.decal, hit);
  if (impact.leavesSparks) LeaveSparks(world, std::move(impact.sparks), hit);
}

}  // namespace tumbler::detail::gameplay
