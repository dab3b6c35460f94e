// A JPH::CharacterVirtual is made for each step and thrown away, so a character's whole state is its
// component.

#include "stage.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <tumbler/physics/character.hpp>

#include "checks.hpp"

namespace tumbler::detail {
namespace {

using Character = CharacterControllerComponent;
using JoltGround = JPH::CharacterBase::EGroundState;

constexpr float kTerminalSpeed = 55.0f;
/// Rising off the ground faster than this is leaving it.
constexpr float kTakeOffSpeed = 0.1f;

class NoLayers final : public JPH::BroadPhaseLayerFilter {
 public:
  [[nodiscard]] bool ShouldCollide(JPH::BroadPhaseLayer /*layer*/) const override { return false; }
};

/// Stands in for Jolt's own search, whose choice between near-equal hits depends on the state of the broad
/// phase. Jolt offers this hook for other characters, but takes hits on bodies from it too.
class Obstacles final : public JPH::CharacterVsCharacterCollision {
 public:
  Obstacles(const Stage& stage, const BodyRecord& own) : m_stage(stage), m_own(own) {}

  void CollideCharacter(const JPH::CharacterVirtual* walker, JPH::RMat44Arg pose,
                        const JPH::CollideShapeSettings& settings, JPH::RVec3Arg base,
                        JPH::CollideShapeCollector& collector) const override {
    JPH::AABox box = walker->GetShape()->GetWorldSpaceBounds(pose, JPH::Vec3::sOne());
    box.ExpandBy(JPH::Vec3::sReplicate(settings.mMaxSeparationDistance));
    for (const JPH::BodyID& id : Find(box))
      m_stage.bodies.Get(id).body->GetTransformedShape().CollideShape(walker->GetShape(), JPH::Vec3::sOne(),
                                                                      pose, settings, base, collector);
  }

  void CastCharacter(const JPH::CharacterVirtual* walker, JPH::RMat44Arg pose, JPH::Vec3Arg travel,
                     const JPH::ShapeCastSettings& settings, JPH::RVec3Arg base,
                     JPH::CastShapeCollector& collector) const override {
    const JPH::RShapeCast cast(walker->GetShape(), JPH::Vec3::sOne(), pose, travel);
    JPH::AABox box = cast.mShapeWorldBounds;
    box.Translate(travel);
    box.Encapsulate(cast.mShapeWorldBounds);
    box.ExpandBy(JPH::Vec3::sReplicate(walker->GetCharacterPadding()));
    for (const JPH::BodyID& id : Find(box))
      m_stage.bodies.Get(id).body->GetTransformedShape().CastShape(cast, settings, base, collector);
  }

 private:
  /// In order of id.
  [[nodiscard]] const JPH::Array<JPH::BodyID>& Find(const JPH::AABox& box) const {
    const JPH::BodyID own = m_own.body->GetID();
    m_found.clear();
    m_stage.engine.ForEachBodyIn(box, [&](JPH::Body& body) {
      const JPH::BodyID id = body.GetID();
      if (id == own || body.IsSensor() || !body.IsRigidBody() ||
          !m_stage.bodies.CanCollide(own.GetIndex(), id.GetIndex()))
        return;
      // What it carries must not trip it up.
      if (body.IsDynamic() || !IsAncestor(m_stage.world, m_own.entity, m_stage.bodies.Get(id).entity))
        m_found.push_back(id);
    });
    std::sort(m_found.begin(), m_found.end());
    return m_found;
  }

  const Stage& m_stage;
  const BodyRecord& m_own;
  mutable JPH::Array<JPH::BodyID> m_found;
};

void Check(const Character& character) {
  RequireRange(character.stepHeight, 0.0f, 1000.0f, "stepHeight");
  RequireRange(character.slopeLimit, 1.0f, 90.0f, "slopeLimit");
  RequireRange(character.moveSpeed, 0.0f, 1000.0f, "moveSpeed");
  RequireRange(character.jumpForce, 0.0f, 1000.0f, "jumpForce");
  RequireRange(character.mass, kSmallestMass, kLargest, "mass");
  RequireRange(character.pushForce, 0.0f, kLargest, "pushForce");
  RequireFinite(character.moveInput, "moveInput");
  RequireFinite(character.stride, "stride");
  for (int axis = 0; axis < 3; ++axis) RequireRange(character.velocity[axis], -1e4f, 1e4f, "velocity");
}

JPH::CharacterVirtualSettings MakeSettings(const Character& character, const BodyRecord& record) {
  JPH::CharacterVirtualSettings settings;
  settings.mShape = record.blueprint->shape;
  settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -character.radius);
  settings.mMaxSlopeAngle = kRadiansPerDegree * character.slopeLimit;
  settings.mMass = character.mass;
  settings.mMaxStrength = character.pushForce;
  return settings;
}

/// One character's step.
class Stride {
 public:
  Stride(const Stage& stage, Character& character, const BodyRecord& record,
         const JPH::CharacterVirtualSettings& settings)
      : m_stage(stage),
        m_character(character),
        m_obstacles(stage, record),
        m_walker(&settings, ToJolt(record.seen.pose.position), JPH::Quat::sIdentity(),
                 &stage.engine.GetSystem()) {
    m_walker.SetCharacterVsCharacterCollision(&m_obstacles);
  }

  /// Returns where its feet end up.
  JPH::Vec3 Take() {
    const JPH::Vec3 gravity = m_stage.engine.GetSystem().GetGravity();
    const bool isStanding = FindFooting();
    JPH::Vec3 velocity = isStanding ? GetGroundVelocity() : ToJolt(m_character.velocity);
    const bool jumps = std::exchange(m_character.jump, false) && isStanding;
    if (jumps) velocity += JPH::Vec3(0.0f, m_character.jumpForce, 0.0f);
    // Half before the move and half after, so that a jump is as high as it should be at any step.
    // None while it stands, or it would creep down slopes.
    const JPH::Vec3 halfFall = isStanding && !jumps ? JPH::Vec3::sZero() : 0.5f * m_stage.seconds * gravity;
    const JPH::Vec3 input(m_character.moveInput.x, 0.0f, m_character.moveInput.z);
    const glm::vec3 stride = std::exchange(m_character.stride, glm::vec3(0.0f));
    m_walker.SetLinearVelocity(velocity + halfFall + JPH::Vec3(stride.x, 0.0f, stride.z) +
                               input * (m_character.moveSpeed / std::max(input.Length(), 1.0f)));
    Move(gravity);

    const bool isRising =
        (jumps || !isStanding) && velocity.GetY() - GetGroundVelocity().GetY() > kTakeOffSpeed;
    const bool stands = m_walker.GetGroundState() == JoltGround::OnGround && !isRising;
    velocity = stands ? GetGroundVelocity() : SlideAlongContacts(velocity + 2.0f * halfFall);
    velocity.SetY(std::max(velocity.GetY(), -kTerminalSpeed));
    m_character.velocity = ToGlm(velocity);
    const bool slides = m_walker.GetGroundState() == JoltGround::OnSteepGround;
    m_character.groundState = stands   ? Character::GroundState::OnGround
                              : slides ? Character::GroundState::OnSteepGround
                                       : Character::GroundState::InAir;
    m_character.groundEntity =
        (stands || slides) && GetGround() != nullptr ? GetGround()->entity : EntityID{};
    return m_walker.GetPosition();
  }

 private:
  [[nodiscard]] const BodyRecord* GetGround() const {
    const JPH::BodyID id = m_walker.GetGroundBodyID();
    return id.IsInvalid() ? nullptr : &m_stage.bodies.Get(id);
  }

  /// Along the chord of the ground's turn, since the tangent would carry it outwards.
  [[nodiscard]] JPH::Vec3 GetGroundVelocity() const {
    if (GetGround() == nullptr) return JPH::Vec3::sZero();
    const JPH::Body& ground = *GetGround()->body;
    const JPH::Vec3 turn = ground.GetAngularVelocity() * m_stage.seconds;
    if (turn.IsNearZero()) return ground.GetLinearVelocity();
    const JPH::Vec3 arm = m_walker.GetPosition() - ground.GetCenterOfMassPosition();
    return ground.GetLinearVelocity() +
           (JPH::Quat::sRotation(turn.Normalized(), turn.Length()) * arm - arm) / m_stage.seconds;
  }

  [[nodiscard]] JPH::Vec3 GetStepDown() const {
    return {0.0f, -std::max(m_character.stepHeight, 0.1f), 0.0f};
  }

  bool FindFooting() {
    JPH::TempAllocator& scratch = m_stage.engine.GetScratch();
    m_walker.RefreshContacts(NoLayers(), {}, {}, {}, scratch);
    const bool wasStanding = m_character.groundState == Character::GroundState::OnGround;
    if (wasStanding && !m_walker.IsSupported() && m_character.velocity.y <= kTakeOffSpeed)
      m_walker.StickToFloor(GetStepDown(), NoLayers(), {}, {}, {}, scratch);
    // A lift that starts down takes it along.
    const float groundSpeed =
        wasStanding ? std::max(GetGroundVelocity().GetY(), 0.0f) : GetGroundVelocity().GetY();
    return m_walker.GetGroundState() == JoltGround::OnGround &&
           m_character.velocity.y - groundSpeed <= kTakeOffSpeed;
  }

  void Move(JPH::Vec3Arg gravity) {
    JPH::CharacterVirtual::ExtendedUpdateSettings settings;
    settings.mStickToFloorStepDown = GetStepDown();
    settings.mWalkStairsStepUp = {0.0f, m_character.stepHeight, 0.0f};
    m_walker.ExtendedUpdate(m_stage.seconds, gravity, settings, NoLayers(), {}, {}, {},
                            m_stage.engine.GetScratch());
  }

  /// Takes away the speed with which it has flown into a ceiling, a wall or a steep slope.
  [[nodiscard]] JPH::Vec3 SlideAlongContacts(JPH::Vec3 velocity) const {
    for (const JPH::CharacterVirtual::Contact& contact : m_walker.GetActiveContacts()) {
      if (contact.mHadCollision)
        velocity -= std::min(velocity.Dot(contact.mContactNormal), 0.0f) * contact.mContactNormal;
    }
    return velocity;
  }

  const Stage& m_stage;
  Character& m_character;
  Obstacles m_obstacles;
  JPH::CharacterVirtual m_walker;
};

}  // namespace

void MoveCharacters(const Stage& stage) {
  stage.world.GetEntitiesWith<Character, Transform>().each(
      [&](EntityID entity, Character& character, Transform& pose) {
        BodyRecord* record = stage.bodies.Find(entity);
        if (record == nullptr || !stage.errors.Try(stage.world, entity, [&] { Check(character); })) return;
        const JPH::Vec3 feet = Stride(stage, character, *record, MakeSettings(character, *record)).Take();
        if (ToGlm(feet) == pose.position) return;
        record->NoteMove(stage.number);
        record->seen.pose.position = pose.position = ToGlm(feet);
        stage.engine.GetBodies().SetPosition(record->body->GetID(), feet, JPH::EActivation::DontActivate);
        stage.bodies.Wake(*record);
      });
}

}  // namespace tumbler::detail
