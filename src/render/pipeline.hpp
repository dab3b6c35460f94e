#pragma once

#include <map>

#include <tumbler/render/native.hpp>

#include "device.hpp"

namespace tumbler::detail {

/// How many of each thing a shader is given.
struct ShaderInputs {
  std::uint32_t samplers = 0;
  std::uint32_t storageBuffers = 0;
  std::uint32_t uniformBlocks = 0;
};

/// Of a shader that includes scene.glsl after so many maps of its own.
constexpr ShaderInputs GetSceneInputs(std::size_t maps, std::uint32_t uniformBlocks = 2) {
  return {static_cast<std::uint32_t>(maps) + 3, 5, uniformBlocks};
}

/// What material.glsl declares.
inline constexpr ShaderInputs kMaterialInputs = GetSceneInputs(5);

/// Each has its own vertex shader.
enum class Geometry {
  Screen,     ///< Three vertices, from no buffer, that cover the target.
  Mesh,       ///< MeshVertex, and an instance's number from a second buffer.
  Triangles,  ///< DrawList::Vertex.
  Lines,      ///< The same.
  Terrain,    ///< A PatchList.
  Water,      ///< The same.
  Quads,      ///< A strip of four vertices for each Quad.
  Sprites,    ///< The same for each SpriteList::Quad.
};

enum class DepthUse {
  Ignored,
  Tested,
  Written,
  SunShadow,   ///< As for a lamp, but what is in front of the near plane is flattened onto it.
  LampShadow,  ///< Written with a bias.
};

struct PipelineState {
  Geometry geometry = Geometry::Screen;
  DepthUse depth = DepthUse::Ignored;
  bool isBlended = false;  ///< With premultiplied alpha.
  SDL_GPUCullMode culling = SDL_GPU_CULLMODE_NONE;
  bool isMirrored = false;

  friend auto operator<=>(const PipelineState&, const PipelineState&) = default;
};

struct TargetFormat {
  SDL_GPUTextureFormat color = SDL_GPU_TEXTUREFORMAT_INVALID;
  SDL_GPUTextureFormat depth = SDL_GPU_TEXTUREFORMAT_INVALID;
  SDL_GPUSampleCount samples = SDL_GPU_SAMPLECOUNT_1;

  [[nodiscard]] static TargetFormat Of(const RenderContext& context) {
    return {context.colorFormat, context.depthFormat, context.samples};
  }
  friend auto operator<=>(const TargetFormat&, const TargetFormat&) = default;
};

/// A fragment shader, with a pipeline for each way in which it has been used.
class Shader {
 public:
  /// Throws Error if the code is not SPIR-V.
  Shader(ShaderCode code, ShaderInputs inputs);

  void Bind(const Device& device, SDL_GPURenderPass* pass, const TargetFormat& target,
            const PipelineState& state);

 private:
  std::vector<std::uint32_t> m_code;
  ShaderInputs m_inputs;
  std::map<std::pair<TargetFormat, PipelineState>, Owned<SDL_GPUGraphicsPipeline>> m_pipelines;
};

template <class T>
void PushFragmentUniforms(SDL_GPUCommandBuffer* commands, std::uint32_t slot, const T& uniforms) {
  SDL_PushGPUFragmentUniformData(commands, slot, &uniforms, sizeof(T));
}

inline void PushViewProjection(SDL_GPUCommandBuffer* commands, const glm::mat4& matrix) {
  SDL_PushGPUVertexUniformData(commands, 0, &matrix, sizeof(matrix));
}

inline void DrawScreen(SDL_GPURenderPass* pass) { SDL_DrawGPUPrimitives(pass, 3, 1, 0, 0); }

}  // namespace tumbler::detail
