#pragma once

#include "flat/flat_view_drawer.hpp"
#include "passes/color_filter.hpp"
#include "passes/drawers.hpp"

namespace tumbler::detail {

/// Owns the passes and their targets, and runs them over each view.
class PassRunner {
 public:
  struct Inputs {
    const FontSystem& fonts;
    const DebugLines& lines;
    const DrawList& overlay;
    TextureSystem& textures;
  };

  PassRunner(Device& device, FrameStats& stats, const Inputs& inputs, int samples);

  [[nodiscard]] PassResources& GetResources() { return m_resources; }
  void Add(RenderStage stage, PassPointer pass) { m_passes.push_back({stage, std::move(pass)}); }
  bool Remove(std::string_view name);
  void SetColorFilter(const glm::mat3& filter) { m_colorFilter.matrix = filter; }

  /// Leaves the finished picture in `output`.
  void Run(RenderFrame& frame, SDL_GPUTexture* output, glm::uvec2 size);

 private:
  struct Entry {
    RenderStage stage;
    PassPointer pass;
  };

  /// For views of one size.
  struct Targets {
    glm::uvec2 size{0};
    Owned<SDL_GPUTexture> samples{};  ///< Null without anti-aliasing.
    Owned<SDL_GPUTexture> depth{};
    Owned<SDL_GPUTexture> picture{};
    Owned<SDL_GPUTexture> spare{};  ///< Null until it is needed.
  };

  Targets& GetTargets(glm::uvec2 size);
  SDL_GPUTexture* GetSpare(Targets& targets);
  void DrawBehind(const RenderContext& context, SDL_GPUColorTargetInfo color,
                  SDL_GPUDepthStencilTargetInfo depth);
  void DrawScene(RenderContext context, Targets& targets);
  void DrawView(RenderFrame& frame, const RenderView& view, SDL_GPUTexture* output, bool isFirst);
  void DrawOverlay(RenderFrame& frame, SDL_GPUTexture* canvas, glm::uvec2 size);
  void Prepare(RenderStage stage, const RenderContext& context);
  void Draw(IRenderPass& pass, const RenderContext& context, const RenderPass& open);
  void Draw(RenderStage stage, const RenderContext& context, const RenderPass& open);

  Device& m_device;
  const DrawList& m_overlay;
  PassResources m_resources;
  MeshDrawer m_meshes{m_resources};
  TerrainDrawer m_terrains{m_resources};
  FlatDrawer m_flats;
  FlatViewDrawer m_flatViews;
  std::vector<Entry> m_passes;
  std::size_t m_builtInCount = 0;
  PassPointer m_toneMap = MakeToneMapPass(m_resources);
  ColorFilter m_colorFilter{m_resources};
  SDL_GPUSampleCount m_samples = SDL_GPU_SAMPLECOUNT_1;
  std::vector<Targets> m_targets;
};

}  // namespace tumbler::detail
