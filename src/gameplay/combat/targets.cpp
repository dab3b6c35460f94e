#include "targets.hpp"

#include <algorithm>

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/gameplay/destruction.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/physics/body_2d.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/physics/update_system.hpp>
#include <tumbler/scene/active.hpp>

#include "physics/shared/shape_mesh.hpp"

namespace tumbler::detail::gameplay {
namespace {

const PhysicsSystem* FindCombatPhysics(const World& world) {
  const auto* physics = world.TryGetResource<Physics>();
  return physics != nullptr ? physics->system : nullptr;
}

template <class Points>
std::optional<OwnBox> BoxRound(const Points& points) {
  if (points.empty()) return std::nullopt;
  auto low = points[0];
  auto high = points[0];
  for (const auto& point : points) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  OwnBox box;
  for (int axis = 0; axis < low.length(); ++axis) {
    box.center[axis] = 0.5f * (low[axis] + high[axis]);
    box.size[axis] = high[axis] - low[axis];
  }
  return box;
}

std::optional<OwnBox> FindMeshBox(const World& world, EntityID entity, int ownMesh) {
  const auto* library = world.TryGetResource<AssetLibrary>();
  const int mesh = FindShapeMesh(world, entity, ownMesh);
  return library != nullptr && mesh >= 0 ? BoxRound(library->GetMesh(mesh).positions) : std::nullopt;
}

OwnBox GetColliderBox(const World& world, EntityID entity, const ColliderComponent& collider) {
  using Shape = ColliderComponent::ShapeType;
  const glm::vec3& size = collider.dimensions;
  if (collider.shapeType == Shape::Box) return {collider.offset, size};
  if (collider.shapeType == Shape::Sphere) return {collider.offset, glm::vec3(size.x), true};
  if (collider.shapeType == Shape::Capsule)
    return {collider.offset, {size.x, std::max(size.x, size.y), size.x}};
  const OwnBox mesh = FindMeshBox(world, entity, collider.meshIndex).value_or(OwnBox{});
  return {collider.offset + mesh.center * size, mesh.size * size};
}

OwnBox GetColliderBox(const Collider2D& collider) {
  using Shape = Collider2D::ShapeType;
  const bool isRound = collider.shapeType == Shape::Circle;
  const glm::vec3 size(isRound ? glm::vec2(collider.dimensions.x) : collider.dimensions, 1.0f);
  OwnBox box{.size = glm::vec3(1.0f)};
  if (collider.shapeType >= Shape::Polygon) box = BoxRound(collider.points).value_or(box);
  box.size.z = 1.0f;
  return {glm::vec3(collider.offset, 0.0f) + box.center * size, box.size * size, isRound, true};
}

/// A box in the world.
struct PlacedBox {
  OwnBox box;
  glm::quat rotation = glm::quat::wxyz(1.0f, 0.0f, 0.0f, 0.0f);
};

std::optional<PlacedBox> FindSolidBox(const World& world, EntityID entity) {
  const auto* solid = world.TryGetComponent<ColliderComponent>(entity);
  const auto* planar = world.TryGetComponent<Collider2D>(entity);
  const bool isCharacter = world.HasComponent<CharacterControllerComponent>(entity);
  if (!isCharacter && (solid == nullptr || solid->isTrigger) && (planar == nullptr || planar->isTrigger))
    return std::nullopt;
  Transform pose = GetPoseOrOrigin(world, entity);
  if (isCharacter) pose = {pose.position};
  OwnBox box = *FindOwnBox(world, entity);
  box.center = pose.TransformPoint(box.center);
  box.size = glm::abs(box.size * pose.scale);
  return PlacedBox{box, pose.GetQuaternion()};
}

glm::vec3 ClampIntoBox(const PlacedBox& placed, const glm::vec3& point) {
  glm::vec3 center = placed.box.center;
  if (placed.box.isPlanar) center.z = point.z;
  const glm::vec3 half = 0.5f * placed.box.size;
  const glm::vec3 away = point - center;
  if (placed.box.isRound) return glm::length(away) <= half.x ? point : center + half.x * UnitOrZero(away);
  const glm::vec3 within = glm::conjugate(placed.rotation) * away;
  const glm::vec3 clamped = glm::clamp(within, -half, half);
  return clamped == within ? point : center + placed.rotation * clamped;
}

template <class Component>
void AddVictimsByPosition(const World& world, const glm::vec3& center, float radius,
                          std::vector<EntityID>& victims) {
  world.GetEntitiesWith<Component, Transform>().each(
      [&](EntityID entity, const Component& /*component*/, const Transform& pose) {
        const glm::vec3 away = pose.position - center;
        if (glm::dot(away, away) <= radius * radius) victims.push_back(entity);
      });
}

/// A body may be made of several victims, such as a tank and its turret.
void AddVictimsOfBody(const World& world, EntityID body, const glm::vec3& center, float radius,
                      std::vector<EntityID>& victims) {
  victims.push_back(FindVictim(world, body));
  for (const EntityID part : ListFamily(world, body)) {
    if (part != body && FindVictim(world, part) == part &&
        glm::distance(GetNearestPoint(world, part, center), center) <= radius)
      victims.push_back(part);
  }
}

void KeepReachable(const World& world, const Attack& attack, std::vector<EntityID>& entities) {
  std::ranges::sort(entities);
  entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
  std::erase_if(entities, [&](EntityID entity) { return !attack.CanReach(world, entity); });
}

}  // namespace

std::optional<OwnBox> FindOwnBox(const World& world, EntityID entity) {
  if (const auto* character = world.TryGetComponent<CharacterControllerComponent>(entity)) {
    const float width = 2.0f * character->radius;
    return OwnBox{{0.0f, 0.5f * character->height, 0.0f}, {width, character->height, width}};
  }
  if (const auto* collider = world.TryGetComponent<ColliderComponent>(entity))
    return GetColliderBox(world, entity, *collider);
  if (const auto* collider = world.TryGetComponent<Collider2D>(entity)) return GetColliderBox(*collider);
  return FindMeshBox(world, entity, -1);
}

bool IsPartOf(const World& world, EntityID entity, EntityID whole) {
  return whole && FindInLineage(world, entity, [whole](EntityID other) { return other == whole; });
}

EntityID FindVictim(const World& world, EntityID collider) {
  return FindInLineage(world, collider, [&world](EntityID entity) {
    return world.HasComponent<HealthComponent>(entity) || world.HasComponent<DestructibleComponent>(entity);
  });
}

glm::vec3 GetCenterOf(const World& world, EntityID entity) {
  const std::optional<PlacedBox> placed = FindSolidBox(world, entity);
  return placed ? placed->box.center : GetPoseOrOrigin(world, entity).position;
}

glm::vec3 GetNearestPoint(const World& world, EntityID entity, const glm::vec3& point) {
  glm::vec3 nearest = GetPoseOrOrigin(world, entity).position;
  for (const EntityID part : ListFamily(world, entity)) {
    const std::optional<PlacedBox> placed = FindSolidBox(world, part);
    if (!placed) continue;
    const glm::vec3 candidate = ClampIntoBox(*placed, point);
    if (glm::distance(candidate, point) < glm::distance(nearest, point)) nearest = candidate;
  }
  return nearest;
}

void PushBody(World& world, EntityID body, const glm::vec3& impulse, const glm::vec3& point) {
  const auto* solid = world.TryGetComponent<RigidBodyComponent>(body);
  const auto* planar = world.TryGetComponent<RigidBody2D>(body);
  const bool isDynamic = solid != nullptr ? solid->type == BodyType::Dynamic
                                          : planar != nullptr && planar->type == BodyType::Dynamic;
  const PhysicsSystem* physics = isDynamic ? FindCombatPhysics(world) : nullptr;
  if (physics != nullptr) physics->AddImpulseAt(world, body, impulse, point);
}

bool Attack::CanReach(const World& world, EntityID collider) const {
  EntityID masked;
  const EntityID own = FindInLineage(world, collider, [&](EntityID entity) {
    if (!masked && world.HasComponent<CollisionMaskComponent>(entity)) masked = entity;
    return entity == cause || entity == spared;
  });
  return !own && IsActive(world, collider) && CanHit(world, cause, masked);
}

Reached FindReached(const World& world, const Attack& attack, const glm::vec3& center, float radius) {
  constexpr float kSmallestSphere = 1e-3f;
  constexpr float kLargestSphere = 1e6f;
  Reached reached;
  if (const PhysicsSystem* physics = FindCombatPhysics(world)) {
    const QueryShape sphere{.dimensions =
                                glm::vec3(std::clamp(2.0f * radius, kSmallestSphere, kLargestSphere))};
    std::vector<EntityID> planar;
    physics->Overlap(world, sphere, center, reached.bodies);
    physics->Overlap(world, sphere, center, planar, {.space = PhysicsSpace::TwoD});
    reached.bodies.insert(reached.bodies.end(), planar.begin(), planar.end());
    KeepReachable(world, attack, reached.bodies);
  }
  for (const EntityID body : reached.bodies) AddVictimsOfBody(world, body, center, radius, reached.victims);
  AddVictimsByPosition<HealthComponent>(world, center, radius, reached.victims);
  AddVictimsByPosition<DestructibleComponent>(world, center, radius, reached.victims);
  KeepReachable(world, attack, reached.victims);
  return reached;
}

Tracer::Tracer(const World& world, std::vector<QueryHit>& scratch)
    : m_world(world),
      m_scratch(scratch),
      m_physics(FindCombatPhysics(world)),
      m_hasPlanar(!world.GetEntitiesWith<Collider2D>().IsEmpty()) {}

std::optional<QueryHit> Tracer::Trace(const Attack& attack, const Ray& ray, Skip skip) const {
  RayQuery query = Ask(attack, ray);
  Cast({&query, 1});
  return Finish(attack, ray, query.hit ? &*query.hit : nullptr, skip);
}

void Tracer::Cast(std::span<RayQuery> queries) const {
  if (m_physics != nullptr) m_physics->CastRays(m_world, queries);
}

std::optional<QueryHit> Tracer::Finish(const Attack& attack, const Ray& ray, const QueryHit* first,
                                       Skip skip) const {
  RayQuery query = Ask(attack, ray);
  if (first != nullptr) query.hit = *first;
  std::optional<QueryHit> nearest = LookPast(attack, query, skip);
  if (!m_hasPlanar) return nearest;

  // Physics measures a 2D ray within the plane.
  const float share = glm::length(glm::vec2(ray.direction));
  if (share < 1e-6f) return nearest;
  query = Ask(attack, {ray.origin, ray.direction, share * ray.maxDistance}, PhysicsSpace::TwoD);
  Cast({&query, 1});
  std::optional<QueryHit> planar = LookPast(attack, query, skip);
  if (!planar) return nearest;
  planar->distance /= share;
  planar->point.z += ray.direction.z * planar->distance;
  return nearest && nearest->distance <= planar->distance ? nearest : planar;
}

/// The query's hit if that stands, or else the first behind it that does.
std::optional<QueryHit> Tracer::LookPast(const Attack& attack, const RayQuery& query, Skip skip) const {
  const auto stands = [&](const QueryHit& hit) {
    return attack.CanReach(m_world, hit.collider) && !skip(hit);
  };
  if (!query.hit || stands(*query.hit)) return query.hit;
  m_physics->CastRayAll(m_world, query.ray, m_scratch, query.filter);
  const auto found = std::ranges::find_if(m_scratch, stands);
  return found != m_scratch.end() ? std::optional(*found) : std::nullopt;
}

}  // namespace tumbler::detail::gameplay
