#include "bodies.hpp"

#include <algorithm>

#include <tumbler/ai/agent.hpp>
#include <tumbler/ai/movement.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/physics/rigid_body.hpp>
#include <tumbler/physics/update_system.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/area.hpp>
#include <tumbler/scene/spline_follower.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "checks.hpp"
#include "ground.hpp"
#include "scene/shared/lineage.hpp"

namespace tumbler::detail::ai {
namespace {

bool IsOnFoot(const World& world, EntityID entity) {
  return world.HasComponent<MovementComponent>(entity) || world.HasComponent<AIComponent>(entity) ||
         world.HasComponent<CharacterControllerComponent>(entity);
}

/// How far the feet are above the position, and the height. Two floats come back in a register.
glm::vec2 MeasureStance(const World& world, EntityID entity, const glm::vec3& scale) {
  using ShapeType = ColliderComponent::ShapeType;
  if (const auto* character = world.TryGetComponent<CharacterControllerComponent>(entity))
    return {0.0f, character->height};
  const auto* collider = world.TryGetComponent<ColliderComponent>(entity);
  if (collider != nullptr && !collider->isTrigger && collider->shapeType <= ShapeType::Capsule) {
    const float across = std::abs(collider->dimensions.x * scale.x);
    const float up = std::abs(collider->dimensions.y * scale.y);
    const float height = collider->shapeType == ShapeType::Box      ? up
                         : collider->shapeType == ShapeType::Sphere ? across
                                                                    : std::max(across, up);
    return {collider->offset.y * scale.y - 0.5f * height, height};
  }
  const auto* walker = world.TryGetComponent<MovementComponent>(entity);
  return {walker != nullptr ? -walker->baseOffset : 0.0f, kUsualHeight};
}

}  // namespace

Stance GetStance(const World& world, EntityID entity, const Transform& pose) {
  const glm::vec2 measures = MeasureStance(world, entity, pose.scale);
  return {{pose.position.x, pose.position.y + measures.x, pose.position.z}, measures.y};
}

std::optional<Stance> FindStance(const World& world, EntityID entity) {
  const auto* pose = world.TryGetComponent<Transform>(entity);
  if (pose == nullptr) return std::nullopt;
  const Stance stance = GetStance(world, entity, *pose);
  return IsUsable(stance.feet) && IsUsable(stance.GetEyes()) ? std::optional(stance) : std::nullopt;
}

bool IsLiving(const World& world, EntityID entity) {
  const auto* agent = world.TryGetComponent<AIComponent>(entity);
  return world.IsAlive(entity) && !IsDead(world.TryGetComponent<HealthComponent>(entity)) &&
         (agent == nullptr || agent->state != AIComponent::State::Dead);
}

bool IsInPlay(const World& world, EntityID entity) {
  return IsActive(world, entity) && IsLiving(world, entity);
}

bool IsScenery(const World& world, EntityID collider) {
  return !FindInLineage(world, collider, [&world](EntityID entity) {
    const auto* body = world.TryGetComponent<RigidBodyComponent>(entity);
    return (body != nullptr && body->type != BodyType::Static) || IsOnFoot(world, entity) ||
           world.HasComponent<SplineFollowerComponent>(entity);
  });
}

bool Sight::IsPossible(const World& world) {
  const auto* physics = world.TryGetResource<Physics>();
  return physics != nullptr && physics->system != nullptr;
}

void Sight::Cast(const World& world, const glm::vec3& from, const glm::vec3& to) {
  m_hits.clear();
  const float length = glm::distance(from, to);
  if (!IsPossible(world) || !(length > 1e-3f && length < kMost)) return;
  world.GetResource<Physics>()->CastRayAll(world, {from, to - from, length}, m_hits,
                                           {.layerMask = m_layerMask});
}

bool Sight::IsBlocked(const World& world, const glm::vec3& from, const glm::vec3& to, EntityID subject) {
  Cast(world, from, to);
  return std::ranges::any_of(m_hits, [&](const QueryHit& hit) {
    if (FindInLineage(world, hit.collider,
                      [&](EntityID entity) { return entity == subject || IsOnFoot(world, entity); }))
      return false;
    const bool carriesSubject =
        FindInLineage(world, subject, [&](EntityID entity) { return entity == hit.collider; }) &&
        !IsScenery(world, hit.collider);
    return !carriesSubject;
  });
}

std::optional<QueryHit> Sight::FindWall(const World& world, const glm::vec3& from, const glm::vec3& to) {
  Cast(world, from, to);
  const auto wall =
      std::ranges::find_if(m_hits, [&](const QueryHit& hit) { return IsScenery(world, hit.collider); });
  return wall != m_hits.end() ? std::optional(*wall) : std::nullopt;
}

Random ForkRandom(const World& world, EntityID entity, std::uint64_t purpose) {
  const auto* shared = world.TryGetResource<Random>();
  return (shared != nullptr ? *shared : Random{})
      .Fork(std::uint64_t{entity.GetGeneration()} << 32 | entity.GetSlot())
      .Fork(purpose);
}

std::optional<glm::dvec3> TakeShift(const World& world, EntityID entity, std::optional<glm::dvec3>& origin) {
  const auto* known = world.TryGetResource<WorldOrigin>();
  const glm::dvec3 now = known != nullptr ? known->totalOffset : glm::dvec3(0.0);
  // A streamed scene is written for the unshifted world.
  if (!origin) origin = world.HasComponent<AreaMemberComponent>(entity) ? glm::dvec3(0.0) : now;
  if (*origin == now) return std::nullopt;
  return now - *std::exchange(origin, now);
}

}  // namespace tumbler::detail::ai
