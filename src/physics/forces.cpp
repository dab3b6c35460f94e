#include <tumbler/physics/forces.hpp>

#include <tumbler/scene/active.hpp>

#include "checks.hpp"
#include "stage.hpp"
#include "swell.hpp"

namespace tumbler::detail {
namespace {

/// Makes a drag of 1 about the displaced weight for each metre a second. Per second.
constexpr float kDragRate = 10.0f;

bool IsPushable(const JPH::Body& body) { return body.IsDynamic() && body.IsRigidBody(); }

void Push(const Stage& stage, EntityID entity, const ConstantForceComponent& push) {
  BodyRecord* record = stage.bodies.Find(entity);
  if (record == nullptr || !IsPushable(*record->body)) return;
  RequireFinite(push.force, "the constant force");
  RequireFinite(push.torque, "the constant torque");
  if (push.force == glm::vec3(0.0f) && push.torque == glm::vec3(0.0f)) return;
  JPH::Body& body = *record->body;
  body.AddForce(push.isForceLocal ? body.GetRotation() * ToJolt(push.force) : ToJolt(push.force));
  body.AddTorque(push.isTorqueLocal ? body.GetRotation() * ToJolt(push.torque) : ToJolt(push.torque));
  stage.bodies.Wake(*record);
}

JPH::AABox GetBox(const Stage& stage, EntityID entity, glm::vec3 extents) {
  const auto* pose = stage.world.TryGetComponent<Transform>(entity);
  glm::vec3 center = pose != nullptr ? pose->position : glm::vec3(0.0f);
  RequireFinite(center, "its position");
  for (int axis = 0; axis < 3; ++axis) RequireRange(extents[axis], 0.0f, kLargest, "extents");
  if (stage.space.IsPlanar()) {
    center.z = 0.0f;
    extents.z = 1.0f;
  }
  return {ToJolt(center - extents), ToJolt(center + extents)};
}

/// Each body is changed by itself, so the order in which they come does not matter.
template <class Act>
void ActOnBodiesIn(const Stage& stage, const JPH::AABox& box, Act act) {
  stage.engine.ForEachBodyIn(box, [&](JPH::Body& body) {
    if (IsPushable(body) && act(body)) stage.bodies.Wake(stage.bodies.Get(body.GetID()));
  });
}

void Push(const Stage& stage, EntityID entity, const ForceRegionComponent& region) {
  using Type = ForceRegionComponent::Type;
  const JPH::AABox box = GetBox(stage, entity, region.extents);
  RequireFinite(region.direction, "direction");
  RequireFinite(region.magnitude, "magnitude");
  RequireRange(region.damping, 0.0f, kLargest, "damping");
  ActOnBodiesIn(stage, box, [&](JPH::Body& body) {
    JPH::Vec3 direction = ToJolt(region.direction).NormalizedOr(JPH::Vec3::sZero());
    JPH::Vec3 point = body.GetCenterOfMassPosition();
    if (region.type == Type::Point) direction = (box.GetCenter() - point).NormalizedOr(JPH::Vec3::sZero());
    if (region.type == Type::Buoyancy) {
      const JPH::AABox& bounds = body.GetWorldSpaceBounds();
      const float depth = box.mMax.GetY() - bounds.mMin.GetY();
      direction =
          JPH::Vec3(0.0f, std::min(depth / std::max(bounds.GetSize().GetY(), kSmallestSize), 1.0f), 0.0f);
      point.SetY(std::min(point.GetY(), box.mMax.GetY()));
    }
    if (!box.Contains(point)) return false;
    body.AddForce(region.magnitude * direction);
    const float kept = std::max(1.0f - region.damping * stage.seconds, 0.0f);
    body.SetLinearVelocity(kept * body.GetLinearVelocity());
    body.SetAngularVelocity(kept * body.GetAngularVelocity());
    return true;
  });
}

bool IsOver(const JPH::AABox& box, const JPH::Body& body) {
  const JPH::Vec3 center = body.GetCenterOfMassPosition();
  return box.Contains(JPH::Vec3(center.GetX(), box.mMax.GetY(), center.GetZ()));
}

/// Drag is implicit, and takes in the step's lift and gravity, so that even a body a thousandth as dense as
/// the water settles at the right depth and is not flung out.
bool Float(const Stage& stage, const BuoyancyVolumeComponent& water, const Waterline& line, JPH::Body& body) {
  const JPH::Vec3 center = body.GetCenterOfMassPosition();
  float whole = 0.0f;
  float submerged = 0.0f;
  JPH::Vec3 lever = JPH::Vec3::sZero();
  body.GetSubmergedVolume(JPH::Vec3(center.GetX(), line.height, center.GetZ()), ToJolt(line.normal), whole,
                          submerged, lever);
  if (!(submerged > 0.0f && whole > 0.0f)) return false;

  const JPH::MotionProperties& motion = *body.GetMotionProperties();
  // For some shapes Jolt measures a box round them, so only the share is used.
  const float displaced = water.waterDensity * body.GetShape()->GetVolume() * submerged / whole;
  const float ratio = displaced * motion.GetInverseMass();
  const JPH::Vec3 fall = stage.engine.GetSystem().GetGravity() * motion.GetGravityFactor() * stage.seconds;
  const float drag = kDragRate * water.linearDrag * ratio * stage.seconds;
  // Water that speeds upwards presses harder, which is what keeps a float on a wave. It cannot pull.
  const float most = fall.Length();
  const float carried = ratio * std::clamp(line.heave * stage.seconds, -most, most) + drag * line.rise;
  const JPH::Vec3 velocity = body.GetLinearVelocity() + (1.0f - ratio) * fall + drag * ToJolt(water.flow) +
                             JPH::Vec3(0.0f, carried, 0.0f);
  body.SetLinearVelocityClamped(velocity / (1.0f + drag) - fall);

  body.AddAngularImpulse(lever.Cross(-displaced * fall) / (1.0f + drag));
  body.SetAngularVelocity(body.GetAngularVelocity() /
                          (1.0f + kDragRate * water.angularDrag * ratio * stage.seconds));
  return true;
}

void CheckLiquid(const BuoyancyVolumeComponent& water) {
  RequireRange(water.waterDensity, 0.0f, 1e6f, "waterDensity");
  RequireRange(water.linearDrag, 0.0f, 1000.0f, "linearDrag");
  RequireRange(water.angularDrag, 0.0f, 1000.0f, "angularDrag");
  for (int axis = 0; axis < 3; ++axis) RequireRange(water.flow[axis], -1000.0f, 1000.0f, "flow");
}

void Push(const Stage& stage, EntityID entity, const BuoyancyVolumeComponent& water) {
  const auto* plane = stage.world.TryGetComponent<WaterPlaneComponent>(entity);
  if (plane != nullptr && plane->floatsBodies) return;
  const JPH::AABox box = GetBox(stage, entity, water.extents);
  CheckLiquid(water);
  ActOnBodiesIn(stage, box, [&](JPH::Body& body) {
    return IsOver(box, body) && Float(stage, water, {box.mMax.GetY()}, body);
  });
}

void Push(const Stage& stage, EntityID entity, const WaterPlaneComponent& plane) {
  if (!plane.floatsBodies) return;
  const auto* beside = stage.world.TryGetComponent<BuoyancyVolumeComponent>(entity);
  const BuoyancyVolumeComponent water = beside != nullptr ? *beside : BuoyancyVolumeComponent{};
  CheckLiquid(water);
  const JPH::Vec3 center = GetBox(stage, entity, glm::vec3(0.0f)).mMin;
  const Swell swell(plane, ToGlm(center));
  const JPH::AABox box(center - 0.5f * JPH::Vec3(plane.size.x, 2.0f * plane.depth, plane.size.y),
                       center + 0.5f * JPH::Vec3(plane.size.x, plane.waveHeight, plane.size.y));
  ActOnBodiesIn(stage, box, [&](JPH::Body& body) {
    // What is too heavy to float may sleep on the bottom, unless there is a current.
    const float lift =
        water.waterDensity * body.GetShape()->GetVolume() * body.GetMotionProperties()->GetInverseMass();
    const bool maySleep = lift < 1.0f && water.flow == glm::vec3(0.0f);
    if (!IsOver(box, body) || (maySleep && !body.IsActive())) return false;
    return Float(stage, water, swell.Meet(body), body) && !maySleep;
  });
}

template <class Source>
void PushAll(const Stage& stage) {
  stage.world.GetEntitiesWith<const Source>().each([&](EntityID entity, const Source& source) {
    if (IsActive(stage.world, entity))
      stage.errors.Try(stage.world, entity, [&] { Push(stage, entity, source); });
  });
}

}  // namespace

void ApplyForces(const Stage& stage) {
  PushAll<ConstantForceComponent>(stage);
  PushAll<ForceRegionComponent>(stage);
  if (stage.space.IsPlanar()) return;
  PushAll<BuoyancyVolumeComponent>(stage);
  PushAll<WaterPlaneComponent>(stage);
}

}  // namespace tumbler::detail
