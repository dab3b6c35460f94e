#pragma once

// The ways of drawing that several passes share.

#include "passes.hpp"

namespace tumbler::detail {

/// Readies a pass for meshes whose instances' numbers are in `numbers`.
void BindInstances(const RenderContext& context, SDL_GPURenderPass* pass, const PassResources& resources,
                   const Buffer& numbers);

/// Gives the camera, and all that scene.glsl declares, to a shader that has these maps of its own.
void BindScene(const RenderContext& context, SDL_GPURenderPass* pass, const PassResources& resources,
               std::span<const SDL_GPUTextureSamplerBinding> maps);

/// Calls `bind` for each opaque batch that may be in a frustum, and draws what the cull pass found of it
/// there. Returns the number of draw calls.
std::size_t DrawCulled(const RenderContext& context, SDL_GPURenderPass* pass, const PassResources& resources,
                       std::size_t frustumNumber, const Frustum& frustum,
                       const std::function<void(const Batch&)>& bind);

/// Binds lit meshes, skipping what is bound already.
class MeshDrawer {
 public:
  explicit MeshDrawer(PassResources& resources);

  /// Call it first, and again after anything else has drawn.
  void Start(const RenderContext& context, SDL_GPURenderPass* pass, const Buffer& numbers);
  /// All but the mesh's own buffers.
  void Bind(const RenderContext& context, SDL_GPURenderPass* pass, const Batch& batch);

 private:
  PassResources& m_resources;
  Shader m_solid;
  Shader m_masked;
  Shader m_placeholder;
  std::pair<const Shader*, PipelineState> m_pipeline;
  const MaterialBinding* m_material = nullptr;
};

/// Draws the terrains' patches that the camera, or a shadow map, can see.
class TerrainDrawer {
 public:
  explicit TerrainDrawer(PassResources& resources) : m_resources(resources) {}

  /// Once the shadows are planned.
  void Prepare(const RenderContext& context);
  /// Frustums are numbered as for DrawCulled. `bind` sets the pipeline and the camera. Returns the number of
  /// draw calls.
  std::size_t Draw(const RenderContext& context, SDL_GPURenderPass* pass, std::size_t frustumNumber,
                   FunctionRef<void(const DrawnTerrain&)> bind) const;

 private:
  struct Seen {
    std::size_t frustumNumber;
    const DrawnTerrain* terrain;
    PatchGrid grid;
    PatchList::Run run;
  };

  PassResources& m_resources;
  PatchList m_patches;
  std::vector<Seen> m_seen;
};

/// Draws DrawList vertices, with the font atlas.
class FlatDrawer {
 public:
  FlatDrawer(Device& device, const FontSystem& fonts);

  void Start(const RenderContext& context, SDL_GPURenderPass* pass, const Buffer& vertices,
             const glm::mat4& toClip, const PipelineState& state);

 private:
  Device& m_device;
  const FontSystem& m_fonts;
  Shader m_shader;
  Owned<SDL_GPUTexture> m_atlas;
  std::uint64_t m_atlasRevision = 0;
};

}  // namespace tumbler::detail
