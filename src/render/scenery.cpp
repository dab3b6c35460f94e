#include "scenery.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <tumbler/appearance.hpp>

namespace tumbler::detail {
namespace {

template <class... Ts>
struct SceneryTypesOf {
  static PoseTracker MakeTracker() { return PoseTracker{&TypeOf<Ts>()...}; }
  static bool AreAbsent(const World& world) { return (world.GetEntitiesWith<Ts>().IsEmpty() && ...); }
};

using SceneryTypes = SceneryTypesOf<BillboardComponent, DecalComponent, FogVolumeComponent,
                                    FoliageVolumeComponent, LineRendererComponent, ParticleEmitterComponent,
                                    TerrainComponent, TrailRendererComponent, WaterPlaneComponent>;

void FindFogBoxes(const SceneInputs& inputs, std::vector<PlacedFogBox>& boxes) {
  boxes.clear();
  inputs.ForEach<FogVolumeComponent>(
      [&](EntityID /*entity*/, const FogVolumeComponent& volume, const Placement& placement) {
        const glm::mat4 toWorld = glm::scale(placement.pose.GetMatrix(), volume.extents);
        const glm::mat3x4 toUnit = glm::transpose(glm::inverse(toWorld));
        if (!(volume.density > 0.0f) || !IsFinite(toUnit[0] + toUnit[1] + toUnit[2])) return;
        boxes.push_back({{toUnit, volume.color, volume.density, std::clamp(volume.falloff, 0.0f, 1.0f)},
                         Bounds{glm::vec3(-1.0f), glm::vec3(1.0f)}.Place(glm::transpose(toWorld)),
                         placement.mask});
      });
}

}  // namespace

Scenery::Scenery() : m_poses(SceneryTypes::MakeTracker()) {}

SceneInputs Scenery::Update(const World& world, const FrameMoment& moment, const AssetLibrary& library,
                            Device& device, TextureSystem& textures) {
  const bool isEmpty = SceneryTypes::AreAbsent(world);
  if (!std::exchange(m_wasEmpty, isEmpty) || !isEmpty) m_poses.Update(world, moment, m_ignored);
  m_ignored.Clear();

  SceneInputs inputs(world, library, device, textures, m_poses);
  terrains.Update(inputs);
  FindWaters(inputs, moment, waters);
  decals.Update(inputs);
  effects.Update(inputs);
  FindFogBoxes(inputs, fogBoxes);
  return inputs;
}

void Scenery::Blow(const World& world, std::span<const RenderView> views, float seconds) {
  drifts.resize(views.size());
  for (std::size_t i = 0; i < views.size(); ++i)
    drifts[i].Blow(WeatherSystem::Sample(world, views[i].position).wind, seconds);
}

Bounds Scenery::Measure() const {
  Bounds all;
  for (const DrawnTerrain& terrain : terrains.Get()) all.Add(terrain.GetBounds());
  if (!all.IsEmpty()) return all;
  for (const DrawnWater& water : waters) {
    const PatchGrid& grid = water.grid;
    all.Add({grid.corner, grid.corner + grid.spacing * glm::vec3(grid.cells.x, 0.0f, grid.cells.y)});
  }
  return all;
}

}  // namespace tumbler::detail
