#include <algorithm>
#include <utility>

#include <tumbler/animation/controller.hpp>
#include <tumbler/scene/active.hpp>

#include "followers.hpp"
#include "puppet.hpp"
#include "scene/shared/checks.hpp"
#include "scene/shared/lineage.hpp"

namespace tumbler {
namespace {

using detail::LimbPlan;
using detail::Puppet;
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

void DropLimbs(World& world, EntityID entity) {
  auto& ragdoll = world.GetComponent<RagdollComponent>(entity);
  ragdoll.weight = ragdoll.rootWeight = 0.0f;
  for (const EntityID limb : std::exchange(ragdoll.limbs, {})) {
    const auto* part = world.TryGetComponent<RagdollLimb>(limb);
    if (part != nullptr && part->owner == entity) world.DestroyEntity(limb);
  }
  GiveBodyBack(world, entity);
}

void CheckRagdoll(const RagdollComponent& ragdoll, const detail::Skeleton& skeleton) {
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
  for (const std::string& bone : ragdoll.physicalBones) static_cast<void>(skeleton.GetBone(bone));
}

/// The character, dynamic body or capsule that a model with no body of its own is the figure of, or null.
EntityID FindWearer(const World& world, EntityID entity) {
  const auto canWear = [&world](EntityID at) {
    const auto* body = world.TryGetComponent<RigidBodyComponent>(at);
    const auto* collider = world.TryGetComponent<ColliderComponent>(at);
    return world.HasComponent<CharacterControllerComponent>(at) ||
           (body != nullptr && body->type == BodyType::Dynamic) ||
           (collider != nullptr && collider->shapeType == ColliderComponent::ShapeType::Capsule);
  };
  const EntityID nearest = detail::FindInLineage(world, entity, [&](EntityID at) {
    return canWear(at) || world.HasComponent<ColliderComponent>(at) || world.HasComponent<LimpComponent>(at);
  });
  return nearest != entity && canWear(nearest) ? nearest : EntityID{};
}

/// Those at or below `top` that can have bodies, apart from limbs.
CollisionIgnoreComponent ListOwnBodies(const World& world, EntityID top) {
  std::vector<EntityID> found{top};
  for (std::size_t i = 0; i < found.size() && found.size() <= world.GetEntityCount(); ++i) {
    if (const auto* children = world.TryGetComponent<Children>(found[i]))
      found.insert(found.end(), children->entities.begin(), children->entities.end());
  }
  std::erase_if(found, [&](EntityID entity) {
    return entity != top &&
           (!world.HasComponent<ColliderComponent>(entity) || world.HasComponent<RagdollLimb>(entity));
  });
  std::ranges::sort(found);
  return {found};
}

/// They get their bodies an update later, when it is known how fast the animation moves them.
void MakeLimbs(World& world, EntityID entity, const Puppet& puppet, std::span<const LimbPlan> plan) {
  std::vector<std::pair<Transform, RagdollLimb>> parts;
  parts.reserve(plan.size());
  for (const LimbPlan& limb : plan) parts.push_back(puppet.MakeLimb(limb));
  DropLimbs(world, entity);
  for (const auto& [pose, part] : parts) {
    const EntityID limb = world.Spawn(pose, part);
    Attach(world, limb, entity);
    world.GetComponent<RagdollComponent>(entity).limbs.push_back(limb);
  }
}

void MakeBodies(World& world, EntityID entity, const Puppet& puppet, std::span<const LimbPlan> plan) {
  const EntityID wearer = FindWearer(world, entity);
  const CollisionIgnoreComponent ignored = ListOwnBodies(world, wearer ? wearer : entity);
  std::vector<std::pair<EntityID, Puppet::Body>> bodies;
  bodies.reserve(plan.size());
  for (std::size_t i = 0; i < plan.size(); ++i)
    bodies.emplace_back(puppet.GetRagdoll().limbs[i], puppet.MakeBody(plan, i));
  for (const auto& [limb, made] : bodies) {
    world.SetComponent(limb, made.pose);
    world.SetComponent(limb, ignored);
    world.SetComponent(limb, made.collider);
    world.SetComponent(limb, made.body);
    if (made.joint) world.SetComponent(limb, *made.joint);
  }
}

/// Takes the entity's own body away or gives it back. A figure that something wears stays where that has it.
void SettleOwnBody(World& world, EntityID entity, Puppet& puppet) {
  const auto* found = world.TryGetComponent<LimpComponent>(entity);
  if (found != nullptr) puppet.CarryLimbs(*found);
  if (!puppet.IsLimp()) return GiveBodyBack(world, entity);
  if (found != nullptr || FindWearer(world, entity)) return;
  LimpComponent limp = puppet.MakeLimp();
  Stow(world, entity, limp.collider);
  Stow(world, entity, limp.rigidBody);
  Stow(world, entity, limp.character);
  world.AddComponent(entity, limp);
}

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
  /// True if it changed the pose. The puppet is opened anew after each change of structure.
  bool Update(World& world, EntityID entity, float seconds) {
    const detail::Rig& rig = rigs.Get(world, entity);
    CheckRagdoll(world.GetComponent<RagdollComponent>(entity), rig);
    if (!world.HasComponent<AnimationController>(entity)) world.AddComponent<AnimationController>(entity);
    const auto open = [&] { return Puppet::Open(world, entity, rig, seconds); };
    const auto isReady = [](const Puppet& puppet) { return puppet.IsWhole() && puppet.HasBodies(); };

    if (const auto puppet = open(); puppet && !isReady(*puppet)) {
      const std::vector<LimbPlan> plan = detail::PlanLimbs(rig, rig.GetShapes(), puppet->GetRagdoll());
      (puppet->IsWhole() && puppet->Fits(plan) ? MakeBodies : MakeLimbs)(world, entity, *puppet, plan);
    }
    if (auto puppet = open(); puppet && isReady(*puppet)) SettleOwnBody(world, entity, *puppet);
    auto puppet = open();
    if (!puppet || !isReady(*puppet)) return false;

    if (auto* limp = world.TryGetComponent<LimpComponent>(entity))
      puppet->FollowLimbs(*limp, rig.GetSoleHeight());
    puppet->Run(blended);
    for (const RagdollComponent::Impulse& push : std::exchange(puppet->GetRagdoll().impulses, {}))
      errors.Try(world, entity, [&] { puppet->Push(push); });
    return true;
  }

  detail::RigCache rigs;
  detail::ErrorLog errors{"ragdolls", detail::ErrorLog::Repeat::Never};
  ErrorHandler handler;
  std::vector<BonePose> blended;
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
      if (!ragdoll.limbs.empty()) DropLimbs(world, entity);
      return;
    }
    state.errors.Try(world, entity, [&] { hasPosed |= state.Update(world, entity, deltaTime); });
  });
  // AnimationUpdateSystem reports what is wrong with them.
  detail::ErrorLog ignored("", detail::ErrorLog::Repeat::Never);
  if (hasPosed) detail::PlaceFollowers(world, state.rigs, ignored);
  detail::ReportErrors(state.errors.End(world), state.handler);
}

}  // namespace tumbler
