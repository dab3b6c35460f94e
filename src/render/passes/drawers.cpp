#include "drawers.hpp"

#include "shaders.hpp"

namespace tumbler::detail {

void BindInstances(const RenderContext& context, SDL_GPURenderPass* pass, const PassResources& resources,
                   const Buffer& numbers) {
  // The first of these and the last below are a mesh's places, which SDL must not find empty even if no mesh
  // is drawn.
  const SDL_GPUBufferBinding bindings[] = {{numbers.Get(), 0}, {numbers.Get(), 0}};
  SDL_BindGPUVertexBuffers(pass, 0, bindings, 2);
  const InstanceTable& meshes = context.frame.meshes;
  SDL_GPUBuffer* const buffers[] = {meshes.GetInstanceBuffer(), meshes.GetDeformationBuffer(),
                                    meshes.GetDeformationBuffer()};
  SDL_BindGPUVertexStorageBuffers(pass, 0, buffers, 3);
  SDL_PushGPUVertexUniformData(context.commands, 1, &resources.plants, sizeof(resources.plants));
}

void BindScene(const RenderContext& context, SDL_GPURenderPass* pass, const PassResources& resources,
               std::span<const SDL_GPUTextureSamplerBinding> maps) {
  Device& device = resources.device;
  PushViewProjection(context.commands, context.view.GetViewProjection());
  PushFragmentUniforms(context.commands, 0, resources.view);
  SDL_BindGPUFragmentSamplers(pass, 0, maps.data(), ToU32(maps.size()));
  const SDL_GPUTextureSamplerBinding textures[] = {
      {resources.skyLight.get(), device.GetSampler(Sampling::Plain)},
      {resources.shadowAtlas.get(), device.GetSampler(Sampling::Shadow)},
      {resources.decalPictures != nullptr ? resources.decalPictures.get()
                                          : device.GetWhite(Image::Kind::Array),
       device.GetSampler(Sampling::Plain)}};
  SDL_BindGPUFragmentSamplers(pass, ToU32(maps.size()), textures, 3);
  SDL_GPUBuffer* const buffers[] = {resources.lights.Get(), resources.clusters.Get(),
                                    resources.shadowTiles.Get(), resources.decals.Get(),
                                    resources.fogBoxes.Get()};
  SDL_BindGPUFragmentStorageBuffers(pass, 0, buffers, 5);
}

std::size_t DrawCulled(const RenderContext& context, SDL_GPURenderPass* pass, const PassResources& resources,
                       std::size_t frustumNumber, const Frustum& frustum,
                       const std::function<void(const Batch&)>& bind) {
  std::size_t calls = 0;
  const GpuMesh* bound = nullptr;
  for (const auto& [key, batch] : context.frame.meshes.GetBatches()) {
    if (batch.material->isTransparent || !frustum.Touches(batch.bounds)) continue;
    bind(batch);
    if (std::exchange(bound, batch.mesh) != batch.mesh) batch.mesh->Bind(pass);
    const std::size_t command = frustumNumber * resources.commandsPerFrustum + batch.index;
    SDL_DrawGPUIndexedPrimitivesIndirect(pass, resources.commands.Get(),
                                         ToU32(command * sizeof(SDL_GPUIndexedIndirectDrawCommand)), 1);
    ++calls;
  }
  return calls;
}

MeshDrawer::MeshDrawer(PassResources& resources)
    : m_resources(resources),
      m_solid(shaders::kSolidFrag, kMaterialInputs),
      m_masked(shaders::kMaskedFrag, kMaterialInputs),
      m_placeholder(shaders::kPlaceholderFrag, kMaterialInputs) {}

void MeshDrawer::Start(const RenderContext& context, SDL_GPURenderPass* pass, const Buffer& numbers) {
  m_pipeline = {};
  m_material = nullptr;
  decltype(MaterialBinding::maps) blanks;
  blanks.fill(
      {m_resources.device.GetWhite(Image::Kind::Flat), m_resources.device.GetSampler(Sampling::Plain)});
  BindScene(context, pass, m_resources, blanks);
  BindInstances(context, pass, m_resources, numbers);
}

void MeshDrawer::Bind(const RenderContext& context, SDL_GPURenderPass* pass, const Batch& batch) {
  const MaterialBinding& material = *batch.material;
  Shader* shader = material.isCutout || batch.key.isFading ? &m_masked : &m_solid;
  if (material.shader != nullptr) shader = material.shader;
  if (material.isPlaceholder) shader = &m_placeholder;
  const PipelineState state{
      Geometry::Mesh, material.isTransparent ? DepthUse::Tested : DepthUse::Written, material.isTransparent,
      batch.mesh->GetUse() == GpuMesh::Use::Cloth ? SDL_GPU_CULLMODE_NONE : material.culling,
      batch.key.isMirrored};
  if (m_pipeline.first != shader || m_pipeline.second != state)
    shader->Bind(m_resources.device, pass, TargetFormat::Of(context), state);
  m_pipeline = {shader, state};
  if (std::exchange(m_material, &material) == &material) return;
  SDL_BindGPUFragmentSamplers(pass, 0, material.maps.data(), ToU32(material.maps.size()));
  PushFragmentUniforms(context.commands, 1, material.uniforms);
}

void TerrainDrawer::Prepare(const RenderContext& context) {
  m_patches.Clear();
  m_seen.clear();
  m_resources.terrainTriangles = 0;
  const ShadowPlan& shadows = m_resources.shadows;
  for (const DrawnTerrain& terrain : context.frame.scenery.terrains.Get()) {
    if ((terrain.mask & context.view.drawMask) == 0) continue;
    PatchGrid grid = terrain.grid;
    grid.SetEye(context.view.position, terrain.shape->GetField().GetHighest());
    for (std::size_t number = 0; number <= (terrain.castsShadows ? shadows.tiles.size() : 0); ++number) {
      const PatchList::Run run = m_patches.Add(
          grid, number == 0 ? Frustum(context.view.GetViewProjection()) : shadows.GetFrustum(number - 1),
          [&terrain](int level, glm::ivec2 place) { return terrain.shape->GetRange(level, place); });
      if (run.count != 0) m_seen.push_back({number, &terrain, grid, run});
      if (number == 0) m_resources.terrainTriangles += std::size_t{run.count} * kPatchIndices / 3;
    }
  }
  m_patches.Upload(m_resources.device);
}

std::size_t TerrainDrawer::Draw(const RenderContext& context, SDL_GPURenderPass* pass,
                                std::size_t frustumNumber,
                                FunctionRef<void(const DrawnTerrain&)> bind) const {
  std::size_t calls = 0;
  for (const Seen& seen : m_seen) {
    if (seen.frustumNumber != frustumNumber) continue;
    bind(*seen.terrain);
    SDL_GPUBuffer* const heights = seen.terrain->shape->GetHeights();
    SDL_BindGPUVertexStorageBuffers(pass, 0, &heights, 1);
    m_patches.Draw(context.commands, pass, seen.grid, seen.run);
    ++calls;
  }
  return calls;
}

FlatDrawer::FlatDrawer(Device& device, const FontSystem& fonts)
    : m_device(device), m_fonts(fonts), m_shader(shaders::kFlatFrag, {2, 0, 1}) {}

void FlatDrawer::Start(const RenderContext& context, SDL_GPURenderPass* pass, const Buffer& vertices,
                       const glm::mat4& toClip, const PipelineState& state) {
  if (m_atlas == nullptr || m_atlasRevision != m_fonts.GetAtlasRevision()) {
    m_atlas = m_device.MakeTexture(m_fonts.GetAtlas(), ColorSpace::Linear);
    m_atlasRevision = m_fonts.GetAtlasRevision();
  }
  m_shader.Bind(m_device, pass, TargetFormat::Of(context), state);
  PushViewProjection(context.commands, toClip);
  PushFragmentUniforms(context.commands, 0, glm::uvec4(context.colorFormat != kHdrFormat));
  SDL_GPUSampler* const plain = m_device.GetSampler(Sampling::Plain);
  const SDL_GPUTextureSamplerBinding textures[] = {{m_atlas.get(), plain},
                                                   {m_device.GetWhite(Image::Kind::Flat), plain}};
  SDL_BindGPUFragmentSamplers(pass, 0, textures, 2);
  const SDL_GPUBufferBinding binding{vertices.Get(), 0};
  SDL_BindGPUVertexBuffers(pass, 0, &binding, 1);
}

}  // namespace tumbler::detail
