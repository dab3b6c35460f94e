#include <algorithm>
#include <utility>

#include <tumbler/animation/controller.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/detail/checks.hpp>
#include <tumbler/scene/hierarchy.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "followers.hpp"
#include "limb_plan.hpp"

namespace tumbler {
namespace {

using detail::LimbPlan;
using Mode = RagdollComponent::Mode;

template <class T>
void Stow(World& world, EntityID entity, std::optional<T>& to) {
  if (const T* component = world.TryGetComponent<T>(entity)) to = *component;
  world.RemoveComponent<T>(entity);
}

template <class T>
void Unstow(World& world, EntityID entity, const std::optional<T>& from) {
  if (from && world.IsAlive(entity) && !world.HasComponent<T>(entity)) world.AddComponent(entity, *from);
}

void GiveBodyBack(World& world, EntityID entity) {
  const auto* found = world.TryGetComponent<LimpComponent>(entity);
  if (found == nullptr) return;
  LimpComponent limp = *found;
  world.RemoveComponent<LimpComponent>(entity);
  if (limp.rigidBody) limp.rigidBody->linearVelocity = limp.rigidBody->angularVelocity = glm::vec3(0.0f);
  if (limp.character) limp.character->velocity = limp.character->moveInput = glm::vec3(0.0f);
  Unstow(world, entity, limp.collider);
  Unstow(world, entity, limp.rigidBody);
  Unstow(world, entity, limp.character);
}

void DropLimbs(World& world, EntityID entity, RagdollComponent& ragdoll) {
  ragdoll.weight = ragdoll.rootWeight = 0.0f;
  for (const EntityID limb : std::exchange(ragdoll.limbs, {})) {
    const auto* part = world.TryGetComponent<RagdollLimb>(limb);
    if (part != nullptr && part->owner == entity) world.DestroyEntity(limb);
  }
  GiveBodyBack(world, entity);
}

void CheckRagdoll(const RagdollComponent& ragdoll) {
  using detail::kLargest;
  using detail::RequireRange;
  RequireRange(ragdoll.blendWeight, 0.0f, 1.0f, "blendWeight");
  RequireRange(ragdoll.blendInTime, 0.0f, kLargest, "blendInTime");
  RequireRange(ragdoll.blendOutTime, 0.0f, kLargest, "blendOutTime");
  RequireRange(ragdoll.stiffness, 0.0f, 1000.0f, "stiffness");
  RequireRange(ragdoll.mass, 1e-3f, kLargest, "the ragdoll's mass");
  RequireRange(static_cast<float>(ragdoll.layer), 0.0f, 31.0f, "the ragdoll's layer");
  RequireRange(ragdoll.weight, 0.0f, 1.0f, "weight");
  RequireRange(ragdoll.rootWeight, 0.0f, 1.0f, "rootWeight");
}

/// About its axis, in radians. It falls short for large turns, which suits a spring.
glm::vec3 MeasureTurn(const glm::quat& from, const glm::quat& to) {
  const glm::quat turn = to * glm::conjugate(from);
  return (turn.w < 0.0f ? -2.0f : 2.0f) * glm::vec3(turn.x, turn.y, turn.z);
}

/// One update of one ragdoll.
class Puppet {
 public:
  Puppet(World& world, EntityID entity, const detail::Skeleton& skeleton, float seconds)
      : m_world(world),
        m_entity(entity),
        m_ragdoll(world.GetComponent<RagdollComponent>(entity)),
        m_bones(world.GetComponent<PoseComponent>(entity).bones),
        m_skeleton(skeleton),
        m_seconds(seconds),
        m_frame(detail::GetFrame(world, entity)) {
    if (const auto* origin = world.TryGetResource<WorldOrigin>()) m_origin = origin->totalOffset;
  }

  /// Whether its limbs are all there, and fit its model.
  [[nodiscard]] bool IsWhole() const {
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

  [[nodiscard]] bool HasBodies() const {
    return !m_ragdoll.limbs.empty() && m_world.HasComponent<RigidBodyComponent>(m_ragdoll.limbs[0]);
  }

  /// The limbs get their bodies an update later, when it is known how fast the animation moves them.
  void MakeLimbs(std::span<const LimbPlan> plan) {
    for (const LimbPlan& limb : plan) {
      RagdollLimb part{m_entity, static_cast<std::uint32_t>(limb.node),
                       static_cast<std::uint32_t>(limb.parent), limb.GetTurn()};
      const BonePose pose = GetAnimated(part);
      NoteAnimated(part, pose);
      m_ragdoll.limbs.push_back(m_world.Spawn(pose.ToTransform(), part));
      Attach(m_world, m_ragdoll.limbs.back(), m_entity);
    }
  }

  [[nodiscard]] bool Fits(std::span<const LimbPlan> plan) const {
    return std::ranges::equal(
        plan, m_ragdoll.limbs, {}, &LimbPlan::node,
        [this](EntityID limb) -> std::size_t { return m_world.GetComponent<RagdollLimb>(limb).node; });
  }

  void MakeBodies(std::span<const LimbPlan> plan) {
    const glm::vec3 scales = glm::abs(m_frame.scale);
    const float scale = std::max({scales.x, scales.y, scales.z});
    for (std::size_t i = 0; i < plan.size(); ++i) {
      const EntityID limb = m_ragdoll.limbs[i];
      const detail::BoneShape& shape = plan[i].shape;
      const BonePose pose = GetAnimated(GetPart(i));
      const ColliderComponent collider{
          .shapeType = ColliderComponent::ShapeType::Capsule,
          .dimensions = scale * glm::max(glm::vec3(2.0f * shape.radius), {0, shape.end - shape.start, 0}),
          .offset = {0, 0.5f * scale * (shape.start + shape.end), 0},
          .layer = m_ragdoll.layer,
          .layerMask = m_ragdoll.layerMask};
      const Speeds speeds = GetAnimatedSpeeds(GetPart(i), pose, collider.offset);
      m_world.GetComponent<Transform>(limb) = pose.ToTransform();
      m_world.AddComponent(limb, collider);
      m_world.AddComponent(limb, RigidBodyComponent{.mass = plan[i].massShare * m_ragdoll.mass,
                                                    .friction = 0.8f,
                                                    .restitution = 0.0f,
                                                    .angularDamping = 2.0f,
                                                    .linearVelocity = speeds.linear,
                                                    .angularVelocity = glm::degrees(speeds.angular),
                                                    .continuousCollision = false});
      const std::size_t parent = plan[i].parent;
      if (i == 0) continue;
      m_world.AddComponent(
          limb, detail::MakeLimbJoint(m_skeleton, plan[i], plan[parent], m_ragdoll.limbs[parent], pose,
                                      GetAnimated(GetPart(parent))));
    }
    const std::uint32_t others = ~(std::uint32_t{1} << m_ragdoll.layer);
    if (auto* own = m_world.TryGetComponent<ColliderComponent>(m_entity)) own->layerMask &= others;
    if (auto* own = m_world.TryGetComponent<CharacterControllerComponent>(m_entity)) own->layerMask &= others;
  }

  /// `animated` is memory to work in.
  void Run(std::vector<BonePose>& animated) {
    const bool isLimp = m_ragdoll.mode == Mode::Physics && IsPhysical(GetPart(0));
    Ease(m_ragdoll.weight, m_ragdoll.mode == Mode::Physics   ? 1.0f
                           : m_ragdoll.mode == Mode::Blended ? m_ragdoll.blendWeight
                                                             : 0.0f);
    Ease(m_ragdoll.rootWeight, isLimp ? 1.0f : 0.0f);
    isLimp ? FollowLimbs() : GiveBodyBack(m_world, m_entity);
    animated = m_bones;
    PoseBones(animated);
    std::swap(animated, m_bones);
    for (std::size_t i = 0; i < m_ragdoll.limbs.size(); ++i) Drive(i);
    std::swap(animated, m_bones);
  }

  void Push(const RagdollComponent::Impulse& push) {
    detail::RequireFinite(push.impulse, "an impulse");
    const std::size_t bone = push.bone.empty() ? GetPart(0).node : m_skeleton.GetBone(push.bone);
    std::size_t carrier = 0;
    for (std::size_t i = 0; i < m_ragdoll.limbs.size(); ++i) {
      if (m_skeleton.IsAtOrBelow(bone, GetPart(i).node)) carrier = i;
    }
    m_world.GetComponent<RigidBodyComponent>(m_ragdoll.limbs[carrier]).impulse += push.impulse;
  }

 private:
  struct Speeds {
    glm::vec3 linear{0.0f};
    glm::vec3 angular{0.0f};  ///< Radians a second.
  };

  [[nodiscard]] RagdollLimb& GetPart(std::size_t limb) const {
    return m_world.GetComponent<RagdollLimb>(m_ragdoll.limbs[limb]);
  }

  [[nodiscard]] bool IsPhysical(const RagdollLimb& part) const {
    const auto isBelow = [&](const std::string& top) {
      return m_skeleton.IsAtOrBelow(part.node, m_skeleton.GetBone(top));
    };
    return m_ragdoll.physicalBones.empty() || std::ranges::any_of(m_ragdoll.physicalBones, isBelow);
  }

  /// Where the animation would have the limb's body.
  [[nodiscard]] BonePose GetAnimated(const RagdollLimb& part) const {
    const BonePose bone = Compose(m_frame, m_bones[part.node]);
    return {bone.position, glm::normalize(bone.rotation * part.turn)};
  }

  void NoteAnimated(RagdollLimb& part, const BonePose& pose) const {
    part.animatedPosition = glm::dvec3(pose.position) + m_origin;
    part.animatedRotation = pose.rotation;
  }

  /// Of the point `centre` of the body. A jump counts as standing still.
  [[nodiscard]] Speeds GetAnimatedSpeeds(const RagdollLimb& part, const BonePose& pose,
                                         const glm::vec3& centre) const {
    constexpr float kFastest = 50.0f;
    const BonePose before{part.animatedPosition - m_origin, part.animatedRotation};
    const glm::vec3 travel = pose.TransformPoint(centre) - before.TransformPoint(centre);
    if (!(glm::length(travel) < kFastest * m_seconds)) return {};
    return {travel / m_seconds, MeasureTurn(before.rotation, pose.rotation) / m_seconds};
  }

  void Ease(float& weight, float wanted) const {
    const float time = wanted > weight ? m_ragdoll.blendInTime : m_ragdoll.blendOutTime;
    const float step = time > 0.0f ? m_seconds / time : 1.0f;
    weight = std::clamp(wanted, weight - step, weight + step);
  }

  /// Keeps the entity on the ground below its first limb, so that it gets up where it lies.
  void FollowLimbs() {
    glm::vec3 anchor = m_world.GetComponent<Transform>(m_ragdoll.limbs[0]).position;
    for (const EntityID limb : m_ragdoll.limbs) {
      const auto& collider = m_world.GetComponent<ColliderComponent>(limb);
      const BonePose body = detail::GetFrame(m_world, limb);
      const float radius = 0.5f * collider.dimensions.x;
      const float half = (body.rotation * glm::vec3(0.0f, 0.5f * collider.dimensions.y - radius, 0.0f)).y;
      anchor.y = std::min(anchor.y, body.TransformPoint(collider.offset).y - std::abs(half) - radius);
    }
    if (!m_world.HasComponent<LimpComponent>(m_entity)) {
      LimpComponent limp{m_frame.position - anchor};
      Stow(m_world, m_entity, limp.collider);
      Stow(m_world, m_entity, limp.rigidBody);
      Stow(m_world, m_entity, limp.character);
      m_world.AddComponent(m_entity, limp);
    }
    m_frame.position = anchor + m_world.GetComponent<LimpComponent>(m_entity).offset;
    if (auto* pose = m_world.TryGetComponent<Transform>(m_entity)) pose->position = m_frame.position;
  }

  /// Where physics has a limb's bone, in the entity's own coordinates.
  [[nodiscard]] BonePose GetSimulated(std::size_t limb, std::span<const BonePose> animated) const {
    const RagdollLimb& part = GetPart(limb);
    const BonePose body = detail::GetFrame(m_world, m_ragdoll.limbs[limb]);
    BonePose bone = RelativeTo(m_frame, BonePose{body.position, body.rotation * glm::conjugate(part.turn)});
    bone.scale = animated[part.node].scale;
    return bone;
  }

  /// Each limb is blended within its parent, so that the figure holds together at any weight.
  void PoseBones(std::span<const BonePose> animated) {
    std::size_t next = 0;
    for (std::size_t bone = GetPart(0).node; bone < m_bones.size(); ++bone) {
      if (next == m_ragdoll.limbs.size() || GetPart(next).node != bone) {
        const std::optional<std::size_t> parent = m_skeleton.GetParent(bone);
        if (parent && m_bones[*parent] != animated[*parent])
          m_bones[bone] = Compose(m_bones[*parent], RelativeTo(animated[*parent], animated[bone]));
        continue;
      }
      const std::size_t limb = next++;
      const RagdollLimb& part = GetPart(limb);
      if (limb == 0) {
        m_bones[bone] = Mix(animated[bone], GetSimulated(0, animated), m_ragdoll.rootWeight);
        continue;
      }
      const std::size_t above = GetPart(part.parent).node;
      const BonePose simulated =
          RelativeTo(GetSimulated(part.parent, animated), GetSimulated(limb, animated));
      const BonePose local = Mix(RelativeTo(animated[above], animated[bone]), simulated,
                                 IsPhysical(part) ? m_ragdoll.weight : 0.0f);
      m_bones[bone] = Compose(m_bones[above], local);
      m_bones[bone].rotation = glm::normalize(m_bones[bone].rotation);
    }
  }

  /// Readies a limb for the next step. The bones must be as the animation has them.
  void Drive(std::size_t index) {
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
      const BonePose now = detail::GetFrame(m_world, limb);
      body.linearVelocity = pull(body.linearVelocity,
                                 wanted.TransformPoint(centre) - now.TransformPoint(centre), speeds.linear);
      body.angularVelocity = glm::degrees(pull(glm::radians(body.angularVelocity),
                                               MeasureTurn(now.rotation, wanted.rotation), speeds.angular));
    }
  }

  World& m_world;
  EntityID m_entity;
  RagdollComponent& m_ragdoll;
  std::vector<BonePose>& m_bones;
  const detail::Skeleton& m_skeleton;
  float m_seconds;
  BonePose m_frame;
  glm::dvec3 m_origin{0.0};
};

/// Clears up after components that have been removed or written over, and parks limbs with their owners.
void TidyLimbs(World& world) {
  world.GetEntitiesWith<const RagdollLimb>().each([&world](EntityID limb, const RagdollLimb& part) {
    const auto* ragdoll = world.TryGetComponent<RagdollComponent>(part.owner);
    if (ragdoll == nullptr || std::ranges::find(ragdoll->limbs, limb) == ragdoll->limbs.end()) {
      world.DestroyEntity(limb);
    } else if (IsActive(world, limb) != IsActive(world, part.owner)) {
      world.SetComponent(limb, ActiveComponent{IsActive(world, part.owner)});
    }
  });
  for (const EntityID entity : world.GetEntitiesWith<LimpComponent>()) {
    const auto* ragdoll = world.TryGetComponent<RagdollComponent>(entity);
    if (ragdoll == nullptr || ragdoll->limbs.empty()) GiveBodyBack(world, entity);
  }
}

}  // namespace

struct RagdollSystem::State {
  /// True if it changed the pose.
  bool Update(World& world, EntityID entity, RagdollComponent& ragdoll, float seconds) {
    const detail::Rig& rig = rigs.Get(world, entity);
    CheckRagdoll(ragdoll);
    if (!world.HasComponent<AnimationController>(entity)) world.AddComponent<AnimationController>(entity);
    const auto* pose = world.TryGetComponent<PoseComponent>(entity);
    if (pose == nullptr || pose->bones.size() != rig.GetCount()) return false;

    Puppet puppet(world, entity, rig, seconds);
    if (!puppet.IsWhole()) DropLimbs(world, entity, ragdoll);
    if (!puppet.HasBodies()) {
      const std::vector<LimbPlan> plan = detail::PlanLimbs(rig, rig.GetShapes(), ragdoll);
      if (!puppet.Fits(plan)) {
        DropLimbs(world, entity, ragdoll);
        puppet.MakeLimbs(plan);
        return false;
      }
      puppet.MakeBodies(plan);
    }
    puppet.Run(animated);
    for (const RagdollComponent::Impulse& push : ragdoll.impulses)
      errors.Try(world, entity, [&] { puppet.Push(push); });
    ragdoll.impulses.clear();
    return true;
  }

  detail::RigCache rigs;
  detail::ErrorLog errors{"ragdolls", detail::ErrorLog::Repeat::Never};
  ErrorHandler handler;
  std::vector<BonePose> animated;
};

RagdollSystem::RagdollSystem() : m_state(std::make_unique<State>()) {}

RagdollSystem::~RagdollSystem() = default;

void RagdollSystem::SetErrorHandler(ErrorHandler handler) { m_state->handler = std::move(handler); }

const std::vector<EntityError>& RagdollSystem::GetErrors() const { return m_state->errors.GetErrors(); }

void RagdollSystem::Update(World& world, float deltaTime) {
  State& state = *m_state;
  state.errors.Begin();
  TidyLimbs(world);
  bool hasPosed = false;
  world.GetEntitiesWith<RagdollComponent>().each([&](EntityID entity, RagdollComponent& ragdoll) {
    if (!IsActive(world, entity)) return;
    if (ragdoll.mode == Mode::Animated) ragdoll.impulses.clear();
    if (ragdoll.mode == Mode::Animated && ragdoll.weight == 0.0f && ragdoll.rootWeight == 0.0f) {
      if (!ragdoll.limbs.empty()) DropLimbs(world, entity, ragdoll);
      return;
    }
    state.errors.Try(world, entity, [&] { hasPosed |= state.Update(world, entity, ragdoll, deltaTime); });
  });
  // AnimationUpdateSystem reports what is wrong with them.
  detail::ErrorLog ignored("", detail::ErrorLog::Repeat::Never);
  if (hasPosed) detail::PlaceFollowers(world, state.rigs, ignored);
  detail::ReportErrors(state.errors.End(world), state.handler);
}

}  // namespace tumbler
