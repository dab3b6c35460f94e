#include "pipeline.hpp"

#include <tumbler/render/sprite_list.hpp>

#include "gpu_mesh.hpp"
#include "shaders.hpp"

namespace tumbler::detail {
namespace {

constexpr SDL_GPUVertexBufferDescription kMeshBuffers[] = {
    {0, sizeof(MeshVertex), SDL_GPU_VERTEXINPUTRATE_VERTEX},
    {1, sizeof(std::uint32_t), SDL_GPU_VERTEXINPUTRATE_INSTANCE}};
constexpr SDL_GPUVertexAttribute kMeshAttributes[] = {
    {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(MeshVertex, position)},
    {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(MeshVertex, normal)},
    {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(MeshVertex, uvs)},
    {3, 0, SDL_GPU_VERTEXELEMENTFORMAT_USHORT4_NORM, offsetof(MeshVertex, color)},
    {4, 1, SDL_GPU_VERTEXELEMENTFORMAT_UINT, 0}};

constexpr SDL_GPUVertexBufferDescription kFlatBuffer = {0, sizeof(DrawList::Vertex),
                                                        SDL_GPU_VERTEXINPUTRATE_VERTEX};
constexpr SDL_GPUVertexAttribute kFlatAttributes[] = {
    {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(DrawList::Vertex, position)},
    {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(DrawList::Vertex, uv)},
    {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(DrawList::Vertex, color)}};

constexpr SDL_GPUVertexBufferDescription kPatchBuffer = {0, sizeof(glm::vec4),
                                                         SDL_GPU_VERTEXINPUTRATE_INSTANCE};
constexpr SDL_GPUVertexBufferDescription kQuadBuffer = {0, 6 * sizeof(glm::vec4),
                                                        SDL_GPU_VERTEXINPUTRATE_INSTANCE};
constexpr SDL_GPUVertexAttribute kVectorAttributes[] = {
    {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, 0},  {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, 16},
    {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, 32}, {3, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, 48},
    {4, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, 64}, {5, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, 80}};

constexpr SDL_GPUVertexBufferDescription kSpriteBuffer = {0, sizeof(SpriteList::Quad),
                                                          SDL_GPU_VERTEXINPUTRATE_INSTANCE};
constexpr SDL_GPUVertexAttribute kSpriteAttributes[] = {
    {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(SpriteList::Quad, corner)},
    {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_UINT, offsetof(SpriteList::Quad, paint)},
    {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(SpriteList::Quad, right)},
    {3, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(SpriteList::Quad, source)},
    {4, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(SpriteList::Quad, color)}};

struct VertexStage {
  ShaderCode code;
  ShaderInputs inputs;
  SDL_GPUVertexInputState layout;
};

VertexStage GetVertexStage(Geometry geometry) {
  if (geometry == Geometry::Screen) return {shaders::kScreenVert};
  if (geometry == Geometry::Mesh)
    return {shaders::kMeshVert, {0, 3, 2}, {kMeshBuffers, 2, kMeshAttributes, 5}};
  if (geometry == Geometry::Terrain)
    return {shaders::kTerrainVert, {0, 1, 2}, {&kPatchBuffer, 1, kVectorAttributes, 1}};
  if (geometry == Geometry::Water)
    return {shaders::kWaterVert, {0, 0, 3}, {&kPatchBuffer, 1, kVectorAttributes, 1}};
  if (geometry == Geometry::Quads)
    return {shaders::kQuadVert, {0, 0, 1}, {&kQuadBuffer, 1, kVectorAttributes, 6}};
  if (geometry == Geometry::Sprites)
    return {shaders::kSpriteVert, {0, 0, 1}, {&kSpriteBuffer, 1, kSpriteAttributes, 5}};
  return {shaders::kFlatVert, {0, 0, 1}, {&kFlatBuffer, 1, kFlatAttributes, 3}};
}

Owned<SDL_GPUShader> MakeStage(const Device& device, SDL_GPUShaderStage stage, ShaderCode code,
                               const ShaderInputs& inputs) {
  const SDL_GPUShaderCreateInfo info{.code_size = code.size_bytes(),
                                     .code = reinterpret_cast<const std::uint8_t*>(code.data()),
                                     .entrypoint = "main",
                                     .format = SDL_GPU_SHADERFORMAT_SPIRV,
                                     .stage = stage,
                                     .num_samplers = inputs.samplers,
                                     .num_storage_buffers = inputs.storageBuffers,
                                     .num_uniform_buffers = inputs.uniformBlocks};
  return device.Own(SDL_CreateGPUShader(device.Get(), &info), "a shader");
}

Owned<SDL_GPUGraphicsPipeline> MakePipeline(const Device& device, SDL_GPUShader* fragment,
                                            const TargetFormat& target, const PipelineState& state) {
  const VertexStage stage = GetVertexStage(state.geometry);
  const Owned<SDL_GPUShader> vertex = MakeStage(device, SDL_GPU_SHADERSTAGE_VERTEX, stage.code, stage.inputs);
  const SDL_GPUColorTargetDescription color{target.color,
                                            {.src_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
                                             .dst_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                             .color_blend_op = SDL_GPU_BLENDOP_ADD,
                                             .src_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
                                             .dst_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                             .alpha_blend_op = SDL_GPU_BLENDOP_ADD,
                                             .enable_blend = state.isBlended}};
  const SDL_GPUGraphicsPipelineCreateInfo info{
      .vertex_shader = vertex.get(),
      .fragment_shader = fragment,
      .vertex_input_state = stage.layout,
      .primitive_type = state.geometry == Geometry::Lines   ? SDL_GPU_PRIMITIVETYPE_LINELIST
                        : state.geometry >= Geometry::Quads ? SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP
                                                            : SDL_GPU_PRIMITIVETYPE_TRIANGLELIST,
      .rasterizer_state = {.cull_mode = state.culling,
                           .front_face = state.isMirrored ? SDL_GPU_FRONTFACE_CLOCKWISE
                                                          : SDL_GPU_FRONTFACE_COUNTER_CLOCKWISE,
                           .depth_bias_slope_factor = -1.25f,
                           .enable_depth_bias = state.depth >= DepthUse::SunShadow,
                           .enable_depth_clip = state.depth != DepthUse::SunShadow},
      .multisample_state = {target.samples},
      .depth_stencil_state = {.compare_op = SDL_GPU_COMPAREOP_GREATER_OR_EQUAL,
                              .enable_depth_test = state.depth != DepthUse::Ignored,
                              .enable_depth_write = state.depth >= DepthUse::Written},
      .target_info = {&color, target.color != SDL_GPU_TEXTUREFORMAT_INVALID ? 1U : 0U, target.depth,
                      target.depth != SDL_GPU_TEXTUREFORMAT_INVALID}};
  return device.Own(SDL_CreateGPUGraphicsPipeline(device.Get(), &info), "a pipeline");
}

}  // namespace

Shader::Shader(ShaderCode code, ShaderInputs inputs) : m_code(code.begin(), code.end()), m_inputs(inputs) {
  constexpr std::uint32_t kMagic = 0x07230203;
  if (code.size() < 5 || code[0] != kMagic)
    Fail({"the shader's code is not SPIR-V; build it with tumbler_shaders"});
}

void Shader::Bind(const Device& device, SDL_GPURenderPass* pass, const TargetFormat& target,
                  const PipelineState& state) {
  Owned<SDL_GPUGraphicsPipeline>& pipeline = m_pipelines[{target, state}];
  if (pipeline == nullptr)
    pipeline = MakePipeline(device, MakeStage(device, SDL_GPU_SHADERSTAGE_FRAGMENT, m_code, m_inputs).get(),
                            target, state);
  SDL_BindGPUGraphicsPipeline(pass, pipeline.get());
}

}  // namespace tumbler::detail
