#pragma once

#include <unordered_map>

#include <tumbler/render/reactive_systems.hpp>

#include "deformer.hpp"
#include "instance_table.hpp"
#include "mesh_cache.hpp"
#include "pose_tracker.hpp"
#include "scene_foliage.hpp"

namespace tumbler::detail {

/// Keeps an InstanceTable in line with a world's MeshRenderers and foliage.
class MeshScene {
 public:
  MeshScene(std::shared_ptr<Device> device, AssetLibrary library)
      : m_meshes(std::move(device), std::move(library)) {}

  void Prepare(World& world) { m_changes.Prepare(world); }
  void Update(World& world, const FrameMoment& moment);
  void UpdateFoliage(const SceneInputs& inputs, std::span<const DrawnTerrain> terrains) {
    m_foliage.Update(inputs, terrains, m_meshes, m_table);
  }
  /// After Update, once the cameras are known.
  void ChooseLevels(const World& world, std::span<const RenderView> views, float seconds);

  [[nodiscard]] InstanceTable& GetTable() { return m_table; }
  [[nodiscard]] const AssetLibrary& GetLibrary() const { return m_meshes.GetLibrary(); }

 private:
  struct Detail {
    const GpuMesh* mesh = nullptr;
    const GpuMesh* outgoing = nullptr;
    float fade = 1.0f;
    int meshIndex = -1;       ///< Of level 0.
    std::uint64_t frame = 0;  ///< The last in which its entity had the component.
  };

  struct Cloth {
    int meshIndex = -1;
    Mesh shape;
    std::unique_ptr<GpuMesh> mesh;
    std::uint64_t frame = 0;
  };

  void UpdateCloth(const World& world, std::vector<Cloth>& retired);
  const GpuMesh& GetLevel(const LODGroupComponent& group, int meshIndex, float distance);
  void RefreshStale(const World& world);
  void Refresh(const World& world, std::uint32_t slot);
  [[nodiscard]] Look GetLook(EntityID entity, const MeshRenderer& renderer, float& fade);

  MeshCache m_meshes;
  InstanceTable m_table;
  MaterialChangeReactiveSystem m_changes;
  PoseTracker m_poses{&TypeOf<MeshRenderer>()};
  Deformer m_deformer;
  SceneFoliage m_foliage;
  SlotSet m_stale;
  SlotMap<std::optional<std::uint32_t>> m_instances;
  std::unordered_map<EntityID, Detail> m_details;
  std::unordered_map<EntityID, Cloth> m_cloths;
  std::uint64_t m_frame = 0;
};

}  // namespace tumbler::detail
