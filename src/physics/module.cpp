#include <tumbler/physics.hpp>

#include <cmath>

#include <tumbler/assets/asset_library.hpp>

namespace tumbler {
namespace {

using Names = std::shared_ptr<INameTable>;

/// The fields that the 3D and the 2D kind share.
template <class Body>
TypeBuilder<Body> DescribeRigidBody(Schema& schema, const char* name) {
  return schema.AddComponent<Body>(name)
      .Field("type", &Body::type)
      .Field("mass", &Body::mass)
      .Above(0)
      .Field("friction", &Body::friction)
      .AtLeast(0)
      .Field("restitution", &Body::restitution)
      .Range(0, 1)
      .Field("linearDamping", &Body::linearDamping)
      .AtLeast(0)
      .Field("angularDamping", &Body::angularDamping)
      .AtLeast(0)
      .Field("linearVelocity", &Body::linearVelocity)
      .Field("angularVelocity", &Body::angularVelocity)
      .Describe("Degrees a second.")
      .Field("gravityScale", &Body::gravityScale)
      .Field("fixedRotation", &Body::fixedRotation)
      .Field("canSleep", &Body::canSleep)
      .Field("force", &Body::force)
      .Describe("Applied at the next step and then zeroed, like torque and the impulses.")
      .Field("torque", &Body::torque)
      .Field("impulse", &Body::impulse)
      .Field("angularImpulse", &Body::angularImpulse);
}

template <class Collider>
TypeBuilder<Collider> DescribeCollider(Schema& schema, const char* name) {
  return schema.AddComponent<Collider>(name)
      .Field("shapeType", &Collider::shapeType)
      .Field("dimensions", &Collider::dimensions)
      .Above(0)
      .Describe("The full size, times the entity's scale. What is round takes x as its diameter.")
      .Field("offset", &Collider::offset)
      .Field("isTrigger", &Collider::isTrigger)
      .Field("reportsContacts", &Collider::reportsContacts)
      .Field("layer", &Collider::layer)
      .Range(0, 31)
      .Field("layerMask", &Collider::layerMask)
      .Describe("A bit for each layer that it meets.");
}

void DescribeBodies(Schema& schema, const Names& meshes) {
  using Shape = ColliderComponent::ShapeType;
  using Shape2D = Collider2D::ShapeType;
  schema.AddEnum<BodyType>("BodyType")
      .Value("Static", BodyType::Static)
      .Value("Kinematic", BodyType::Kinematic)
      .Value("Dynamic", BodyType::Dynamic);
  schema.AddEnum<Shape>("ColliderShape")
      .Value("Box", Shape::Box)
      .Value("Sphere", Shape::Sphere)
      .Value("Capsule", Shape::Capsule)
      .Value("Mesh", Shape::Mesh)
      .Value("ConvexHull", Shape::ConvexHull);
  schema.AddEnum<Shape2D>("ColliderShape2D")
      .Value("Box", Shape2D::Box)
      .Value("Circle", Shape2D::Circle)
      .Value("Capsule", Shape2D::Capsule)
      .Value("Polygon", Shape2D::Polygon)
      .Value("Edge", Shape2D::Edge);
  DescribeRigidBody<RigidBodyComponent>(schema, "RigidBodyComponent")
      .Field("continuousCollision", &RigidBodyComponent::continuousCollision);
  DescribeRigidBody<RigidBody2D>(schema, "RigidBody2D").Field("isBullet", &RigidBody2D::isBullet);
  DescribeCollider<ColliderComponent>(schema, "ColliderComponent")
      .AssetIndex("mesh", &ColliderComponent::meshIndex, "mesh", meshes)
      .Describe("If empty, the mesh or model that the entity is drawn with.");
  DescribeCollider<Collider2D>(schema, "Collider2D").Field("points", &Collider2D::points);
  schema.AddComponent<CollisionIgnoreComponent>("CollisionIgnoreComponent")
      .Field("entities", &CollisionIgnoreComponent::entities);
  schema.AddComponent<CollisionMaskComponent>("CollisionMaskComponent")
      .Field("fromMask", &CollisionMaskComponent::fromMask)
      .Field("intoMask", &CollisionMaskComponent::intoMask);
}

void DescribeForces(Schema& schema) {
  using Region = ForceRegionComponent;
  using Water = BuoyancyVolumeComponent;
  schema.AddResource<PhysicsSettings>("PhysicsSettings").Field("gravity", &PhysicsSettings::gravity);
  schema.AddComponent<ConstantForceComponent>("ConstantForceComponent")
      .Field("force", &ConstantForceComponent::force)
      .Field("torque", &ConstantForceComponent::torque)
      .Field("isForceLocal", &ConstantForceComponent::isForceLocal)
      .Field("isTorqueLocal", &ConstantForceComponent::isTorqueLocal);
  schema.AddEnum<Region::Type>("ForceRegionType")
      .Value("Directional", Region::Type::Directional)
      .Value("Point", Region::Type::Point)
      .Value("Buoyancy", Region::Type::Buoyancy);
  schema.AddComponent<Region>("ForceRegionComponent")
      .Field("type", &Region::type)
      .Field("extents", &Region::extents)
      .AtLeast(0)
      .Field("direction", &Region::direction)
      .Field("magnitude", &Region::magnitude)
      .Describe("Newtons.")
      .Field("damping", &Region::damping)
      .AtLeast(0);
  schema.AddComponent<Water>("BuoyancyVolumeComponent")
      .Field("extents", &Water::extents)
      .AtLeast(0)
      .Field("waterDensity", &Water::waterDensity)
      .AtLeast(0)
      .Field("linearDrag", &Water::linearDrag)
      .AtLeast(0)
      .Field("angularDrag", &Water::angularDrag)
      .AtLeast(0)
      .Field("flow", &Water::flow);
}

void DescribeJoints(Schema& schema) {
  using Joint = PhysicsJointComponent;
  schema.AddEnum<Joint::Type>("JointType")
      .Value("Fixed", Joint::Type::Fixed)
      .Value("Hinge", Joint::Type::Hinge)
      .Value("Slider", Joint::Type::Slider)
      .Value("BallSocket", Joint::Type::BallSocket)
      .Value("Distance", Joint::Type::Distance)
      .Value("ConeTwist", Joint::Type::ConeTwist);
  schema.AddStruct<JointRest>("JointRest")
      .Field("other", &JointRest::other)
      .Field("anchor", &JointRest::anchor)
      .Field("axis", &JointRest::axis)
      .Field("otherAnchor", &JointRest::otherAnchor)
      .Field("ownPosition", &JointRest::ownPosition)
      .Field("ownRotation", &JointRest::ownRotation)
      .Field("otherPosition", &JointRest::otherPosition)
      .Field("otherRotation", &JointRest::otherRotation)
      .Field("farPosition", &JointRest::farPosition)
      .Field("length", &JointRest::length);
  schema.AddComponent<Joint>("PhysicsJointComponent")
      .Field("type", &Joint::type)
      .Field("other", &Joint::other)
      .Describe("Null for the world.")
      .Field("anchor", &Joint::anchor)
      .Describe("In the entity's own coordinates, like axis.")
      .Field("axis", &Joint::axis)
      .Field("otherAnchor", &Joint::otherAnchor)
      .Describe("The far end of a Distance joint.")
      .Field("hasLimits", &Joint::hasLimits)
      .Field("minLimit", &Joint::minLimit)
      .Field("maxLimit", &Joint::maxLimit)
      .Field("swingLimit", &Joint::swingLimit)
      .Range(0, 180)
      .Field("hasMotor", &Joint::hasMotor)
      .Field("motorSpeed", &Joint::motorSpeed)
      .Field("maxMotorForce", &Joint::maxMotorForce)
      .AtLeast(0)
      .Field("breakForce", &Joint::breakForce)
      .AtLeast(0)
      .Describe("0 for never.")
      .Field("collidesWithOther", &Joint::collidesWithOther)
      .Field("iterations", &Joint::iterations)
      .Range(1, 50)
      .Field("isBroken", &Joint::isBroken)
      .Field("rest", &Joint::rest)
      .Describe("Set by physics.");
}

void DescribeCharacters(Schema& schema) {
  using Character = CharacterControllerComponent;
  using Arm = SpringArmComponent;
  schema.AddEnum<Character::GroundState>("GroundState")
      .Value("OnGround", Character::GroundState::OnGround)
      .Value("OnSteepGround", Character::GroundState::OnSteepGround)
      .Value("InAir", Character::GroundState::InAir);
  schema.AddComponent<Character>("CharacterControllerComponent")
      .Describe("A capsule that walks, with its feet at the entity's position.")
      .Field("height", &Character::height)
      .Above(0)
      .Field("radius", &Character::radius)
      .Above(0)
      .Field("stepHeight", &Character::stepHeight)
      .AtLeast(0)
      .Field("slopeLimit", &Character::slopeLimit)
      .Range(1, 90)
      .Field("moveSpeed", &Character::moveSpeed)
      .AtLeast(0)
      .Field("jumpForce", &Character::jumpForce)
      .AtLeast(0)
      .Describe("The speed of take-off.")
      .Field("mass", &Character::mass)
      .Above(0)
      .Field("pushForce", &Character::pushForce)
      .AtLeast(0)
      .Field("layer", &Character::layer)
      .Range(0, 31)
      .Field("layerMask", &Character::layerMask)
      .Field("moveInput", &Character::moveInput)
      .Describe("Along the world's X and Z, as a share of moveSpeed.")
      .Field("jump", &Character::jump)
      .Field("stride", &Character::stride)
      .Field("velocity", &Character::velocity)
      .Field("groundState", &Character::groundState)
      .Field("groundEntity", &Character::groundEntity);
  schema.AddComponent<Arm>("SpringArmComponent")
      .Field("target", &Arm::target)
      .Describe("If null, the entity's parent.")
      .Field("pivotOffset", &Arm::pivotOffset)
      .Field("targetLength", &Arm::targetLength)
      .AtLeast(0)
      .Field("minLength", &Arm::minLength)
      .AtLeast(0)
      .Field("probeRadius", &Arm::probeRadius)
      .Above(0)
      .Field("smoothSpeed", &Arm::smoothSpeed)
      .AtLeast(0)
      .Field("layerMask", &Arm::layerMask)
      .Field("currentLength", &Arm::currentLength)
      .Describe("Set by physics.");
}

void DescribeVehicles(Schema& schema) {
  using Vehicle = VehicleComponent;
  schema.AddEnum<Vehicle::Type>("VehicleType")
      .Value("Wheeled", Vehicle::Type::Wheeled)
      .Value("Tracked", Vehicle::Type::Tracked)
      .Value("Motorcycle", Vehicle::Type::Motorcycle);
  schema.AddComponent<Vehicle>("VehicleComponent")
      .Field("type", &Vehicle::type)
      .Field("wheelCount", &Vehicle::wheelCount)
      .Range(2, 32)
      .Field("mass", &Vehicle::mass)
      .Above(0)
      .Field("centerOfMassOffset", &Vehicle::centerOfMassOffset)
      .Field("maxEngineTorque", &Vehicle::maxEngineTorque)
      .AtLeast(0)
      .Field("maxSteerAngle", &Vehicle::maxSteerAngle)
      .Range(0, 89)
      .Field("maxBrakeForce", &Vehicle::maxBrakeForce)
      .AtLeast(0)
      .Field("suspensionStiffness", &Vehicle::suspensionStiffness)
      .Above(0)
      .Field("suspensionDamping", &Vehicle::suspensionDamping)
      .AtLeast(0)
      .Field("suspensionTravel", &Vehicle::suspensionTravel)
      .Above(0)
      .Field("gearCount", &Vehicle::gearCount)
      .Range(1, 32)
      .Field("wheelRadius", &Vehicle::wheelRadius)
      .Above(0)
      .Field("wheelWidth", &Vehicle::wheelWidth)
      .Above(0)
      .Field("wheelbase", &Vehicle::wheelbase)
      .Above(0)
      .Field("trackWidth", &Vehicle::trackWidth)
      .Above(0)
      .Field("wheelHeight", &Vehicle::wheelHeight)
      .Field("wheelEntities", &Vehicle::wheelEntities)
      .Field("throttle", &Vehicle::throttle)
      .Describe("From -1 to 1.")
      .Field("brake", &Vehicle::brake)
      .Describe("From 0 to 1.")
      .Field("steering", &Vehicle::steering)
      .Describe("From -1, left, to 1.")
      .Field("speed", &Vehicle::speed)
      .Field("engineRpm", &Vehicle::engineRpm)
      .Field("gear", &Vehicle::gear);
}

void DescribeCloth(Schema& schema, const Names& meshes) {
  using Cloth = SoftBodyComponent;
  schema.AddComponent<Cloth>("SoftBodyComponent")
      .Field("mass", &Cloth::mass)
      .Above(0)
      .Field("stiffness", &Cloth::stiffness)
      .Range(0, 1)
      .Field("damping", &Cloth::damping)
      .Range(0, 1)
      .Field("windInfluence", &Cloth::windInfluence)
      .AtLeast(0)
      .Field("iterations", &Cloth::iterations)
      .Range(1, 100)
      .Field("pinnedVertices", &Cloth::pinnedVertices)
      .Field("friction", &Cloth::friction)
      .AtLeast(0)
      .Field("thickness", &Cloth::thickness)
      .Range(0.002, 1)
      .AssetIndex("mesh", &Cloth::meshIndex, "mesh", meshes)
      .Field("vertices", &Cloth::vertices)
      .Describe("Set by physics.");
}

void DescribeEvents(Schema& schema) {
  schema.AddEnum<TouchPhase>("TouchPhase")
      .Value("Enter", TouchPhase::Enter)
      .Value("Stay", TouchPhase::Stay)
      .Value("Exit", TouchPhase::Exit);
  schema.AddEvent<ContactEvent>("ContactEvent")
      .Field("type", &ContactEvent::type)
      .Field("a", &ContactEvent::a)
      .Field("b", &ContactEvent::b)
      .Field("colliderA", &ContactEvent::colliderA)
      .Field("colliderB", &ContactEvent::colliderB)
      .Field("point", &ContactEvent::point)
      .Field("normal", &ContactEvent::normal)
      .Field("speed", &ContactEvent::speed);
  schema.AddEvent<OverlapEvent>("OverlapEvent")
      .Field("type", &OverlapEvent::type)
      .Field("trigger", &OverlapEvent::trigger)
      .Field("entity", &OverlapEvent::entity);
  schema.AddEvent<JointBroken>("JointBroken").Field("joint", &JointBroken::joint);
}

}  // namespace

void DescribePhysicsModule(Schema& schema, const World& world) {
  const Names meshes = world.GetResource<AssetLibrary>().GetMeshNames();
  DescribeBodies(schema, meshes);
  DescribeForces(schema);
  DescribeJoints(schema);
  DescribeCharacters(schema);
  DescribeVehicles(schema);
  DescribeCloth(schema, meshes);
  DescribeEvents(schema);
  schema.MarkTransient<Physics>();
}

void RegisterPhysicsModule(Schema& schema, World& world, SystemManager& systems, FreezeSystem& freeze,
                           PhysicsSystem& physics, float tickSeconds) {
  DescribePhysicsModule(schema, world);
  constexpr float kLongestStep = 1.0f / 29.0f;
  const float step = tickSeconds / std::ceil(tickSeconds / kLongestStep);
  systems.In(Phase::Physics).AddSystem<PhysicsUpdateSystem>(&physics, step)->Prepare(world);
  systems.In(Phase::Physics).AddSystem<Physics2DUpdateSystem>(&physics, step);
  freeze.Register(physics.MakeSubsystem(world));
}

}  // namespace tumbler
