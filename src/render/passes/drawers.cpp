#include "drawers.hpp"

#include "shaders.hpp"

namespace tumbler::detail {

void BindInstances(const RenderContext& context, SDL_GPURenderPass* pass, const Buffer& numbers) {
  // The first of these and the last below are a mesh's places, which SDL must not find empty even if no mesh
  // is drawn.
  const SDL_GPUBufferBinding bindings[] = {{numbers.Get(), 0}, {numbers.Get(), 0}};
  SDL_BindGPUVertexBuffers(pass, 0, bindings, 2);
  const InstanceTable& meshes = context.frame.meshes;
  SDL_GPUBuffer* const buffers[] = {meshes.GetInstanceBuffer(), meshes.GetDeformationBuffer(),
                                    meshes.GetDeformationBuffer()};
  SDL_BindGPUVertexStorageBuffers(pass, 0, buffers, 3);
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
  PushViewProjection(context.commands, context.view.GetViewProjection());
  PushFragmentUniforms(context.commands, 0, m_resources.view);
  BindInstances(context, pass, numbers);
  const SDL_GPUTextureSamplerBinding textures[] = {
      {m_resources.skyLight.get(), m_resources.device.GetSampler(Sampling::Plain)},
      {m_resources.shadowAtlas.get(), m_resources.device.GetSampler(Sampling::Shadow)}};
  SDL_BindGPUFragmentSamplers(pass, ToU32(MaterialBinding().maps.size()), textures, 2);
  SDL_GPUBuffer* const buffers[] = {m_resources.lights.Get(), m_resources.clusters.Get(),
                                    m_resources.shadowTiles.Get()};
  SDL_BindGPUFragmentStorageBuffers(pass, 0, buffers, 3);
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

FlatDrawer::FlatDrawer(Device& device, const FontSystem& fonts)
    : m_device(device), m_fonts(fonts), m_shader(shaders::kFlatFrag, {1, 0, 1}) {}

void FlatDrawer::Start(const RenderContext& context, SDL_GPURenderPass* pass, const Buffer& vertices,
                       const glm::mat4& toClip, const PipelineState& state) {
  if (m_atlas == nullptr || m_atlasRevision != m_fonts.GetAtlasRevision()) {
    m_atlas = m_device.MakeTexture(m_fonts.GetAtlas(), ColorSpace::Linear);
    m_atlasRevision = m_fonts.GetAtlasRevision();
  }
  m_shader.Bind(m_device, pass, TargetFormat::Of(context), state);
  PushViewProjection(context.commands, toClip);
  PushFragmentUniforms(context.commands, 0, glm::uvec4(context.colorFormat != kHdrFormat));
  const SDL_GPUTextureSamplerBinding atlas{m_atlas.get(), m_device.GetSampler(Sampling::Plain)};
  SDL_BindGPUFragmentSamplers(pass, 0, &atlas, 1);
  const SDL_GPUBufferBinding binding{vertices.Get(), 0};
  SDL_BindGPUVertexBuffers(pass, 0, &binding, 1);
}

}  // namespace tumbler::detail
