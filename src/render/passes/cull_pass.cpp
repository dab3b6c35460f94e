#include "passes.hpp"
#include "shaders.hpp"

namespace tumbler::detail {
namespace {

constexpr std::uint32_t kGroupSize = 64;

class CullPass final : public IRenderPass {
 public:
  explicit CullPass(PassResources& resources)
      : m_resources(resources),
        m_reset(MakeKernel(shaders::kCullResetComp)),
        m_cull(MakeKernel(shaders::kCullComp)) {}

  [[nodiscard]] const char* GetName() const override { return "Cull"; }

  void Prepare(const RenderContext& context) override {
    const InstanceTable& meshes = context.frame.meshes;
    m_frustums.assign(1, Frustum(context.view.GetViewProjection()));
    for (std::size_t tile = 0; tile < m_resources.shadows.tiles.size(); ++tile)
      m_frustums.push_back(m_resources.shadows.GetFrustum(tile));

    Device& device = m_resources.device;
    m_planes.Assign(device, m_frustums);
    m_resources.commandsPerFrustum = meshes.GetBatchCount();
    m_resources.commands.Reserve(
        device, m_frustums.size() * meshes.GetBatchCount() * sizeof(SDL_GPUIndexedIndirectDrawCommand));
    m_resources.instanceLists.Reserve(device,
                                      m_frustums.size() * meshes.GetItemCount() * sizeof(std::uint32_t));
    if (meshes.GetItemCount() == 0) return;

    const glm::uvec4 counts(meshes.GetBatchCount(), meshes.GetItemCount(), context.view.drawMask, 0);
    const std::pair uniforms(counts, glm::vec4(context.view.position, 0.0f));
    SDL_PushGPUComputeUniformData(context.commands, 0, &uniforms, sizeof(uniforms));
    Run(context, m_reset.get(), counts.x);
    Run(context, m_cull.get(), counts.y);
  }

 private:
  [[nodiscard]] Owned<SDL_GPUComputePipeline> MakeKernel(ShaderCode code) const {
    const SDL_GPUComputePipelineCreateInfo info{.code_size = code.size_bytes(),
                                                .code = reinterpret_cast<const std::uint8_t*>(code.data()),
                                                .entrypoint = "main",
                                                .format = SDL_GPU_SHADERFORMAT_SPIRV,
                                                .num_readonly_storage_buffers = 5,
                                                .num_readwrite_storage_buffers = 2,
                                                .num_uniform_buffers = 1,
                                                .threadcount_x = kGroupSize,
                                                .threadcount_y = 1,
                                                .threadcount_z = 1};
    return m_resources.device.Own(SDL_CreateGPUComputePipeline(m_resources.device.Get(), &info),
                                  "a compute pipeline");
  }

  /// Once for each of `count` things in each frustum.
  void Run(const RenderContext& context, SDL_GPUComputePipeline* kernel, std::uint32_t count) const {
    const InstanceTable& meshes = context.frame.meshes;
    const SDL_GPUStorageBufferReadWriteBinding written[] = {{m_resources.commands.Get()},
                                                            {m_resources.instanceLists.Get()}};
    SDL_GPUBuffer* const read[] = {meshes.GetBatchBuffer(), meshes.GetInstanceBuffer(),
                                   meshes.GetItemBuffer(), m_planes.Get(), meshes.GetDeformationBuffer()};
    SDL_GPUComputePass* pass = SDL_BeginGPUComputePass(context.commands, nullptr, 0, written, 2);
    SDL_BindGPUComputePipeline(pass, kernel);
    SDL_BindGPUComputeStorageBuffers(pass, 0, read, 5);
    SDL_DispatchGPUCompute(pass, (count + kGroupSize - 1) / kGroupSize, ToU32(m_frustums.size()), 1);
    SDL_EndGPUComputePass(pass);
  }

  PassResources& m_resources;
  Owned<SDL_GPUComputePipeline> m_reset;
  Owned<SDL_GPUComputePipeline> m_cull;
  std::vector<Frustum> m_frustums;
  Buffer m_planes{SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ};
};

}  // namespace

PassPointer MakeCullPass(PassResources& resources) { return std::make_unique<CullPass>(resources); }

}  // namespace tumbler::detail
