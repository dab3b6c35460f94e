#include "cloth_contacts.hpp"

#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/Physics/SoftBody/SoftBodyUpdateContext.h>

#include <algorithm>

namespace tumbler::detail {
namespace {

using Verdict = JPH::SoftBodyValidateResult;

class OnlyOne final : public JPH::SoftBodyContactListener {
 public:
  explicit OnlyOne(JPH::BodyID wanted) : m_wanted(wanted) {}

  Verdict OnSoftBodyContactValidate(const JPH::Body& /*cloth*/, const JPH::Body& other,
                                    JPH::SoftBodyContactSettings& /*settings*/) override {
    return other.GetID() == m_wanted ? Verdict::AcceptContact : Verdict::RejectContact;
  }

 private:
  JPH::BodyID m_wanted;
};

JPH::SoftBodyMotionProperties& GetMotion(const BodyRecord& cloth) {
  return *static_cast<JPH::SoftBodyMotionProperties*>(cloth.body->GetMotionProperties());
}

}  // namespace

void ClothContacts::Begin(Engine& engine, const BodyTable& bodies) {
  m_engine = &engine;
  m_bodies = &bodies;
  m_count = 0;
  if (engine.GetSystem().GetSoftBodyContactListener() == nullptr)
    engine.GetSystem().SetSoftBodyContactListener(this);
}

void ClothContacts::Add(const BodyRecord& cloth, float seconds) {
  // Just within the box that Jolt will search, which is where it expected the particles to go after the last
  // step. It is then sure to offer every body that is in ours.
  constexpr float kRounding = 1e-3f;
  const JPH::SoftBodyMotionProperties& motion = GetMotion(cloth);
  const JPH::Vec3 drop = 0.5f * seconds * seconds * m_engine->GetSystem().GetGravity();
  JPH::AABox box = motion.GetLocalBounds();
  for (const JPH::SoftBodyVertex& particle : motion.GetVertices()) {
    if (particle.mVelocity != JPH::Vec3::sZero())
      box.Encapsulate(particle.mPosition + particle.mVelocity * seconds + drop);
  }
  box.ExpandBy(JPH::Vec3::sReplicate(cloth.blueprint->recipe.cloth.thickness - kRounding));
  box.Translate(cloth.body->GetCenterOfMassPosition());

  if (m_count == m_reaches.size()) m_reaches.emplace_back();
  Reach& reach = m_reaches[m_count++];
  reach.box = box;
  reach.cloth = cloth.body->GetID();
  reach.isGathered = false;
}

Verdict ClothContacts::OnSoftBodyContactValidate(const JPH::Body& cloth, const JPH::Body& /*other*/,
                                                 JPH::SoftBodyContactSettings& /*settings*/) {
  // They were added in the order of their entities.
  const BodyRecord& record = m_bodies->Get(cloth.GetID());
  Reach& reach =
      *std::ranges::lower_bound(std::span(m_reaches).first(m_count), record.entity, {},
                                [this](const Reach& known) { return m_bodies->Get(known.cloth).entity; });
  if (std::exchange(reach.isGathered, true)) return Verdict::RejectContact;

  reach.bodies.clear();
  m_engine->ForEachBodyIn(reach.box, [&reach](JPH::Body& body) {
    if (body.IsRigidBody() && !body.IsSensor()) reach.bodies.push_back(body.GetID());
  });
  std::sort(reach.bodies.begin(), reach.bodies.end());

  const JPH::PhysicsSystem& system = m_engine->GetSystem();
  JPH::SoftBodyUpdateContext context;
  context.mBody = record.body;
  context.mMotionProperties = &GetMotion(record);
  context.mSimShapeFilter = system.GetSimShapeFilter();
  context.mCenterOfMassTransform = cloth.GetCenterOfMassTransform();
  for (const JPH::BodyID& body : reach.bodies) {
    OnlyOne listener(body);
    context.mContactListener = &listener;
    context.mMotionProperties->DetermineCollidingShapes(context, system, system.GetBodyLockInterfaceNoLock());
  }
  return Verdict::RejectContact;
}

}  // namespace tumbler::detail
