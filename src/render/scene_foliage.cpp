#include "scene_foliage.hpp"

#include <tumbler/physics/character.hpp>
#include <tumbler/physics/rigid_body.hpp>
#include <tumbler/physics/soft_body.hpp>
#include <tumbler/physics/update_system.hpp>
#include <tumbler/physics/vehicle.hpp>
#include <tumbler/scene/world_origin.hpp>

namespace tumbler::detail {
namespace {

/// What a volume's plants stand on: the terrains that reach into its box, or with none its static colliders,
/// or with none of those the level of its position.
class FoliageGround {
 public:
  FoliageGround(const World& world, std::span<const DrawnTerrain> terrains, const glm::vec3& position,
                const glm::vec3& extents)
      : m_world(world), m_position(position), m_extents(extents) {
    for (const DrawnTerrain& terrain : terrains) {
      const Bounds bounds = terrain.GetBounds();
      if (glm::all(
              glm::lessThanEqual(glm::abs(bounds.GetCentre() - position), bounds.GetExtents() + extents)))
        m_terrains.push_back(&terrain);
    }
    const auto* physics = world.TryGetResource<Physics>();
    if (!m_terrains.empty() || physics == nullptr || physics->system == nullptr) return;
    m_physics = physics->system;
    m_physics->Overlap(world, {QueryShape::Type::Box, glm::clamp(2.0f * extents, 0.01f, 1e4f)}, position,
                       m_solids);
    std::erase_if(m_solids, [&world](EntityID entity) {
      const auto* body = world.TryGetComponent<RigidBodyComponent>(entity);
      return (body != nullptr && body->type != BodyType::Static) || !world.HasComponent<Transform>(entity) ||
             world.HasComponent<CharacterControllerComponent>(entity) ||
             world.HasComponent<SoftBodyComponent>(entity) || world.HasComponent<VehicleComponent>(entity);
    });
  }

  [[nodiscard]] bool IsOfColliders() const { return !m_solids.empty(); }
  [[nodiscard]] float GetAltitude() const { return m_position.y - FromUnshifted(m_world, glm::vec3(0.0f)).y; }

  /// Numbers that stay the same while the ground does, through origin shifts too.
  void Describe(std::vector<double>& numbers) const {
    const auto add = [&numbers](const glm::vec3& vector) {
      for (int axis = 0; axis < 3; ++axis) numbers.push_back(std::round(100.0 * vector[axis]));
    };
    numbers.clear();
    add(glm::vec3(GetAltitude()));
    for (const DrawnTerrain* terrain : m_terrains) {
      numbers.push_back(static_cast<double>(terrain->shape->GetField().GetHash()));
      add(terrain->position - m_position);
    }
    for (const EntityID entity : m_solids) {
      const auto& pose = m_world.GetComponent<Transform>(entity);
      for (const glm::vec3& vector : {pose.position - m_position, pose.rotation, pose.scale}) add(vector);
      if (const auto* collider = m_world.TryGetComponent<ColliderComponent>(entity))
        add(collider->dimensions);
    }
  }

  std::optional<GroundPoint> Find(glm::vec2 spot) {
    if (IsOfColliders()) return FindOnColliders(spot);
    if (m_terrains.empty()) return GroundPoint{};
    std::optional<GroundPoint> highest;
    for (const DrawnTerrain* terrain : m_terrains) {
      const HeightField& field = terrain->shape->GetField();
      const glm::vec3 offset = m_position - terrain->position;
      const glm::vec2 point = spot + glm::vec2(offset.x, offset.z);
      const float height = field.GetHeight(point) - offset.y;
      if (field.Contains(point) && (!highest || height > highest->height))
        highest = {height, field.GetNormal(point)};
    }
    return highest;
  }

 private:
  std::optional<GroundPoint> FindOnColliders(glm::vec2 spot) {
    const Ray down{
        m_position + glm::vec3(spot.x, m_extents.y, spot.y), {0.0f, -1.0f, 0.0f}, 2.0f * m_extents.y};
    m_physics->CastRayAll(m_world, down, m_hits);
    for (const QueryHit& hit : m_hits) {
      if (!std::ranges::binary_search(m_solids, hit.entity)) continue;
      if (hit.distance == 0.0f) break;
      return GroundPoint{hit.point.y - m_position.y, hit.normal};
    }
    return std::nullopt;
  }

  const World& m_world;
  glm::vec3 m_position;
  glm::vec3 m_extents;
  std::vector<const DrawnTerrain*> m_terrains;
  const PhysicsSystem* m_physics = nullptr;
  std::vector<EntityID> m_solids;
  std::vector<QueryHit> m_hits;
};

}  // namespace

void SceneFoliage::Update(const SceneInputs& inputs, std::span<const DrawnTerrain> terrains,
                          MeshCache& meshes, InstanceTable& table) {
  inputs.ForEach<FoliageVolumeComponent>(
      [&](EntityID entity, const FoliageVolumeComponent& volume, const Placement& placement) {
        // Bodies follow their components at the next tick, so colliders are looked at again a little later.
        constexpr int kSettlingFrames = 16;
        volume.Verify();
        Stand& stand = m_stands[entity];
        FoliageGround ground(inputs.world, terrains, placement.pose.position, volume.extents);
        ground.Describe(m_ground);
        const bool hasChanged = stand.volume != volume || stand.ground != m_ground;
        const bool isStale = hasChanged || stand.framesToSettle == 1;
        stand.framesToSettle =
            hasChanged && ground.IsOfColliders() ? kSettlingFrames : std::max(stand.framesToSettle - 1, 0);
        if (isStale) {
          stand.plants = ScatterFoliage(volume, ground.GetAltitude(),
                                        [&ground](glm::vec2 spot) { return ground.Find(spot); });
          stand.volume = volume;
          stand.ground = m_ground;
        }
        const Placement before = std::exchange(stand.placement, placement);
        if (isStale || before.pose.position != placement.pose.position || before.mask != placement.mask)
          Show(stand, meshes, table);
        stand.isInUse = true;
      });
  for (auto entry = m_stands.begin(); entry != m_stands.end();) {
    if (std::exchange(entry->second.isInUse, false)) {
      ++entry;
      continue;
    }
    for (const std::uint32_t instance : entry->second.instances) table.Remove(instance);
    entry = m_stands.erase(entry);
  }
}

void SceneFoliage::Show(Stand& stand, MeshCache& meshes, InstanceTable& table) {
  std::vector<std::pair<MeshInstance, Look>> models;
  for (const FoliageSpecies& species : stand.volume.species) {
    const GpuMesh* mesh =
        species.meshIndex >= 0 && stand.volume.cullDistance > 0.0f ? &meshes.Get(species.meshIndex) : nullptr;
    float height = 1e-3f;
    for (const GpuMesh::Part& part : mesh != nullptr ? mesh->GetParts() : std::span<const GpuMesh::Part>())
      height = std::max(height, part.bounds.max.y);
    models.emplace_back(MeshInstance{.mask = stand.placement.mask,
                                     .flags = MeshInstance::kReceivesShadows |
                                              (species.castShadows ? MeshInstance::kCastsShadows : 0),
                                     .reach = stand.volume.cullDistance,
                                     .sway = species.sway,
                                     .height = height},
                        Look{.mesh = mesh, .material = species.materialIndex});
  }

  std::size_t count = 0;
  for (const Plant& plant : stand.plants) {
    auto [instance, look] = models[plant.species];
    if (look.mesh == nullptr) continue;
    BonePose pose = plant.pose;
    pose.position += stand.placement.pose.position;
    instance.rows = glm::transpose(pose.GetMatrix());
    if (count < stand.instances.size()) {
      table.Set(stand.instances[count], instance, look);
    } else {
      stand.instances.push_back(table.Add(instance, look));
    }
    ++count;
  }
  for (const std::uint32_t instance : std::span(stand.instances).subspan(count)) table.Remove(instance);
  stand.instances.resize(count);
}

}  // namespace tumbler::detail
