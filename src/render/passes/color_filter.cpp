#include "color_filter.hpp"

#include "shaders.hpp"

namespace tumbler::detail {

ColorFilter::ColorFilter(PassResources& resources)
    : m_resources(resources), m_shader(shaders::kColorFilterFrag, {1, 0, 1}) {}

SDL_GPUTexture* ColorFilter::GetCanvas(SDL_GPUTexture* output, glm::uvec2 size) {
  if (matrix == glm::mat3(1.0f)) {
    m_canvas.reset();
    return output;
  }
  if (m_canvas == nullptr || m_size != size) m_canvas = m_resources.device.MakeTarget(size, kOutputFormat);
  m_size = size;
  return m_canvas.get();
}

void ColorFilter::Apply(SDL_GPUTexture* output) {
  if (m_canvas == nullptr) return;
  Device& device = m_resources.device;
  const SDL_GPUColorTargetInfo target{.texture = output, .load_op = SDL_GPU_LOADOP_DONT_CARE};
  const RenderPass pass = device.BeginRender(&target);
  m_shader.Bind(device, pass.get(), {kOutputFormat}, {});
  const SDL_GPUTextureSamplerBinding picture{m_canvas.get(), device.GetSampler(Sampling::Plain)};
  SDL_BindGPUFragmentSamplers(pass.get(), 0, &picture, 1);
  PushFragmentUniforms(device.GetCommands(), 0, glm::mat4(matrix));
  DrawScreen(pass.get());
  m_resources.stats.passes.push_back({"ColorFilter", 1});
}

}  // namespace tumbler::detail
