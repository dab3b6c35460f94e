#include <tumbler/physics/spring_arm.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/hierarchy.hpp>
#include <tumbler/scene/math.hpp>

#include "checks.hpp"
#include "queries.hpp"
#include "stage.hpp"

namespace tumbler::detail {
namespace {

void PlaceArm(const Stage& stage, EntityID entity, SpringArmComponent& arm, Transform& pose, float seconds) {
  const World& world = stage.world;
  RequireRange(arm.minLength, 0.0f, kLargestSize, "minLength");
  RequireRange(arm.targetLength, 0.0f, kLargestSize, "targetLength");
  RequireRange(arm.probeRadius, kSmallestSize, 1000.0f, "probeRadius");
  RequireRange(arm.smoothSpeed, 0.0f, kLargest, "smoothSpeed");
  const EntityID parent = GetParent(world, entity);
  const EntityID target = arm.target ? arm.target : parent ? parent : entity;
  const auto* targetPose = world.TryGetComponent<Transform>(target);
  if (targetPose == nullptr) return;  // A camera stays where it is when its target dies.

  // The hierarchy has yet to hear that the parent has turned in this step.
  const auto* parentPose = world.TryGetComponent<Transform>(parent);
  const Transform aim =
      parentPose != nullptr ? Compose(*parentPose, world.GetComponent<Parent>(entity).local) : pose;
  const Ray boom{targetPose->position + arm.pivotOffset, -aim.GetForward(), arm.targetLength};
  const QueryShape probe{.dimensions = glm::vec3(2.0f * arm.probeRadius)};
  const QueryFilter filter{.layerMask = arm.layerMask, .ignored = target};
  CheckQuery(&probe, boom, filter.space);
  float clear = arm.targetLength;
  Query(world, stage.engine, stage.bodies, filter, glm::vec3(0.0f))
      .Cast(&probe, boom, true, [&](const QueryHit& hit) {
        if (hit.entity != entity && !IsAncestor(world, hit.entity, target) &&
            !IsAncestor(world, target, hit.entity))
          clear = std::min(clear, hit.distance);
      });
  clear = std::max(clear, std::min(arm.minLength, arm.targetLength));

  const float before = arm.currentLength.value_or(clear);
  const bool eases = before >= 0.0f && before < clear && arm.smoothSpeed > 0.0f;
  arm.currentLength = eases ? clear + (before - clear) * Exp(-arm.smoothSpeed * seconds) : clear;
  if (target != entity) pose.position = boom.origin + boom.direction * *arm.currentLength;
}

}  // namespace

void PlaceSpringArms(const Stage& stage, float seconds) {
  stage.world.GetEntitiesWith<SpringArmComponent, Transform>().each(
      [&](EntityID entity, SpringArmComponent& arm, Transform& pose) {
        if (IsActive(stage.world, entity))
          stage.errors.Try(stage.world, entity, [&] { PlaceArm(stage, entity, arm, pose, seconds); });
      });
}

}  // namespace tumbler::detail
