#include "puppet.hpp"

#include <algorithm>

#include <tumbler/scene/world_origin.hpp>

#include "followers.hpp"
#include "scene/shared/checks.hpp"

namespace tumbler::detail {
namespace {

using Mode = RagdollComponent::Mode;

/// About its axis, in radians. It falls short for large turns, which suits a spring.
glm::vec3 MeasureTurn(const glm::quat& from, const glm::quat& to) {
  const glm::quat turn = to * glm::conjugate(from);
  return (turn.w < 0.0f ? -2.0f : 2.0f) * glm::vec3(turn.x, turn.y, turn.z);
}

}  // namespace

std::optional<Puppet> Puppet::Open(World& world, EntityID entity, const Skeleton& skeleton, float seconds) {
  const auto* pose = world.TryGetComponent<PoseComponent>(entity);
  if (pose == nullptr || pose->bones.size() != skeleton.GetCount() ||
      !world.HasComponent<RagdollComponent>(entity))
    return std::nullopt;
  return Puppet(world, entity, skeleton, seconds);
}

Puppet::Puppet(World& world, EntityID entity, const Skeleton& skeleton, float seconds)
    : m_world(world),
      m_entity(entity),
      m_ragdoll(world.GetComponent<RagdollComponent>(entity)),
      m_bones(world.GetComponent<PoseComponent>(entity).bones),
      m_skeleton(skeleton),
      m_seconds(seconds),
      m_frame(GetFrame(world, entity)) {
  if (const auto* origin = world.TryGetResource<WorldOrigin>()) m_origin = origin->totalOffset;
}

bool Puppet::IsWhole() const {
  for (std::size_t i = 0; i < m_ragdoll.limbs.size(); ++i) {
    const EntityID limb = m_ragdoll.limbs[i];
    const auto* part = m_world.TryGetComponent<RagdollLimb>(limb);
    if (part == nullptr || part->owner != m_entity || part->node >= m_bones.size() ||
        !m_world.HasComponent<Transform>(limb) ||
        m_world.HasComponent<RigidBodyComponent>(limb) != HasBodies() ||
        m_world.HasComponent<ColliderComponent>(limb) != HasBodies() ||
        (i != 0 && (part->parent >= i || part->node <= GetPart(i - 1).node)))
      return false;
  }
  return true;
}

bool Puppet::HasBodies() const {
  return !m_ragdoll.limbs.empty() && m_world.HasComponent<RigidBodyComponent>(m_ragdoll.limbs[0]);
}

bool Puppet::Fits(std::span<const LimbPlan> plan) const {
  return std::ranges::equal(plan, m_ragdoll.limbs, {}, &LimbPlan::node, [this](EntityID limb) -> std::size_t {
    return m_world.GetComponent<RagdollLimb>(limb).node;
  });
}

bool Puppet::IsLimp() const { return m_ragdoll.mode == Mode::Physics && IsPhysical(GetPart(0)); }

std::pair<Transform, RagdollLimb> Puppet::MakeLimb(const LimbPlan& limb) const {
  RagdollLimb part{m_entity, static_cast<std::uint32_t>(limb.node), static_cast<std::uint32_t>(limb.parent),
                   limb.GetTurn()};
  const BonePose pose = GetAnimated(part);
  NoteAnimated(part, pose);
  return {pose.ToTransform(), part};
}

Puppet::Body Puppet::MakeBody(std::span<const LimbPlan> plan, std::size_t index) const {
  const glm::vec3 scales = glm::abs(m_frame.scale);
  const float scale = std::max({scales.x, scales.y, scales.z});
  const LimbPlan& limb = plan[index];
  const BoneShape& shape = limb.shape;
  const BonePose pose = GetAnimated(GetPart(index));
  const glm::vec3 centre(0.0f, 0.5f * scale * (shape.start + shape.end), 0.0f);
  const Speeds speeds = GetAnimatedSpeeds(GetPart(index), pose, centre);
  Body made{pose.ToTransform(),
            {.shapeType = ColliderComponent::ShapeType::Capsule,
             .dimensions = scale * glm::max(glm::vec3(2.0f * shape.radius), {0, shape.end - shape.start, 0}),
             .offset = centre,
             .layer = m_ragdoll.layer,
             .layerMask = m_ragdoll.layerMask},
            {.mass = limb.massShare * m_ragdoll.mass,
             .friction = 0.8f,
             .restitution = 0.0f,
             .angularDamping = 2.0f,
             .linearVelocity = speeds.linear,
             .angularVelocity = glm::degrees(speeds.angular),
             .continuousCollision = false},
            std::nullopt};
  if (index != 0) {
    made.joint = MakeLimbJoint(m_skeleton, limb, plan[limb.parent], m_ragdoll.limbs[limb.parent], pose,
                               GetAnimated(GetPart(limb.parent)));
  }
  return made;
}

LimpComponent Puppet::MakeLimp() const {
  return {m_frame.position - FindGround(), glm::dvec3(m_frame.position) + m_origin};
}

/// Below its first limb, at the height of its lowest.
glm::vec3 Puppet::FindGround() const {
  glm::vec3 anchor = m_world.GetComponent<Transform>(m_ragdoll.limbs[0]).position;
  for (const EntityID limb : m_ragdoll.limbs) {
    const auto& collider = m_world.GetComponent<ColliderComponent>(limb);
    const BonePose body = GetFrame(m_world, limb);
    const float radius = 0.5f * collider.dimensions.x;
    const float half = (body.rotation * glm::vec3(0.0f, 0.5f * collider.dimensions.y - radius, 0.0f)).y;
    anchor.y = std::min(anchor.y, body.TransformPoint(collider.offset).y - std::abs(half) - radius);
  }
  return anchor;
}

void Puppet::CarryLimbs(const LimpComponent& limp) {
  // Less than this is taken for the motion of a parent, which limbs ignore.
  constexpr float kShortestJump = 1.0f;
  const glm::vec3 jump = glm::dvec3(m_frame.position) + m_origin - limp.position;
  if (!(glm::length(jump) > kShortestJump)) return;
  for (const EntityID limb : m_ragdoll.limbs) m_world.GetComponent<Transform>(limb).position += jump;
}

void Puppet::FollowLimbs(LimpComponent& limp, float soleHeight) {
  // Standing, the lowest limb may be well above the soles. Lying, it is on the ground.
  limp.offset.y = glm::mix(limp.offset.y, -soleHeight * m_frame.scale.y, m_ragdoll.rootWeight);
  m_frame.position = FindGround() + limp.offset;
  limp.position = glm::dvec3(m_frame.position) + m_origin;
  if (auto* pose = m_world.TryGetComponent<Transform>(m_entity)) pose->position = m_frame.position;
}

void Puppet::Run(std::vector<BonePose>& blended) {
  Ease(m_ragdoll.weight, m_ragdoll.mode == Mode::Physics   ? 1.0f
                         : m_ragdoll.mode == Mode::Blended ? m_ragdoll.blendWeight
                                                           : 0.0f);
  Ease(m_ragdoll.rootWeight, IsLimp() ? 1.0f : 0.0f);
  Blend(blended);
  for (std::size_t i = 0; i < m_ragdoll.limbs.size(); ++i) Drive(i);
  m_bones = blended;
}

void Puppet::Push(const RagdollComponent::Impulse& push) {
  RequireFinite(push.impulse, "an impulse");
  const std::size_t bone = push.bone.empty() ? GetPart(0).node : m_skeleton.GetBone(push.bone);
  std::size_t carrier = 0;
  for (std::size_t i = 0; i < m_ragdoll.limbs.size(); ++i) {
    if (m_skeleton.IsAtOrBelow(bone, GetPart(i).node)) carrier = i;
  }
  m_world.GetComponent<RigidBodyComponent>(m_ragdoll.limbs[carrier]).impulse += push.impulse;
}

RagdollLimb& Puppet::GetPart(std::size_t limb) const {
  return m_world.GetComponent<RagdollLimb>(m_ragdoll.limbs[limb]);
}

bool Puppet::IsPhysical(const RagdollLimb& part) const {
  const auto isBelow = [&](const std::string& top) {
    return m_skeleton.IsAtOrBelow(part.node, m_skeleton.GetBone(top));
  };
  return m_ragdoll.physicalBones.empty() || std::ranges::any_of(m_ragdoll.physicalBones, isBelow);
}

/// Where the animation would have the limb's body.
BonePose Puppet::GetAnimated(const RagdollLimb& part) const {
  const BonePose bone = Compose(m_frame, m_bones[part.node]);
  return {bone.position, glm::normalize(bone.rotation * part.turn)};
}

void Puppet::NoteAnimated(RagdollLimb& part, const BonePose& pose) const {
  part.animatedPosition = glm::dvec3(pose.position) + m_origin;
  part.animatedRotation = pose.rotation;
}

/// Of the point `centre` of the body. A jump counts as standing still.
Puppet::Speeds Puppet::GetAnimatedSpeeds(const RagdollLimb& part, const BonePose& pose,
                                         const glm::vec3& centre) const {
  constexpr float kFastest = 50.0f;
  const BonePose before{part.animatedPosition - m_origin, part.animatedRotation};
  const glm::vec3 travel = pose.TransformPoint(centre) - before.TransformPoint(centre);
  if (!(glm::length(travel) < kFastest * m_seconds)) return {};
  return {travel / m_seconds, MeasureTurn(before.rotation, pose.rotation) / m_seconds};
}

void Puppet::Ease(float& weight, float wanted) const {
  const float time = wanted > weight ? m_ragdoll.blendInTime : m_ragdoll.blendOutTime;
  const float step = time > 0.0f ? m_seconds / time : 1.0f;
  weight = std::clamp(wanted, weight - step, weight + step);
}

/// Where physics has a limb's bone, in the entity's own coordinates.
BonePose Puppet::GetSimulated(std::size_t limb) const {
  const RagdollLimb& part = GetPart(limb);
  const BonePose body = GetFrame(m_world, m_ragdoll.limbs[limb]);
  BonePose bone = RelativeTo(m_frame, BonePose{body.position, body.rotation * glm::conjugate(part.turn)});
  bone.scale = m_bones[part.node].scale;
  return bone;
}

/// Each limb is blended within its parent, so that the figure holds together at any weight.
void Puppet::Blend(std::vector<BonePose>& blended) const {
  blended = m_bones;
  std::size_t next = 0;
  for (std::size_t bone = GetPart(0).node; bone < blended.size(); ++bone) {
    if (next == m_ragdoll.limbs.size() || GetPart(next).node != bone) {
      const std::optional<std::size_t> parent = m_skeleton.GetParent(bone);
      if (parent && blended[*parent] != m_bones[*parent])
        blended[bone] = Compose(blended[*parent], RelativeTo(m_bones[*parent], m_bones[bone]));
      continue;
    }
    const std::size_t limb = next++;
    const RagdollLimb& part = GetPart(limb);
    if (limb == 0) {
      blended[bone] = Mix(m_bones[bone], GetSimulated(0), m_ragdoll.rootWeight);
      continue;
    }
    const std::size_t above = GetPart(part.parent).node;
    const BonePose simulated = RelativeTo(GetSimulated(part.parent), GetSimulated(limb));
    const BonePose local =
        Mix(RelativeTo(m_bones[above], m_bones[bone]), simulated, IsPhysical(part) ? m_ragdoll.weight : 0.0f);
    blended[bone] = Compose(blended[above], local);
    blended[bone].rotation = glm::normalize(blended[bone].rotation);
  }
}

/// Readies a limb for the next step.
void Puppet::Drive(std::size_t index) {
  const EntityID limb = m_ragdoll.limbs[index];
  RagdollLimb& part = GetPart(index);
  auto& body = m_world.GetComponent<RigidBodyComponent>(limb);
  const glm::vec3 centre = m_world.GetComponent<ColliderComponent>(limb).offset;
  const BonePose wanted = GetAnimated(part);
  const Speeds speeds = GetAnimatedSpeeds(part, wanted, centre);
  NoteAnimated(part, wanted);

  const bool isHeld = !IsPhysical(part) || (index == 0 && m_ragdoll.mode != Mode::Physics);
  const bool isCarried = isHeld && m_ragdoll.rootWeight == 0.0f;
  const bool isSprung = isHeld || m_ragdoll.mode != Mode::Physics;
  body.type = isCarried ? BodyType::Kinematic : BodyType::Dynamic;
  body.gravityScale = isSprung ? 0.0f : 1.0f;
  if (isCarried) {
    body.linearVelocity = body.angularVelocity = glm::vec3(0.0f);
    m_world.GetComponent<Transform>(limb) = wanted.ToTransform();
  } else if (isSprung) {
    // Critically damped, and implicit so that no stiffness can make it shake.
    const float rate = m_ragdoll.stiffness * m_seconds;
    const auto pull = [&](const glm::vec3& velocity, const glm::vec3& error,
                          const glm::vec3& wantedVelocity) {
      return wantedVelocity + (velocity - wantedVelocity + rate * m_ragdoll.stiffness * error) /
                                  ((1.0f + rate) * (1.0f + rate));
    };
    const BonePose now = GetFrame(m_world, limb);
    body.linearVelocity =
        pull(body.linearVelocity, wanted.TransformPoint(centre) - now.TransformPoint(centre), speeds.linear);
    body.angularVelocity = glm::degrees(
        pull(glm::radians(body.angularVelocity), MeasureTurn(now.rotation, wanted.rotation), speeds.angular));
  }
}

}  // namespace tumbler::detail
