#pragma once

#include <unordered_map>

#include <tumbler/animation/pose.hpp>
#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/render/lighting_system.hpp>

#include "instance_table.hpp"
#include "mesh_cache.hpp"
#include "state/shared/change_finder.hpp"

namespace tumbler::detail {

/// Gives each skinned or morphed mesh its joints and weights for a frame: between its model's poses before
/// and after the last tick.
class Deformer {
 public:
  /// Makes the table's deformations anew, and adds the slots of the entities that have or had one.
  void Update(const World& world, const FrameMoment& moment, MeshCache& meshes, InstanceTable& table,
              SlotSet& changed);

  /// For MeshInstance::deformation.
  [[nodiscard]] std::uint32_t Find(EntityID entity) const;

 private:
  struct Figure {
    PoseComponent before;
    PoseComponent now;
    PoseComponent drawn;
    std::uint64_t frame = 0;
  };

  struct Placed {
    std::uint32_t deformation = MeshInstance::kRigid;
    std::uint64_t frame = 0;
  };

  const PoseComponent& GetPose(const World& world, EntityID root, const Model& model);
  std::uint32_t Add(const Model& model, std::size_t node, const PoseComponent& pose, const GpuMesh& mesh,
                    InstanceTable& table);

  std::unordered_map<EntityID, Figure> m_figures;
  std::unordered_map<const Model*, PoseComponent> m_rests;
  std::unordered_map<EntityID, Placed> m_placed;
  std::vector<glm::mat3x4> m_joints;
  std::uint64_t m_frame = 0;
  FrameMoment m_moment;
  std::uint64_t m_ticks = 0;  ///< Since the last frame.
};

}  // namespace tumbler::detail
