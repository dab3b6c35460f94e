#pragma once

// The built-in passes, in the order that they run. They meet only through PassResources.

#include <tumbler/appearance/post_process.hpp>
#include <tumbler/scene/weather.hpp>

#include "../shadow_plan.hpp"

namespace tumbler::detail {

/// The end of ViewUniforms.
struct AirUniforms {
  std::uint32_t fogBoxCount;
  std::uint32_t fogMode;  ///< One more than Fog::Mode, or 0 for none.
  glm::vec3 fogColor;
  float fogSkyTint;
  float fogDensity;
  float fogStart;
  float fogEnd;
  float fogThickness;
  float fogBaseHeight;
  float fogHeightFalloff;
  float wetness;
  float flash;
  glm::vec3 weatherFogColor;
  float weatherFogDensity;
};

/// As view.glsl has it.
struct ViewUniforms {
  glm::vec3 eye;
  float time;
  glm::vec3 forward;
  float exposure;
  glm::vec3 right;
  float skyIntensity;
  glm::vec3 up;
  std::uint32_t sunCount;
  glm::vec3 ambient;
  std::uint32_t cascadeCount;
  glm::vec4 cascadeEnds;
  glm::vec2 pixelSize;
  float sliceScale;
  float sliceOffset;
  std::uint32_t clusterWords;
  std::uint32_t lampWords;
  AirUniforms air;
};

/// As plant.glsl has it.
struct PlantUniforms {
  struct WindSource {
    glm::vec3 centre;
    std::uint32_t kind;
    glm::vec3 direction;
    float strength;
    glm::vec3 phases;
    float turbulence;
    glm::vec3 extents;
    float radius;
  };

  glm::vec3 eye;
  std::uint32_t sourceCount;
  std::array<WindSource, 8> sources;
};

/// What one pass makes for later ones. All of it is for the view in hand.
struct PassResources {
  Device& device;
  FrameStats& stats;

  // From the air pass, with the air of `view`.
  WeatherState weather{};
  Drifts drifts{};
  Sky sky{};  ///< In that weather.
  ImageSettings image{};
  PlantUniforms plants{};
  Buffer fogBoxes{SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ};

  // From the light pass.
  ViewUniforms view{};
  ShadowPlan shadows{};
  Buffer lights{SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ};
  Buffer decals{SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ};
  Buffer clusters{SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ};
  Buffer shadowTiles{SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ};

  // From the cull pass: for the camera and then each shadow map, a command a batch, and their instances.
  Buffer commands{SDL_GPU_BUFFERUSAGE_INDIRECT | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ |
                  SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE};
  Buffer instanceLists{SDL_GPU_BUFFERUSAGE_VERTEX | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE};
  std::size_t commandsPerFrustum = 0;

  Owned<SDL_GPUTexture> shadowAtlas{};
  Owned<SDL_GPUTexture> skyLight{};
  Owned<SDL_GPUTexture> decalPictures{};  ///< Null until a decal has one.
  std::size_t terrainTriangles = 0;

  /// For the transparent stage, if Scenery::LooksBehind: what is opaque, as scene.glsl describes it.
  SDL_GPUTextureSamplerBinding behind{};
};

class FlatDrawer;
class MeshDrawer;
class TerrainDrawer;

using PassPointer = std::unique_ptr<IRenderPass>;

/// Finds the view's weather, fog, wind and image settings.
PassPointer MakeAirPass(PassResources& resources);
/// Picks the view's lights and decals, sorts them into clusters, and plans the shadow maps.
PassPointer MakeLightPass(PassResources& resources);
/// Finds on the GPU which opaque items the camera and each shadow map can see.
PassPointer MakeCullPass(PassResources& resources);
/// Copies the decals' pictures into the layers of one texture.
PassPointer MakeDecalPass(PassResources& resources);
PassPointer MakeTerrainPass(PassResources& resources, TerrainDrawer& terrains);
PassPointer MakeShadowPass(PassResources& resources, TerrainDrawer& terrains);
/// Blurs the sky for each roughness, when it has changed.
PassPointer MakeSkyLightPass(PassResources& resources);
PassPointer MakeOpaquePass(PassResources& resources, MeshDrawer& meshes);
PassPointer MakeSkyPass(PassResources& resources);
PassPointer MakeWaterPass(PassResources& resources);
/// Blended meshes, text and effects, from far to near, and then rain and snow.
PassPointer MakeTransparentPass(PassResources& resources, MeshDrawer& meshes, FlatDrawer& flats);
PassPointer MakeLinePass(PassResources& resources, FlatDrawer& flats, const DebugLines& lines);
PassPointer MakePostEffect(PassResources& resources, std::string name, ShaderCode code,
                           std::function<glm::vec4()> parameters);
/// With bloom and grading.
PassPointer MakeToneMapPass(PassResources& resources);
PassPointer MakeOverlayPass(PassResources& resources, FlatDrawer& flats, const DrawList& overlay,
                            TextureSystem& textures);

}  // namespace tumbler::detail
