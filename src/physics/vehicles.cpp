#include "links.hpp"

#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Vehicle/MotorcycleController.h>
#include <Jolt/Physics/Vehicle/TrackedVehicleController.h>

#include <tumbler/physics/vehicle.hpp>
#include <tumbler/scene/math.hpp>

#include "checks.hpp"
#include "queries.hpp"

namespace tumbler::detail {
namespace {

using Vehicle = VehicleComponent;
using VehicleType = Vehicle::Type;

constexpr float kSqueezedLength = 0.1f;
constexpr float kLowestGear = 2.66f;
constexpr float kHighestGear = 0.74f;
/// A motorcycle's fork leans back by this, as a tangent.
constexpr float kForkRake = 0.577f;

struct VehicleRecipe {
  VehicleType type;
  int wheelCount;
  int gearCount;
  float mass, rollInertia;
  float engineTorque, steerAngle, brakeForce;
  float stiffness, damping, travel;
  float wheelRadius, wheelWidth, wheelbase, trackWidth, wheelHeight;
};

static_assert(sizeof(VehicleRecipe) == 64);

VehicleRecipe Describe(const Vehicle& vehicle, const BodyRecord& record) {
  if (!record.body->IsDynamic() || !record.body->IsRigidBody())
    Fail({"a vehicle's body must be a dynamic rigid body"});
  RequireRange(static_cast<int>(vehicle.type), 0, static_cast<int>(VehicleType::Motorcycle),
               "the vehicle's type");
  const int wheels = vehicle.type == VehicleType::Motorcycle ? 2 : vehicle.wheelCount;
  if (vehicle.type != VehicleType::Motorcycle) RequireRange(wheels, 4, 32, "wheelCount");
  if (wheels % 2 != 0) Fail({"wheelCount must be even"});
  RequireRange(vehicle.gearCount, 1, 32, "gearCount");
  RequireRange(vehicle.maxEngineTorque, 0.0f, kLargest, "maxEngineTorque");
  RequireRange(vehicle.maxSteerAngle, 0.0f, 89.0f, "maxSteerAngle");
  RequireRange(vehicle.maxBrakeForce, 0.0f, kLargest, "maxBrakeForce");
  RequireRange(vehicle.suspensionStiffness, 1e-3f, kLargest, "suspensionStiffness");
  RequireRange(vehicle.suspensionDamping, 0.0f, 100.0f, "suspensionDamping");
  RequireRange(vehicle.suspensionTravel, 1e-3f, 100.0f, "suspensionTravel");
  RequireRange(vehicle.wheelRadius, 1e-3f, 100.0f, "wheelRadius");
  RequireRange(vehicle.wheelWidth, 1e-3f, 100.0f, "wheelWidth");
  RequireRange(vehicle.wheelbase, 1e-3f, 1000.0f, "wheelbase");
  RequireRange(vehicle.trackWidth, 1e-3f, 1000.0f, "trackWidth");
  RequireRange(vehicle.wheelHeight, -1000.0f, 1000.0f, "wheelHeight");
  RequireFinite(vehicle.throttle, "throttle");
  RequireFinite(vehicle.brake, "brake");
  RequireFinite(vehicle.steering, "steering");
  return {vehicle.type,
          wheels,
          vehicle.gearCount,
          vehicle.mass,
          record.blueprint->mass.mInertia(2, 2),
          vehicle.maxEngineTorque,
          vehicle.maxSteerAngle,
          vehicle.maxBrakeForce,
          vehicle.suspensionStiffness,
          vehicle.suspensionDamping,
          vehicle.suspensionTravel,
          vehicle.wheelRadius,
          vehicle.wheelWidth,
          vehicle.wheelbase,
          vehicle.trackWidth,
          vehicle.wheelHeight};
}

/// Jolt's own testers take whichever of two equal hits comes first, and that differs after a restore.
class WheelTester final : public JPH::VehicleCollisionTester {
 public:
  explicit WheelTester(const BodyTable& bodies) : m_bodies(bodies) {}

  bool Collide(JPH::PhysicsSystem& system, const JPH::VehicleConstraint& vehicle, JPH::uint wheel,
               JPH::RVec3Arg origin, JPH::Vec3Arg direction, const JPH::BodyID& own, JPH::Body*& ground,
               JPH::SubShapeID& part, JPH::RVec3& point, JPH::Vec3& normal, float& length) const override {
    const JPH::WheelSettings& settings = *vehicle.GetWheel(wheel)->GetSettings();
    const float halfWidth = 0.5f * settings.mWidth;
    JPH::CylinderShape tyre(halfWidth, settings.mRadius, 0.1f * std::min(halfWidth, settings.mRadius));
    tyre.SetEmbedded();
    JPH::RMat44 start = vehicle.GetWheelWorldTransform(wheel, JPH::Vec3::sAxisY(), JPH::Vec3::sAxisX());
    start.SetTranslation(origin);

    std::optional<RawHit> nearest;
    ForEachSweptHit(system, tyre, start, direction * settings.mSuspensionMaxLength, SolidFilter(),
                    [&](const RawHit& hit) {
                      // The side of a tyre that brushes a wall is not standing on it.
                      constexpr float kLeastUpright = 0.17f;
                      if (hit.body != own && m_bodies.CanCollide(own.GetIndex(), hit.body.GetIndex()) &&
                          -hit.normal.Dot(direction) > kLeastUpright && (!nearest || hit < *nearest))
                        nearest = hit;
                    });
    if (!nearest) return false;
    ground = m_bodies.Get(nearest->body).body;
    part = nearest->part;
    point = nearest->point;
    normal = nearest->normal;
    length = nearest->fraction * settings.mSuspensionMaxLength;
    return true;
  }

  /// Never called: every wheel is tested at every step.
  void PredictContactProperties(JPH::PhysicsSystem& /*system*/, const JPH::VehicleConstraint& /*vehicle*/,
                                JPH::uint /*wheel*/, JPH::RVec3Arg /*origin*/, JPH::Vec3Arg /*direction*/,
                                const JPH::BodyID& /*own*/, JPH::Body*& /*ground*/, JPH::SubShapeID& /*part*/,
                                JPH::RVec3& /*point*/, JPH::Vec3& /*normal*/,
                                float& /*length*/) const override {}

 private:
  const BodyTable& m_bodies;
};

/// Jolt saves a wheel's last contact, but leaves it uninitialised until there has been one.
struct WheelContact : JPH::Wheel {
  static void Zero(JPH::Wheel& wheel) {
    for (const auto member :
         {&WheelContact::mContactPosition, &WheelContact::mContactPointVelocity,
          &WheelContact::mContactNormal, &WheelContact::mContactLongitudinal, &WheelContact::mContactLateral})
      wheel.*member = JPH::Vec3::sZero();
    wheel.*& WheelContact::mAxlePlaneConstant = 0.0f;
  }
};

JPH::Ref<JPH::WheelSettings> MakeWheel(const VehicleRecipe& recipe, int index) {
  const bool isBike = recipe.type == VehicleType::Motorcycle;
  const int axle = isBike ? index : index / 2;
  const int axles = isBike ? 2 : recipe.wheelCount / 2;
  const auto count = static_cast<float>(recipe.wheelCount);
  JPH::Ref<JPH::WheelSettings> wheel;
  if (recipe.type == VehicleType::Tracked) {
    wheel = new JPH::WheelSettingsTV();
  } else {
    auto* tyre = new JPH::WheelSettingsWV();
    wheel = tyre;
    tyre->mMaxSteerAngle = axle == 0 ? kRadiansPerDegree * recipe.steerAngle : 0.0f;
    tyre->mMaxBrakeTorque = recipe.brakeForce / count * recipe.wheelRadius;
  }
  if (isBike && axle == 0) {
    wheel->mSteeringAxis = JPH::Vec3(0.0f, 1.0f, kForkRake).Normalized();
    wheel->mSuspensionDirection = -wheel->mSteeringAxis;
  }
  const float side = isBike ? 0.0f : index % 2 == 0 ? -0.5f : 0.5f;
  const float along = static_cast<float>(axle) / static_cast<float>(axles - 1) - 0.5f;
  wheel->mPosition = JPH::Vec3(side * recipe.trackWidth, recipe.wheelHeight, along * recipe.wheelbase) -
                     kSqueezedLength * wheel->mSuspensionDirection;
  wheel->mWheelForward = -JPH::Vec3::sAxisZ();
  wheel->mSuspensionMinLength = kSqueezedLength;
  wheel->mSuspensionMaxLength = kSqueezedLength + recipe.travel;
  wheel->mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping, recipe.stiffness,
                              2.0f * recipe.damping * std::sqrt(recipe.stiffness * recipe.mass / count)};
  wheel->mRadius = recipe.wheelRadius;
  wheel->mWidth = recipe.wheelWidth;
  return wheel;
}

template <class Settings>
JPH::Ref<Settings> MakeDrive(const VehicleRecipe& recipe) {
  JPH::Ref<Settings> settings = new Settings();
  settings->mEngine.mMaxTorque = recipe.engineTorque;
  JPH::Array<float>& ratios = settings->mTransmission.mGearRatios;
  ratios.assign({kLowestGear});
  for (int gear = 1; gear < recipe.gearCount; ++gear)
    ratios.push_back(kLowestGear *
                     Pow(kHighestGear / kLowestGear,
                         static_cast<float>(gear) / static_cast<float>(std::max(recipe.gearCount - 1, 4))));
  return settings;
}

void AddWheeledDrive(const VehicleRecipe& recipe, JPH::VehicleConstraintSettings& vehicle) {
  const auto drive = MakeDrive<JPH::WheeledVehicleControllerSettings>(recipe);
  for (int left = 0; left < recipe.wheelCount; left += 2) {
    JPH::VehicleDifferentialSettings& axle = drive->mDifferentials.emplace_back();
    axle.mLeftWheel = left;
    axle.mRightWheel = left + 1;
    axle.mEngineTorqueRatio = 2.0f / static_cast<float>(recipe.wheelCount);
  }
  vehicle.mController = drive.GetPtr();
}

void AddTrackedDrive(const VehicleRecipe& recipe, JPH::VehicleConstraintSettings& vehicle) {
  const auto drive = MakeDrive<JPH::TrackedVehicleControllerSettings>(recipe);
  for (int index = 0; index < recipe.wheelCount; ++index) {
    JPH::VehicleTrackSettings& track = drive->mTracks[index % 2];
    track.mWheels.push_back(static_cast<JPH::uint>(index));
    track.mDrivenWheel = track.mWheels.back();
    track.mMaxBrakeTorque = 0.5f * recipe.brakeForce * recipe.wheelRadius;
  }
  vehicle.mController = drive.GetPtr();
}

void AddMotorcycleDrive(const VehicleRecipe& recipe, JPH::VehicleConstraintSettings& vehicle) {
  const auto drive = MakeDrive<JPH::MotorcycleControllerSettings>(recipe);
  drive->mDifferentials.emplace_back().mRightWheel = 1;
  // The spring must beat gravity's pull on a leaning bike, and the damper must not overshoot within a step.
  // The integral term stays at 0, since Jolt does not save it.
  drive->mLeanSpringConstant = 21.0f * recipe.mass;
  drive->mLeanSpringDamping = std::min(4.2f * recipe.mass, 40.0f * recipe.rollInertia);
  vehicle.mMaxPitchRollAngle = 60.0f * kRadiansPerDegree;
  vehicle.mController = drive.GetPtr();
}

JPH::Ref<JPH::Constraint> Build(const VehicleRecipe& recipe, JPH::Body& body, const BodyTable& bodies) {
  JPH::VehicleConstraintSettings settings;
  settings.mForward = -JPH::Vec3::sAxisZ();
  for (int index = 0; index < recipe.wheelCount; ++index)
    settings.mWheels.push_back(MakeWheel(recipe, index));
  (recipe.type == VehicleType::Wheeled   ? AddWheeledDrive
   : recipe.type == VehicleType::Tracked ? AddTrackedDrive
                                         : AddMotorcycleDrive)(recipe, settings);
  auto* vehicle = new JPH::VehicleConstraint(body, settings);
  for (JPH::Wheel* wheel : vehicle->GetWheels()) WheelContact::Zero(*wheel);
  vehicle->SetVehicleCollisionTester(new WheelTester(bodies));
  return vehicle;
}

/// True if the vehicle must be awake to answer.
bool Drive(JPH::VehicleConstraint& constraint, const Vehicle& vehicle) {
  const float throttle = std::clamp(vehicle.throttle, -1.0f, 1.0f);
  const float steering = std::clamp(vehicle.steering, -1.0f, 1.0f);
  const float brake = std::clamp(vehicle.brake, 0.0f, 1.0f);
  if (vehicle.type != VehicleType::Tracked) {
    auto& driver = *static_cast<JPH::WheeledVehicleController*>(constraint.GetController());
    const bool hasChanged = driver.GetRightInput() != steering || driver.GetBrakeInput() != brake;
    driver.SetDriverInput(throttle, steering, brake, 0.0f);
    return hasChanged || throttle != 0.0f;
  }

  auto& driver = *static_cast<JPH::TrackedVehicleController*>(constraint.GetController());
  const bool hasChanged = driver.GetBrakeInput() != brake;
  const bool pivots = throttle == 0.0f && steering != 0.0f && std::abs(vehicle.speed) < 1.0f;
  const float inner = pivots ? -1.0f : 1.0f - 0.8f * std::abs(steering);
  driver.SetDriverInput(pivots ? std::abs(steering) : throttle, steering < 0.0f ? inner : 1.0f,
                        steering > 0.0f ? inner : 1.0f, brake);
  return hasChanged || driver.GetForwardInput() != 0.0f;
}

/// The wheels hang below the bounds by which other sleepers are woken.
bool HasLostGround(const Stage& stage, const JPH::VehicleConstraint& constraint) {
  return std::ranges::any_of(constraint.GetWheels(), [&](const JPH::Wheel* wheel) {
    const JPH::BodyID ground = wheel->GetContactBodyID();
    return wheel->HasContact() &&
           (!stage.engine.GetBodies().IsAdded(ground) || stage.bodies.Get(ground).placedAt == stage.reading);
  });
}

template <class Controller>
void WriteGauges(const JPH::VehicleConstraint& constraint, Vehicle& vehicle) {
  const auto& driver = *static_cast<const Controller*>(constraint.GetController());
  vehicle.engineRpm = driver.GetEngine().GetCurrentRPM();
  vehicle.gear = driver.GetTransmission().GetCurrentGear();
}

}  // namespace

void ReadVehicles(const Stage& stage, Links& vehicles) {
  stage.world.GetEntitiesWith<const Vehicle>().each([&](EntityID entity, const Vehicle& vehicle) {
    BodyRecord* record = stage.bodies.Find(entity);
    if (record == nullptr) return;
    stage.errors.Try(stage.world, entity, [&] {
      const VehicleRecipe recipe = Describe(vehicle, *record);
      JPH::Constraint& constraint = vehicles.Keep(stage, entity, BytesOf(recipe), *record, nullptr,
                                                  [&] { return Build(recipe, *record->body, stage.bodies); });
      auto& wheels = static_cast<JPH::VehicleConstraint&>(constraint);
      if (Drive(wheels, vehicle) || HasLostGround(stage, wheels)) stage.bodies.Wake(*record);
    });
  });
  vehicles.Sweep(stage);
}

void WriteVehicles(const Stage& stage, const Links& vehicles) {
  stage.world.GetEntitiesWith<Vehicle>().each([&](EntityID entity, Vehicle& vehicle) {
    const auto* constraint = static_cast<const JPH::VehicleConstraint*>(vehicles.Find(entity));
    if (constraint == nullptr) return;
    // Jolt touches a vehicle's sleep timer even while it sleeps.
    stage.bodies.Find(entity)->isFrozenStale = true;
    const JPH::Body& body = *constraint->GetVehicleBody();
    vehicle.speed = -body.GetLinearVelocity().Dot(body.GetRotation().RotateAxisZ());
    (vehicle.type == VehicleType::Tracked ? WriteGauges<JPH::TrackedVehicleController>
                                          : WriteGauges<JPH::WheeledVehicleController>)(*constraint, vehicle);

    for (JPH::uint index = 0; index < std::min(vehicle.wheelEntities.size(), constraint->GetWheels().size());
         ++index) {
      auto* pose = stage.world.TryGetComponent<Transform>(vehicle.wheelEntities[index]);
      if (pose == nullptr) continue;
      const JPH::RMat44 wheel =
          constraint->GetWheelWorldTransform(index, JPH::Vec3::sAxisX(), JPH::Vec3::sAxisY());
      pose->position = ToGlm(wheel.GetTranslation());
      pose->SetQuaternion(ToGlm(wheel.GetQuaternion()));
    }
  });
}

}  // namespace tumbler::detail
