#include "mesh_scene.hpp"

#include <tumbler/physics/soft_body.hpp>

namespace tumbler::detail {

void MeshScene::Update(World& world, const FrameMoment& moment) {
  ++m_frame;
  m_changes.Update(world, 0.0f);
  for (const Change& change : m_changes.GetChanges()) m_stale.Add(change.entity.GetSlot());
  m_poses.Update(world, moment, m_stale);
  m_deformer.Update(world, moment, m_meshes, m_table, m_stale);
  std::vector<Cloth> retired;  // Their batches name them until they are refreshed.
  UpdateCloth(world, retired);
  RefreshStale(world);
}

void MeshScene::UpdateCloth(const World& world, std::vector<Cloth>& retired) {
  world.GetEntitiesWith<SoftBodyComponent, MeshRenderer>().each(
      [&](EntityID entity, const SoftBodyComponent& body, const MeshRenderer& renderer) {
        int index = body.meshIndex >= 0 ? body.meshIndex : renderer.meshIndex;
        if (index < 0) index = GetLibrary().GetMeshNames()->GetIndex("plane");
        if (m_meshes.Get(index).GetUse() == GpuMesh::Use::Placeholder) return;
        Cloth& cloth = m_cloths[entity];
        if (cloth.meshIndex != index) {
          retired.push_back(std::exchange(cloth, {index, GetLibrary().GetMesh(index)}));
          cloth.mesh =
              std::make_unique<GpuMesh>(m_meshes.GetDevice(), GetLibrary(), cloth.shape, GpuMesh::Use::Cloth);
          m_stale.Add(entity.GetSlot());
        }
        cloth.frame = m_frame;
        if (body.vertices.size() != cloth.shape.positions.size() || body.vertices == cloth.shape.positions)
          return;
        cloth.shape.positions = body.vertices;
        cloth.shape.ComputeNormals();
        cloth.mesh->SetVertices(m_meshes.GetDevice(), cloth.shape);
        m_stale.Add(entity.GetSlot());
      });
  for (auto& [entity, cloth] : m_cloths) {
    if (cloth.frame == m_frame) continue;
    m_stale.Add(entity.GetSlot());
    retired.push_back(std::move(cloth));
  }
  std::erase_if(m_cloths, [](const auto& entry) { return entry.second.mesh == nullptr; });
}

void MeshScene::ChooseLevels(const World& world, std::span<const RenderView> views, float seconds) {
  world.GetEntitiesWith<LODGroupComponent, MeshRenderer>().each(
      [&](EntityID entity, const LODGroupComponent& group, const MeshRenderer& renderer) {
        const PoseTracker::Entry& entry = m_poses.Get(entity.GetSlot());
        if (!entry.entity || renderer.meshIndex < 0) return;
        float distance = std::numeric_limits<float>::max();
        for (const RenderView& view : views)
          distance = std::min(distance, glm::distance(view.position, entry.now.position));
        const GpuMesh* wanted = &GetLevel(group, renderer.meshIndex, distance);

        Detail& detail = m_details[entity];
        if (detail.meshIndex != renderer.meshIndex) detail = {.meshIndex = renderer.meshIndex};
        detail.frame = m_frame;
        if (detail.outgoing == nullptr && detail.mesh == wanted) return;
        // One fade ends before the next begins.
        if (detail.outgoing == nullptr) {
          detail.outgoing = std::exchange(detail.mesh, wanted);
          detail.fade = 1e-4f;
        }
        detail.fade += group.crossFadeDuration > 0.0f ? seconds / group.crossFadeDuration : 1.0f;
        if (detail.outgoing == nullptr || !(detail.fade < 1.0f))
          detail = {.mesh = detail.mesh, .meshIndex = detail.meshIndex, .frame = m_frame};
        m_stale.Add(entity.GetSlot());
      });
  std::erase_if(m_details, [&](const auto& entry) {
    if (entry.second.frame != m_frame) m_stale.Add(entry.first.GetSlot());
    return entry.second.frame != m_frame;
  });
  RefreshStale(world);
}

const GpuMesh& MeshScene::GetLevel(const LODGroupComponent& group, int meshIndex, float distance) {
  const auto count = static_cast<std::size_t>(std::clamp(group.lodCount, 1, LODGroupComponent::kMaxLevels));
  std::size_t level = 0;
  while (level + 1 < count && level < group.distances.size() && distance >= group.distances[level]) ++level;
  if (!group.autoGenerate) level = std::min(level, group.meshes.size());
  if (level != 0 && level <= group.meshes.size()) return m_meshes.Load(group.meshes[level - 1]);
  return m_meshes.Get(meshIndex, static_cast<int>(level));
}

void MeshScene::RefreshStale(const World& world) {
  m_stale.Sort();
  for (const std::uint32_t slot : m_stale.GetSlots()) Refresh(world, slot);
  m_stale.Clear();
}

Look MeshScene::GetLook(EntityID entity, const MeshRenderer& renderer, float& fade) {
  Look look{.material = renderer.materialIndex};
  if (const auto cloth = m_cloths.find(entity); cloth != m_cloths.end()) {
    look.mesh = cloth->second.mesh.get();
  } else if (const auto detail = m_details.find(entity); detail != m_details.end()) {
    look.mesh = detail->second.mesh;
    look.outgoing = detail->second.outgoing;
    fade = detail->second.fade;
  } else if (renderer.meshIndex >= 0) {
    look.mesh = &m_meshes.Get(renderer.meshIndex);
  }
  return look;
}

void MeshScene::Refresh(const World& world, std::uint32_t slot) {
  const PoseTracker::Entry& entry = m_poses.Get(slot);
  const auto* renderer = world.TryGetComponent<MeshRenderer>(entry.entity);
  std::optional<std::uint32_t>& index = m_instances[slot];
  MeshInstance instance{.mask = entry.mask, .deformation = m_deformer.Find(entry.entity)};
  Look look =
      renderer != nullptr && renderer->visible ? GetLook(entry.entity, *renderer, instance.fade) : Look{};
  if (look.mesh == nullptr) {
    if (index) m_table.Remove(*index);
    return index.reset();
  }

  const BonePose pose = m_poses.GetPose(entry);
  instance.rows = glm::mat3x4(glm::transpose(pose.GetMatrix()));
  instance.flags = (renderer->castShadows ? MeshInstance::kCastsShadows : 0) |
                   (renderer->receiveShadows ? MeshInstance::kReceivesShadows : 0);
  look.isMirrored = pose.scale.x * pose.scale.y * pose.scale.z < 0.0f;
  if (index) return m_table.Set(*index, instance, look);
  index = m_table.Add(instance, look);
}

}  // namespace tumbler::detail
