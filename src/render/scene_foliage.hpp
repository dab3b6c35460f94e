#pragma once

#include <tumbler/appearance/foliage.hpp>

#include "instance_table.hpp"
#include "mesh_cache.hpp"
#include "scene_terrain.hpp"

namespace tumbler::detail {

/// Keeps each FoliageVolumeComponent's plants in an InstanceTable. They are scattered again only when the
/// volume or its ground changes.
class SceneFoliage {
 public:
  void Update(const SceneInputs& inputs, std::span<const DrawnTerrain> terrains, MeshCache& meshes,
              InstanceTable& table);

 private:
  struct Stand {
    FoliageVolumeComponent volume{};
    std::vector<double> ground{};  ///< From FoliageGround::Describe.
    std::vector<Plant> plants{};
    Placement placement{};
    std::vector<std::uint32_t> instances{};
    int framesToSettle = 0;
    bool isInUse = false;
  };

  static void Show(Stand& stand, MeshCache& meshes, InstanceTable& table);

  std::map<EntityID, Stand> m_stands;
  std::vector<double> m_ground;
};

}  // namespace tumbler::detail
