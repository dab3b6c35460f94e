#pragma once

// For passes of your own, written against SDL's GPU API. Link tumbler::render_native.

#include <SDL3/SDL_gpu.h>

#include <tumbler/render/graphics_engine.hpp>
#include <tumbler/render/render_view.hpp>

namespace tumbler {

/// What a pass draws with, and into.
struct RenderContext {
  const World& world;
  const RenderView& view;  ///< For an overlay, only its size counts, and is the whole picture's.
  SDL_GPUDevice* device = nullptr;
  SDL_GPUCommandBuffer* commands = nullptr;

  SDL_GPUTextureFormat colorFormat = SDL_GPU_TEXTUREFORMAT_INVALID;
  /// Invalid where the stage has no depth. Nearer is greater.
  SDL_GPUTextureFormat depthFormat = SDL_GPU_TEXTUREFORMAT_INVALID;
  SDL_GPUSampleCount samples = SDL_GPU_SAMPLECOUNT_1;
  SDL_GPUTextureSamplerBinding picture{};  ///< For post-processing: the view so far.

  detail::RenderFrame& frame;  ///< For the built-in passes.
};

/// One step of drawing. It is destroyed before the device is, so its destructor can release what it made.
class IRenderPass {
 public:
  virtual ~IRenderPass() = default;

  [[nodiscard]] virtual const char* GetName() const = 0;
  /// Called while no SDL pass is open: the place for uploads, compute, and drawing into its own targets.
  virtual void Prepare(const RenderContext& /*context*/) {}
  /// Called inside the stage's SDL render pass. Returns the number of draw calls, for FrameStats.
  virtual std::size_t Draw(const RenderContext& /*context*/, SDL_GPURenderPass* /*pass*/) { return 0; }
};

}  // namespace tumbler
