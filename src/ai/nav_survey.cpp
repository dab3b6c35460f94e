// Notes in each region's NavBakeComponent what stands in it.

#include <algorithm>

#include <tumbler/appearance/terrain.hpp>
#include <tumbler/appearance/water.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/physics/rigid_body.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/hierarchy.hpp>
#include <tumbler/scene/spline_follower.hpp>

#include "bodies.hpp"
#include "digest.hpp"
#include "ground.hpp"
#include "navigator.hpp"
#include "physics/shared/shape_mesh.hpp"

namespace tumbler::detail::ai {
namespace {

/// How far a solid may stray from where it was baked.
struct Leeway {
  float metres;
  float degrees;
};

/// Enough that the rounding of a shifted origin bakes nothing again.
constexpr Leeway kColliderLeeway{0.002f, 0.001f};
constexpr float kObstacleDegrees = 2.0f;

bool IsWithin(const glm::vec3& a, const glm::vec3& b, float most) {
  return glm::all(glm::lessThanEqual(glm::abs(a - b), glm::vec3(most)));
}

/// Edits a list of solids in place as they are offered in order of id, so that a quiet tick writes nothing.
class SolidList {
 public:
  explicit SolidList(std::vector<NavSolid>& solids) : m_solids(solids) {}

  /// Whether the list has it already, near enough.
  bool Keep(const NavSolid& solid, Leeway leeway) {
    while (m_next < m_solids.size() && m_solids[m_next].entity < solid.entity) ++m_next;
    if (m_next == m_solids.size()) return false;
    const NavSolid& old = m_solids[m_next];
    if (old.entity != solid.entity || old.shape != solid.shape || old.meshIndex != solid.meshIndex ||
        old.size != solid.size || !IsWithin(old.position, solid.position, leeway.metres) ||
        !IsWithin(old.rotation, solid.rotation, leeway.degrees))
      return false;
    if (m_kept != m_next) m_solids[m_kept] = old;
    ++m_kept;
    ++m_next;
    return true;
  }

  void Add(const NavSolid& solid) { m_added.push_back(solid); }

  /// Whether anything came or went.
  bool Finish() {
    if (m_added.empty() && m_kept == m_solids.size()) return false;
    m_solids.resize(m_kept);
    m_solids.insert(m_solids.end(), m_added.begin(), m_added.end());
    std::ranges::sort(m_solids, {}, &NavSolid::entity);
    return true;
  }

 private:
  std::vector<NavSolid>& m_solids;
  std::vector<NavSolid> m_added;
  std::size_t m_next = 0;
  std::size_t m_kept = 0;
};

int FindColliderMesh(const World& world, EntityID entity, const ColliderComponent& collider) {
  using ShapeType = ColliderComponent::ShapeType;
  if (collider.shapeType != ShapeType::Mesh && collider.shapeType != ShapeType::ConvexHull) return -1;
  return FindShapeMesh(world, entity, collider.meshIndex);
}

int GetBakedResolution(const TerrainComponent& terrain) {
  return terrain.resolution != 0 ? terrain.resolution : TerrainComponent::kDefaultResolution;
}

bool CanBeMade(const World& world, const TerrainComponent& terrain) {
  try {
    return TerrainSystem::GetField(world, terrain) != nullptr;
  } catch (const Error&) {
    return false;  // Physics reports it.
  }
}

bool IsAsBaked(const TerrainComponent& terrain, const glm::vec3& position, const NavTerrain& baked) {
  return terrain.heightmap == baked.heightmap && GetBakedResolution(terrain) == baked.resolution &&
         terrain.terrainSize == baked.size && terrain.heightScale == baked.heightScale &&
         terrain.edits == baked.edits && IsWithin(position, baked.position, kColliderLeeway.metres);
}

struct Surveyor {
  const World& world;
  SolidShapes& shapes;
  NavBakeComponent& bake;
  glm::vec3 centre;

  [[nodiscard]] bool MayMatter(const NavSolid& solid) const {
    const NavRegionComponent& region = bake.settings;
    const float reach = shapes.GetReach(solid) + region.agentRadius + region.agentHeight;
    return glm::all(glm::lessThanEqual(glm::abs(solid.position), region.extents + reach));
  }

  [[nodiscard]] bool ListColliders() const {
    static_assert(static_cast<int>(ColliderComponent::ShapeType::ConvexHull) ==
                  static_cast<int>(NavSolid::Shape::ConvexHull));
    SolidList list(bake.colliders);
    // As much as can be is left to the view, which is far quicker than asking of each.
    const auto colliders =
        world
            .GetEntitiesWith<ColliderComponent, Transform, Optional<ActiveComponent>,
                             Optional<RigidBodyComponent>, Optional<Parent>>()
            .Without<MovementComponent, AIComponent, CharacterControllerComponent, SplineFollowerComponent>();
    for (const auto [entity, collider, pose, active, body, parent] : colliders.each()) {
      if (collider.isTrigger || !IsActive(active) || (body != nullptr && body->type != BodyType::Static) ||
          (parent != nullptr && !IsScenery(world, parent->entity)))
        continue;
      const glm::vec3 position =
          collider.offset == glm::vec3(0.0f) ? pose.position : pose.TransformPoint(collider.offset);
      const NavSolid solid{entity,
                           static_cast<NavSolid::Shape>(collider.shapeType),
                           position - centre,
                           pose.rotation,
                           collider.dimensions * pose.scale,
                           FindColliderMesh(world, entity, collider)};
      try {
        if (!list.Keep(solid, kColliderLeeway) && MayMatter(solid)) list.Add(solid);
      } catch (const Error&) {
        continue;  // Physics reports it.
      }
    }
    return list.Finish();
  }

  [[nodiscard]] bool ListObstacles(ErrorLog& errors) const {
    SolidList list(bake.obstacles);
    // A walker would be caught in its own hole, and others avoid it anyway.
    world.GetEntitiesWith<NavObstacleComponent, Transform>().Without<MovementComponent, AIComponent>().each(
        [&](EntityID entity, const NavObstacleComponent& obstacle, const Transform& pose) {
          if (!IsActive(world, entity)) return;
          errors.Try(world, entity, [&] {
            CheckEnum(obstacle.shape, NavObstacleComponent::Shape::Cylinder, "shape");
            RequireRange(obstacle.size, 0.0f, kFarthest, "size");
            const bool isBox = obstacle.shape == NavObstacleComponent::Shape::Box;
            const NavSolid solid{entity,
                                 isBox ? NavSolid::Shape::Box : NavSolid::Shape::Cylinder,
                                 pose.position - centre,
                                 {0.0f, isBox ? pose.rotation.y : 0.0f, 0.0f},
                                 obstacle.size * pose.scale};
            const Leeway leeway = obstacle.carveOnMove
                                      ? Leeway{0.5f * bake.settings.cellSize, kObstacleDegrees}
                                      : Leeway{kMost, kMost};
            if (!list.Keep(solid, leeway) && MayMatter(solid)) list.Add(solid);
          });
        });
    return list.Finish();
  }

  /// Like an obstacle, each cuts the floors in its box and up to an agent's height below that.
  [[nodiscard]] bool ListWaters() const {
    SolidList list(bake.waters);
    const NavRegionComponent& region = bake.settings;
    world.GetEntitiesWith<WaterPlaneComponent>().each([&](EntityID entity, const WaterPlaneComponent& water) {
      const float wading = 0.5f * region.agentHeight;
      if (!water.floatsBodies || !(water.depth > wading) || !IsActive(world, entity)) return;
      const NavSolid solid{.entity = entity,
                           .position = Above(GetPlace(entity), -0.5f * (water.depth + wading)),
                           .size = {water.size.x, water.depth - wading, water.size.y}};
      if (IsUsable(solid.position) && IsUsable(solid.size) &&
          !list.Keep(solid, {0.5f * region.cellSize, 0.0f}) && MayMatter(solid))
        list.Add(solid);
    });
    return list.Finish();
  }

  /// Whether any came, went or changed.
  [[nodiscard]] bool ListTerrains() const {
    std::vector<NavTerrain>& baked = bake.terrains;
    const NavRegionComponent& region = bake.settings;
    std::size_t count = 0;
    bool hasChanged = false;
    world.GetEntitiesWith<TerrainComponent>().each([&](EntityID entity, const TerrainComponent& terrain) {
      const glm::vec3 position = GetPlace(entity);
      const glm::vec2 reach = Flat(region.extents) + 0.5f * terrain.terrainSize + region.agentRadius;
      if (!terrain.generateCollider || !IsActive(world, entity) || !IsUsable(position) ||
          !glm::all(glm::lessThanEqual(glm::abs(Flat(position)), reach)))
        return;
      if (count < baked.size() && baked[count].entity == entity &&
          IsAsBaked(terrain, position, baked[count])) {
        ++count;
        return;
      }
      if (!CanBeMade(world, terrain)) return;
      if (count == baked.size()) baked.emplace_back();
      baked[count++] = {entity,
                        position,
                        terrain.heightmap,
                        GetBakedResolution(terrain),
                        terrain.terrainSize,
                        terrain.heightScale,
                        terrain.edits};
      hasChanged = true;
    });
    hasChanged = hasChanged || count != baked.size();
    baked.resize(count);
    return hasChanged;
  }

  [[nodiscard]] glm::vec3 GetPlace(EntityID entity) const {
    const auto* pose = world.TryGetComponent<Transform>(entity);
    return (pose != nullptr ? pose->position : glm::vec3(0.0f)) - centre;
  }

  void Seal() const {
    const NavRegionComponent& region = bake.settings;
    Digest digest;
    digest.Add(region.extents).Add(region.agentRadius).Add(region.agentHeight).Add(region.maxSlope);
    digest.Add(region.maxClimb).Add(region.cellSize).Add(std::uint64_t{bake.colliders.size()});
    for (const std::vector<NavSolid>* solids : {&bake.colliders, &bake.obstacles, &bake.waters}) {
      for (const NavSolid& solid : *solids) digest.Add(shapes.GetDigest(solid));
    }
    for (const NavTerrain& terrain : bake.terrains)
      digest.Add(terrain.position).Add(shapes.GetTerrain(terrain).field->GetHash());
    bake.digest = digest.Get();
  }
};

void SurveyRegion(World& world, EntityID entity, bool isForced, SolidShapes& shapes, ErrorLog& errors) {
  const NavRegionComponent region = world.GetComponent<NavRegionComponent>(entity);
  const bool isNew = !world.HasComponent<NavBakeComponent>(entity);
  if (!isNew && !isForced && !region.autoRebuild) return;
  static_cast<void>(TileGrid(region));
  const glm::vec3 centre = GetOrAdd<Transform>(world, entity).position;
  CheckPoint(centre, "its position");

  auto& bake = GetOrAdd<NavBakeComponent>(world, entity);
  const bool isAfresh = isNew || isForced || bake.settings != region;
  if (isAfresh) bake = {region};
  const Surveyor surveyor{world, shapes, bake, centre};
  const bool hasNewGround = surveyor.ListTerrains();
  const bool hasNewWater = surveyor.ListWaters();
  const bool hasNewWalls = surveyor.ListColliders() || hasNewGround || isAfresh;
  if (surveyor.ListObstacles(errors) || hasNewWalls || hasNewWater) surveyor.Seal();
  if (hasNewWalls) bake.isCoverStale = true;
}

}  // namespace

void SurveyRegions(World& world, bool isForced, ErrorLog& errors) {
  for (const EntityID entity : world.GetEntitiesWith<NavBakeComponent>().Without<NavRegionComponent>())
    world.RemoveComponent<NavBakeComponent>(entity);
  SolidShapes& shapes = GetNavigator(world).GetShapes();
  for (const EntityID entity : world.GetEntitiesWith<NavRegionComponent>()) {
    if (IsActive(world, entity))
      errors.Try(world, entity, [&] { SurveyRegion(world, entity, isForced, shapes, errors); });
  }

  Navigator& navigator = GetNavigator(world);
  for (const EntityID entity : world.GetEntitiesWith<NavRegionComponent>()) {
    const NavMesh* mesh = navigator.FindMesh(entity);
    if (mesh != nullptr && !mesh->GetFailure().empty()) errors.Add(world, entity, mesh->GetFailure());
  }
}

}  // namespace tumbler::detail::ai
