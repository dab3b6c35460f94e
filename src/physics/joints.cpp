#include "links.hpp"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>

#include <tumbler/physics/events.hpp>
#include <tumbler/physics/joint.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/labels.hpp>

#include "checks.hpp"
#include "scene/shared/pose.hpp"

namespace tumbler::detail {
namespace {

using Joint = PhysicsJointComponent;
using Type = Joint::Type;

/// Jolt's first body is the other one, so that angles and distances are those of the joint's own.
struct JointRecipe {
  /// Relative to the centre of mass, with the joint's axis along X.
  struct End {
    glm::vec3 position{0.0f};
    glm::quat rotation{};
  };

  Type type = Type::Fixed;
  End first;
  End second;
  float min = 0.0f;  ///< Radians or metres.
  float max = 0.0f;
  float swing = 0.0f;
  float maxMotorForce = 0.0f;  ///< 0 for no motor.
};

static_assert(sizeof(JointRecipe) == 76);

/// The nearest body at or above an entity, in either space.
std::pair<EntityID, PhysicsSpace> FindCarrier(const World& world, EntityID entity) {
  std::pair<EntityID, PhysicsSpace> found{{}, PhysicsSpace::ThreeD};
  const auto test = [&](EntityID candidate) {
    for (const PhysicsSpace space : {PhysicsSpace::ThreeD, PhysicsSpace::TwoD}) {
      const EntityID owner = GetSpace(space).FindOwner(world, candidate);
      if (owner && !found.first) found = {owner, space};
    }
    return !found.first.IsNull();
  };
  if (!test(entity)) FindAncestor(world, entity, test);
  return found;
}

void Check(const Joint& joint) {
  RequireRange(static_cast<int>(joint.type), 0, static_cast<int>(Type::ConeTwist), "the joint's type");
  RequireFinite(joint.anchor, "anchor");
  RequireFinite(joint.otherAnchor, "otherAnchor");
  RequireFinite(joint.axis, "axis");
  if (ToJolt(joint.axis).IsNearZero()) Fail({"the joint's axis is zero"});
  RequireRange(joint.swingLimit, 0.0f, 180.0f, "swingLimit");
  RequireFinite(joint.motorSpeed, "motorSpeed");
  RequireRange(joint.maxMotorForce, 0.0f, kLargest, "maxMotorForce");
  RequireRange(joint.breakForce, 0.0f, FLT_MAX, "breakForce");
  RequireRange(joint.iterations, 1, 50, "iterations");
  if (!joint.hasLimits) return;
  const float reach = joint.type == Type::Slider || joint.type == Type::Distance ? kLargestSize : 180.0f;
  RequireRange(joint.minLimit, joint.type == Type::Distance ? 0.0f : -reach,
               joint.type == Type::Distance ? reach : 0.0f, "minLimit");
  RequireRange(joint.maxLimit, std::max(joint.minLimit, 0.0f), reach, "maxLimit");
}

JointRest MeasureRest(const Stage& stage, EntityID entity, const Joint& joint, const BodyRecord& own,
                      const BodyRecord* other) {
  const auto getPose = [&](EntityID of) {
    Transform pose = GetPoseOrOrigin(stage.world, of);
    if (stage.space.IsPlanar()) pose.rotation.x = pose.rotation.y = 0.0f;
    return pose;
  };
  const JPH::Vec3 flatten(1.0f, 1.0f, stage.space.IsPlanar() ? 0.0f : 1.0f);
  const Transform pose = getPose(entity);
  const JPH::Vec3 anchor = flatten * ToJolt(pose.TransformPoint(joint.anchor));
  const JPH::Vec3 far =
      flatten * ToJolt(getPose(other != nullptr ? joint.other : entity).TransformPoint(joint.otherAnchor));
  const JPH::Quat frame =
      ToJolt(pose.GetQuaternion()) * JPH::Quat::sFromTo(JPH::Vec3::sAxisX(), ToJolt(joint.axis).Normalized());

  const EnginePose ownPose = ToEngine(own.seen.pose, own.GetRecipe());
  const EnginePose otherPose = other != nullptr ? ToEngine(other->seen.pose, other->GetRecipe())
                                                : EnginePose{JPH::Vec3::sZero(), JPH::Quat::sIdentity()};
  const auto inOther = [&](JPH::Vec3Arg point) {
    return glm::dvec3(ToGlm(otherPose.rotation.Conjugated() * (point - otherPose.position))) +
           (other != nullptr ? glm::dvec3(0.0) : stage.origin);
  };
  return {.other = joint.other,
          .anchor = joint.anchor,
          .axis = joint.axis,
          .otherAnchor = joint.otherAnchor,
          .ownPosition = ToGlm(ownPose.rotation.Conjugated() * (anchor - ownPose.position)),
          .ownRotation = ToGlm(ownPose.rotation.Conjugated() * frame),
          .otherPosition = inOther(anchor),
          .otherRotation = ToGlm(otherPose.rotation.Conjugated() * frame),
          .farPosition = inOther(far),
          .length = (far - anchor).Length()};
}

JointRecipe Describe(const Stage& stage, const Joint& joint, const BodyRecord& own, const BodyRecord* other) {
  const JointRest& rest = *joint.rest;
  const auto getCenter = [](const BodyRecord& record) {
    return ToGlm(record.body->GetShape()->GetCenterOfMass());
  };
  const glm::dvec3 far = (joint.type == Type::Distance ? rest.farPosition : rest.otherPosition) -
                         (other != nullptr ? glm::dvec3(getCenter(*other)) : stage.origin);
  if (!(glm::length(far) < kLargest)) Fail({"the joint's rest is not finite; clear it"});
  JointRecipe recipe{
      joint.type, {far, rest.otherRotation}, {rest.ownPosition - getCenter(own), rest.ownRotation}};
  RequireFinite(recipe.second.position, "the joint's rest");
  RequireRange(glm::length(rest.ownRotation) * glm::length(rest.otherRotation), 0.9f, 1.1f,
               "the length of the joint's rest rotations");
  RequireRange(rest.length, 0.0f, kLargest, "the joint's rest length");

  const bool isAngular = joint.type == Type::Hinge || joint.type == Type::ConeTwist;
  const float unit = isAngular ? kRadiansPerDegree : 1.0f;
  const float free = isAngular ? JPH::JPH_PI : FLT_MAX;
  recipe.min = joint.hasLimits                ? std::max(unit * joint.minLimit, -free)
               : joint.type == Type::Distance ? rest.length
                                              : -free;
  recipe.max = joint.hasLimits                ? std::min(unit * joint.maxLimit, free)
               : joint.type == Type::Distance ? rest.length
                                              : free;
  recipe.swing = std::min(kRadiansPerDegree * joint.swingLimit, JPH::JPH_PI);
  recipe.maxMotorForce = joint.hasMotor ? joint.maxMotorForce : 0.0f;
  return recipe;
}

JPH::Ref<JPH::Constraint> Build(const JointRecipe& recipe, JPH::Body& first, JPH::Body& second) {
  const auto place = [&recipe](auto& settings) -> auto& {
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = ToJolt(recipe.first.position);
    settings.mPoint2 = ToJolt(recipe.second.position);
    return settings;
  };
  const auto aim = [&recipe](JPH::Vec3& axis1, JPH::Vec3& normal1, JPH::Vec3& axis2, JPH::Vec3& normal2) {
    axis1 = ToJolt(recipe.first.rotation).RotateAxisX();
    normal1 = ToJolt(recipe.first.rotation).RotateAxisY();
    axis2 = ToJolt(recipe.second.rotation).RotateAxisX();
    normal2 = ToJolt(recipe.second.rotation).RotateAxisY();
  };
  const JPH::MotorSettings motor(2.0f, 1.0f, recipe.maxMotorForce, recipe.maxMotorForce);

  switch (recipe.type) {
    case Type::Fixed: {
      JPH::FixedConstraintSettings settings;
      aim(settings.mAxisX1, settings.mAxisY1, settings.mAxisX2, settings.mAxisY2);
      return place(settings).Create(first, second);
    }
    case Type::Hinge: {
      JPH::HingeConstraintSettings settings;
      aim(settings.mHingeAxis1, settings.mNormalAxis1, settings.mHingeAxis2, settings.mNormalAxis2);
      settings.mLimitsMin = recipe.min;
      settings.mLimitsMax = recipe.max;
      settings.mMotorSettings = motor;
      return place(settings).Create(first, second);
    }
    case Type::Slider: {
      JPH::SliderConstraintSettings settings;
      aim(settings.mSliderAxis1, settings.mNormalAxis1, settings.mSliderAxis2, settings.mNormalAxis2);
      settings.mLimitsMin = recipe.min;
      settings.mLimitsMax = recipe.max;
      settings.mMotorSettings = motor;
      return place(settings).Create(first, second);
    }
    case Type::BallSocket: {
      JPH::PointConstraintSettings settings;
      return place(settings).Create(first, second);
    }
    case Type::Distance: {
      JPH::DistanceConstraintSettings settings;
      settings.mMinDistance = recipe.min;
      settings.mMaxDistance = recipe.max;
      return place(settings).Create(first, second);
    }
    case Type::ConeTwist:
      break;
  }
  JPH::SwingTwistConstraintSettings settings;
  settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
  settings.mPosition1 = ToJolt(recipe.first.position);
  settings.mPosition2 = ToJolt(recipe.second.position);
  aim(settings.mTwistAxis1, settings.mPlaneAxis1, settings.mTwistAxis2, settings.mPlaneAxis2);
  settings.mNormalHalfConeAngle = settings.mPlaneHalfConeAngle = recipe.swing;
  settings.mTwistMinAngle = recipe.min;
  settings.mTwistMaxAngle = recipe.max;
  settings.mTwistMotorSettings = motor;
  return settings.Create(first, second);
}

/// The speed is left out of the recipe, so that it can change at every step at no cost.
void SetMotor(JPH::Constraint& constraint, const Joint& joint) {
  const JPH::EMotorState state = joint.hasMotor ? JPH::EMotorState::Velocity : JPH::EMotorState::Off;
  if (joint.type == Type::Hinge) {
    static_cast<JPH::HingeConstraint&>(constraint).SetMotorState(state);
    static_cast<JPH::HingeConstraint&>(constraint)
        .SetTargetAngularVelocity(kRadiansPerDegree * joint.motorSpeed);
  } else if (joint.type == Type::Slider) {
    static_cast<JPH::SliderConstraint&>(constraint).SetMotorState(state);
    static_cast<JPH::SliderConstraint&>(constraint).SetTargetVelocity(joint.motorSpeed);
  } else if (joint.type == Type::ConeTwist) {
    static_cast<JPH::SwingTwistConstraint&>(constraint).SetTwistMotorState(state);
    static_cast<JPH::SwingTwistConstraint&>(constraint)
        .SetTargetAngularVelocityCS({kRadiansPerDegree * joint.motorSpeed, 0.0f, 0.0f});
  }
}

void ReadJoint(const Stage& stage, Links& joints, EntityID entity, Joint& joint) {
  const World& world = stage.world;
  const auto [carrier, space] = FindCarrier(world, entity);
  if (&GetSpace(space) != &stage.space) return;
  if (carrier.IsNull()) Fail({"it has a joint but no body"});
  if (joint.other && !world.IsAlive(joint.other))
    Fail({"its joint leads to entity ", joint.other.ToString(), ", which is dead"});
  const auto [otherCarrier, otherSpace] = FindCarrier(world, joint.other);
  if (joint.other && (otherCarrier.IsNull() || otherSpace != space))
    Fail({"its joint leads to ", NameForError(world, joint.other), ", which has no ",
          stage.space.IsPlanar() ? "2D" : "3D", " body"});
  if (otherCarrier == carrier) Fail({"its joint has the same body at both ends"});
  Check(joint);

  // A body that is missing here is parked, or has an error of its own.
  BodyRecord* own = stage.bodies.Find(carrier);
  BodyRecord* other = stage.bodies.Find(otherCarrier);
  if (own == nullptr || (other == nullptr && joint.other)) return;
  if (own->Is(BodyTrait::Cloth) || (other != nullptr && other->Is(BodyTrait::Cloth)))
    Fail({"a joint cannot hold cloth; use pinnedVertices"});
  const std::optional<JointRest>& rest = joint.rest;
  if (!rest || rest->other != joint.other || rest->anchor != joint.anchor || rest->axis != joint.axis ||
      rest->otherAnchor != joint.otherAnchor)
    joint.rest = MeasureRest(stage, entity, joint, *own, other);

  const JointRecipe recipe = Describe(stage, joint, *own, other);
  const auto build = [&] {
    return Build(recipe, other != nullptr ? *other->body : JPH::Body::sFixedToWorld, *own->body);
  };
  JPH::Constraint& constraint = joints.Keep(stage, entity, BytesOf(recipe), *own, other, build);
  constraint.SetNumPositionStepsOverride(static_cast<JPH::uint>(joint.iterations));
  // At 2, this is Jolt's own 10.
  constraint.SetNumVelocityStepsOverride(static_cast<JPH::uint>(6 + 2 * joint.iterations));
  SetMotor(constraint, joint);
  if (other != nullptr && !joint.collidesWithOther) stage.bodies.AddJoined(*own, *other);
  // Jolt leaves a joint alone while both its bodies are static or asleep.
  const bool hasJumped =
      own->placedAt == stage.reading || (other != nullptr && other->placedAt == stage.reading);
  if (!hasJumped && (!joint.hasMotor || joint.motorSpeed == 0.0f)) return;
  stage.bodies.Wake(*own);
  if (other != nullptr) stage.bodies.Wake(*other);
}

void ReadIgnored(const Stage& stage) {
  const auto findBody = [&stage](EntityID entity) {
    return stage.world.IsAlive(entity) ? stage.bodies.Find(stage.space.FindOwner(stage.world, entity))
                                       : nullptr;
  };
  stage.world.GetEntitiesWith<const CollisionIgnoreComponent>().each(
      [&](EntityID entity, const CollisionIgnoreComponent& ignored) {
        BodyRecord* own = findBody(entity);
        for (const EntityID other : ignored.entities) {
          if (BodyRecord* record = findBody(other); own != nullptr && record != nullptr)
            stage.bodies.AddJoined(*own, *record);
        }
      });
}

/// What it took in the last step to keep the two anchors where they belong.
float GetImpulse(const JPH::Constraint& constraint, Type type) {
  switch (type) {
    case Type::Fixed:
      return static_cast<const JPH::FixedConstraint&>(constraint).GetTotalLambdaPosition().Length();
    case Type::Hinge:
      return static_cast<const JPH::HingeConstraint&>(constraint).GetTotalLambdaPosition().Length();
    case Type::BallSocket:
      return static_cast<const JPH::PointConstraint&>(constraint).GetTotalLambdaPosition().Length();
    case Type::Distance:
      return std::abs(static_cast<const JPH::DistanceConstraint&>(constraint).GetTotalLambdaPosition());
    case Type::ConeTwist:
      return static_cast<const JPH::SwingTwistConstraint&>(constraint).GetTotalLambdaPosition().Length();
    case Type::Slider:
      break;
  }
  const auto& slider = static_cast<const JPH::SliderConstraint&>(constraint);
  const JPH::Vector<2> sideways = slider.GetTotalLambdaPosition();
  return JPH::Vec3(sideways[0], sideways[1], slider.GetTotalLambdaPositionLimits()).Length();
}

}  // namespace

void ReadJoints(const Stage& stage, Links& joints) {
  stage.bodies.ClearJoined();
  stage.world.GetEntitiesWith<Joint>().each([&](EntityID entity, Joint& joint) {
    if (joint.isBroken || !IsActive(stage.world, entity)) return;
    stage.errors.Try(stage.world, entity, [&] { ReadJoint(stage, joints, entity, joint); });
  });
  joints.Sweep(stage);
  ReadIgnored(stage);
  stage.bodies.SortJoined();
}

void BreakJoints(const Stage& stage, Links& joints) {
  bool hasBroken = false;
  stage.world.GetEntitiesWith<Joint>().each([&](EntityID entity, Joint& joint) {
    const JPH::Constraint* constraint = joint.breakForce > 0.0f ? joints.Find(entity) : nullptr;
    if (constraint == nullptr || GetImpulse(*constraint, joint.type) <= joint.breakForce * stage.seconds)
      return;
    joint.isBroken = hasBroken = true;
    stage.world.Send(JointBroken{entity});
  });
  if (hasBroken) ReadJoints(stage, joints);
}

}  // namespace tumbler::detail
