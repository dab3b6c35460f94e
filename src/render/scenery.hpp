#pragma once

#include "quads.hpp"
#include "scene_decals.hpp"
#include "scene_terrain.hpp"
#include "scene_water.hpp"

namespace tumbler::detail {

/// As fog.glsl has it.
struct FogBox {
  glm::mat3x4 toUnit{1.0f};
  glm::vec3 color{0.0f};
  float density = 0.0f;
  float falloff = 0.0f;
  glm::vec3 padding{0.0f};
};

struct PlacedFogBox {
  FogBox box{};
  Bounds bounds{};
  std::uint32_t mask = 0;
};

/// A world's landscapes and effects, as one frame draws them.
class Scenery {
 public:
  Scenery();

  /// Returns what foliage is then gathered from.
  SceneInputs Update(const World& world, const FrameMoment& moment, const AssetLibrary& library,
                     Device& device, TextureSystem& textures);
  /// Once the views are known.
  void Blow(const World& world, std::span<const RenderView> views, float seconds);

  /// Of the terrains or, with none, of the water.
  [[nodiscard]] Bounds Measure() const;
  /// Whether anything transparent reads the picture of what is opaque.
  [[nodiscard]] bool LooksBehind() const { return !waters.empty() || effects.HasSoftParticles(); }

  SceneTerrain terrains;
  std::vector<DrawnWater> waters;
  SceneDecals decals;
  SceneEffects effects;
  std::vector<PlacedFogBox> fogBoxes;
  std::vector<Drifts> drifts;  ///< For each view.

 private:
  PoseTracker m_poses;
  SlotSet m_ignored;
  bool m_wasEmpty = true;
};

}  // namespace tumbler::detail
