#pragma once

// The built-in passes, in the order that they run. They meet only through PassResources.

#include "../shadow_plan.hpp"

namespace tumbler::detail {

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
  glm::uvec3 padding;
};

/// What one pass makes for later ones. All of it is for the view in hand.
struct PassResources {
  Device& device;
  FrameStats& stats;

  // From the light pass.
  ViewUniforms view{};
  ShadowPlan shadows{};
  Buffer lights{SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ};
  Buffer clusters{SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ};
  Buffer shadowTiles{SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ};

  // From the cull pass: for the camera and then each shadow map, a command a batch, and their instances.
  Buffer commands{SDL_GPU_BUFFERUSAGE_INDIRECT | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ |
                  SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE};
  Buffer instanceLists{SDL_GPU_BUFFERUSAGE_VERTEX | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE};
  std::size_t commandsPerFrustum = 0;

  Owned<SDL_GPUTexture> shadowAtlas{};
  Owned<SDL_GPUTexture> skyLight{};
};

class FlatDrawer;
class MeshDrawer;

using PassPointer = std::unique_ptr<IRenderPass>;

/// Picks the view's lights, sorts the lamps into clusters, and plans the shadow maps.
PassPointer MakeLightPass(PassResources& resources);
/// Finds on the GPU which opaque items the camera and each shadow map can see.
PassPointer MakeCullPass(PassResources& resources);
PassPointer MakeShadowPass(PassResources& resources);
/// Blurs the sky for each roughness, when it has changed.
PassPointer MakeSkyLightPass(PassResources& resources);
PassPointer MakeOpaquePass(PassResources& resources, MeshDrawer& meshes);
PassPointer MakeSkyPass(PassResources& resources);
/// Blended meshes and text, from far to near.
PassPointer MakeTransparentPass(PassResources& resources, MeshDrawer& meshes, FlatDrawer& flats);
PassPointer MakeLinePass(PassResources& resources, FlatDrawer& flats, const DebugLines& lines);
PassPointer MakePostEffect(PassResources& resources, std::string name, ShaderCode code,
                           std::function<glm::vec4()> parameters);
PassPointer MakeToneMapPass(PassResources& resources);
PassPointer MakeOverlayPass(PassResources& resources, FlatDrawer& flats, const DrawList& overlay);

}  // namespace tumbler::detail
