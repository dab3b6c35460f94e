#include "pass_runner.hpp"

namespace tumbler::detail {

PassRunner::PassRunner(Device& device, FrameStats& stats, const Inputs& inputs, int samples)
    : m_device(device),
      m_overlay(inputs.overlay),
      m_resources{device, stats},
      m_flats(device, inputs.fonts),
      m_flatViews(m_resources, m_flats, inputs.lines) {
  for (const auto count : {SDL_GPU_SAMPLECOUNT_2, SDL_GPU_SAMPLECOUNT_4, SDL_GPU_SAMPLECOUNT_8}) {
    if (1 << count <= samples && SDL_GPUTextureSupportsSampleCount(device.Get(), kHdrFormat, count) &&
        SDL_GPUTextureSupportsSampleCount(device.Get(), kDepthFormat, count))
      m_samples = count;
  }
  Add(RenderStage::Opaque, MakeAirPass(m_resources));
  Add(RenderStage::Opaque, MakeLightPass(m_resources));
  Add(RenderStage::Opaque, MakeCullPass(m_resources));
  Add(RenderStage::Opaque, MakeDecalPass(m_resources));
  Add(RenderStage::Opaque, MakeTerrainPass(m_resources, m_terrains));
  Add(RenderStage::Opaque, MakeShadowPass(m_resources, m_terrains));
  Add(RenderStage::Opaque, MakeSkyLightPass(m_resources));
  Add(RenderStage::Opaque, MakeOpaquePass(m_resources, m_meshes));
  Add(RenderStage::Opaque, MakeSkyPass(m_resources));
  Add(RenderStage::Transparent, MakeWaterPass(m_resources));
  Add(RenderStage::Transparent, MakeTransparentPass(m_resources, m_meshes, m_flats));
  Add(RenderStage::Transparent, MakeLinePass(m_resources, m_flats, inputs.lines));
  Add(RenderStage::Overlay, MakeOverlayPass(m_resources, m_flats, inputs.overlay, inputs.textures));
  m_builtInCount = m_passes.size();
}

bool PassRunner::Remove(std::string_view name) {
  const auto found =
      std::find_if(m_passes.begin() + static_cast<std::ptrdiff_t>(m_builtInCount), m_passes.end(),
                   [name](const Entry& entry) { return entry.pass->GetName() == name; });
  if (found == m_passes.end()) return false;
  m_resources.stats.passes.clear();  // One may hold the name.
  m_passes.erase(found);
  return true;
}

void PassRunner::Run(RenderFrame& frame, SDL_GPUTexture* output, glm::uvec2 size) {
  std::erase_if(m_targets, [&](const Targets& targets) {
    return std::ranges::find(frame.views, targets.size, &RenderView::size) == frame.views.end();
  });
  SDL_GPUTexture* canvas = m_colorFilter.GetCanvas(output, size);
  for (const RenderView& view : frame.views) DrawView(frame, view, canvas, &view == frame.views.data());
  // Even an empty pass has the driver load and store the whole picture.
  const auto isOverlay = [](const Entry& entry) { return entry.stage == RenderStage::Overlay; };
  if (!m_overlay.GetVertices().empty() || std::ranges::count_if(m_passes, isOverlay) > 1)
    DrawOverlay(frame, canvas, size);
  m_colorFilter.Apply(output);
}

void PassRunner::DrawOverlay(RenderFrame& frame, SDL_GPUTexture* canvas, glm::uvec2 size) {
  const RenderView whole{.size = size};
  const RenderContext context{.world = frame.world,
                              .view = whole,
                              .device = m_device.Get(),
                              .commands = m_device.GetCommands(),
                              .colorFormat = kOutputFormat,
                              .frame = frame};
  Prepare(RenderStage::Overlay, context);
  const SDL_GPUColorTargetInfo target{.texture = canvas, .load_op = SDL_GPU_LOADOP_LOAD};
  Draw(RenderStage::Overlay, context, m_device.BeginRender(&target));
}

PassRunner::Targets& PassRunner::GetTargets(glm::uvec2 size) {
  const auto found = std::ranges::find(m_targets, size, &Targets::size);
  if (found != m_targets.end()) return *found;
  Targets targets{.size = size,
                  .depth = m_device.MakeTarget(size, kDepthFormat, m_samples),
                  .picture = m_device.MakeTarget(size, kHdrFormat)};
  if (m_samples != SDL_GPU_SAMPLECOUNT_1) targets.samples = m_device.MakeTarget(size, kHdrFormat, m_samples);
  return m_targets.emplace_back(std::move(targets));
}

SDL_GPUTexture* PassRunner::GetSpare(Targets& targets) {
  if (targets.spare == nullptr) targets.spare = m_device.MakeTarget(targets.size, kHdrFormat);
  return targets.spare.get();
}

/// Draws the opaque stage by itself, keeps its targets for the next, and leaves a copy to be read.
void PassRunner::DrawBehind(const RenderContext& context, SDL_GPUColorTargetInfo color,
                            SDL_GPUDepthStencilTargetInfo depth) {
  depth.store_op = SDL_GPU_STOREOP_STORE;
  if (color.resolve_texture != nullptr) {
    color.resolve_texture = m_resources.behind.texture;
    color.store_op = SDL_GPU_STOREOP_RESOLVE_AND_STORE;
  }
  Draw(RenderStage::Opaque, context, m_device.BeginRender(&color, &depth));
  if (color.resolve_texture != nullptr) return;
  const SDL_GPUTextureLocation from{color.texture};
  const SDL_GPUTextureLocation to{m_resources.behind.texture};
  SDL_CopyGPUTextureToTexture(m_device.BeginCopy().get(), &from, &to, context.view.size.x,
                              context.view.size.y, 1, false);
}

void PassRunner::DrawScene(RenderContext context, Targets& targets) {
  context.depthFormat = kDepthFormat;
  context.samples = m_samples;
  Prepare(RenderStage::Opaque, context);
  Prepare(RenderStage::Transparent, context);

  // The sky covers whatever else does not, so nothing is cleared but the depth.
  SDL_GPUColorTargetInfo color{.texture = targets.picture.get(), .load_op = SDL_GPU_LOADOP_DONT_CARE};
  if (targets.samples != nullptr) {
    color.resolve_texture = std::exchange(color.texture, targets.samples.get());
    color.store_op = SDL_GPU_STOREOP_RESOLVE;
  }
  SDL_GPUDepthStencilTargetInfo depth{.texture = targets.depth.get(),
                                      .load_op = SDL_GPU_LOADOP_CLEAR,
                                      .store_op = SDL_GPU_STOREOP_DONT_CARE,
                                      .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
                                      .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE};
  const bool isSplit = context.frame.scenery.LooksBehind();
  m_resources.behind = {isSplit ? GetSpare(targets) : m_device.GetWhite(Image::Kind::Flat),
                        m_device.GetSampler(Sampling::Plain)};
  if (isSplit) {
    DrawBehind(context, color, depth);
    color.load_op = depth.load_op = SDL_GPU_LOADOP_LOAD;
  }
  const RenderPass open = m_device.BeginRender(&color, &depth);
  if (!isSplit) Draw(RenderStage::Opaque, context, open);
  Draw(RenderStage::Transparent, context, open);
}

void PassRunner::DrawView(RenderFrame& frame, const RenderView& view, SDL_GPUTexture* output, bool isFirst) {
  const SDL_GPUColorTargetInfo finished{.texture = output,
                                        .clear_color = {0.0f, 0.0f, 0.0f, 1.0f},
                                        .load_op = isFirst ? SDL_GPU_LOADOP_CLEAR : SDL_GPU_LOADOP_LOAD};
  RenderContext context{.world = frame.world,
                        .view = view,
                        .device = m_device.Get(),
                        .commands = m_device.GetCommands(),
                        .colorFormat = view.IsFlat() ? kOutputFormat : kHdrFormat,
                        .frame = frame};
  if (view.IsFlat()) return m_flatViews.Draw(context, finished);
  Targets& targets = GetTargets(view.size);
  DrawScene(context, targets);

  context.picture = {targets.picture.get(), m_device.GetSampler(Sampling::Plain)};
  for (const Entry& entry : m_passes) {
    if (entry.stage != RenderStage::PostProcess) continue;
    entry.pass->Prepare(context);
    const SDL_GPUColorTargetInfo target{.texture = GetSpare(targets), .load_op = SDL_GPU_LOADOP_CLEAR};
    Draw(*entry.pass, context, m_device.BeginRender(&target));
    std::swap(targets.picture, targets.spare);
    context.picture.texture = targets.picture.get();
  }

  m_toneMap->Prepare(context);
  context.colorFormat = kOutputFormat;
  const RenderPass open = m_device.BeginRender(&finished);
  SetViewport(open.get(), view.corner, view.size);
  Draw(*m_toneMap, context, open);
}

void PassRunner::Prepare(RenderStage stage, const RenderContext& context) {
  for (const Entry& entry : m_passes) {
    if (entry.stage == stage) entry.pass->Prepare(context);
  }
}

void PassRunner::Draw(IRenderPass& pass, const RenderContext& context, const RenderPass& open) {
  const std::size_t calls = pass.Draw(context, open.get());
  if (calls != 0) m_resources.stats.passes.push_back({pass.GetName(), calls});
}

void PassRunner::Draw(RenderStage stage, const RenderContext& context, const RenderPass& open) {
  for (const Entry& entry : m_passes) {
    if (entry.stage == stage) Draw(*entry.pass, context, open);
  }
}

}  // namespace tumbler::detail
