#pragma once

#include "passes.hpp"

namespace tumbler::detail {

/// The last step of a frame: a matrix over the whole picture.
class ColorFilter {
 public:
  explicit ColorFilter(PassResources& resources);

  /// What the frame is to be drawn into, which is `output` while the matrix changes nothing.
  SDL_GPUTexture* GetCanvas(SDL_GPUTexture* output, glm::uvec2 size);
  void Apply(SDL_GPUTexture* output);

  glm::mat3 matrix{1.0f};

 private:
  PassResources& m_resources;
  Shader m_shader;
  Owned<SDL_GPUTexture> m_canvas;
  glm::uvec2 m_size{0};
};

}  // namespace tumbler::detail
