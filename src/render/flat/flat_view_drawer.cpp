#include "flat_view_drawer.hpp"

#include <glm/ext/matrix_clip_space.hpp>

#include "flat_scene.hpp"
#include "shaders.hpp"

namespace tumbler::detail {

FlatViewDrawer::FlatViewDrawer(PassResources& resources, FlatDrawer& flats, const DebugLines& lines)
    : m_resources(resources),
      m_flats(flats),
      m_lines(MakeLinePass(resources, flats, lines)),
      m_shader(shaders::kSpriteFrag, {1, 0, 1}) {}

void FlatViewDrawer::Draw(const RenderContext& context, const SDL_GPUColorTargetInfo& target) {
  Device& device = m_resources.device;
  const RenderView& view = context.view;
  context.frame.flats.Collect(context.world, view, m_list, m_resources.stats);
  m_quadBuffer.Assign(device, m_list.GetQuads());
  m_text.Clear();
  for (const PlacedText& text : context.frame.texts) {
    if ((text.mask & view.drawMask) != 0) text.AddTo(m_text, view);
  }
  m_textBuffer.Assign(device, m_text.GetVertices());
  m_lines->Prepare(context);
  const bool isEnlarged = view.pixelScale > 1;
  if (isEnlarged) DrawOnGrid(context);

  const RenderPass pass = device.BeginRender(&target);
  SetViewport(pass.get(), view.corner, view.size);
  if (isEnlarged) {
    Bind(context, pass.get(), m_gridBuffer);
    BindPicture(context, pass.get(), m_grid.get(), m_gridSize);
    SDL_DrawGPUPrimitives(pass.get(), 4, 1, 0, 0);
    m_resources.stats.passes.push_back({"Enlarge", 1});
  } else {
    DrawQuads(context, pass.get());
  }
  if (!m_text.GetVertices().empty()) {
    m_flats.Start(context, pass.get(), m_textBuffer, view.GetViewProjection(),
                  {Geometry::Triangles, DepthUse::Ignored, true});
    SDL_DrawGPUPrimitives(pass.get(), ToU32(m_text.GetVertices().size()), 1, 0, 0);
    m_resources.stats.passes.push_back({"Text", 1});
  }
  if (const std::size_t calls = m_lines->Draw(context, pass.get()))
    m_resources.stats.passes.push_back({m_lines->GetName(), calls});
}

void FlatViewDrawer::DrawOnGrid(const RenderContext& context) {
  Device& device = m_resources.device;
  const glm::uvec2 size = context.view.GetGridSize();
  if (glm::max(size, m_gridSize) != m_gridSize) {
    m_grid = device.MakeTarget(glm::max(size, m_gridSize), kOutputFormat);
    m_gridSize = glm::max(size, m_gridSize);
  }
  const SpriteList::Quad whole[] = {{.key = -1.0f,
                                     .paint = SpriteList::Paint::Nearest,
                                     .right = {size.x, 0},
                                     .down = {0, size.y},
                                     .source = {0, 0, size},
                                     .color = glm::vec4(1.0f)}};
  m_gridBuffer.Assign(device, whole);
  const SDL_GPUColorTargetInfo target{.texture = m_grid.get(), .load_op = SDL_GPU_LOADOP_CLEAR};
  const RenderPass pass = device.BeginRender(&target);
  SetViewport(pass.get(), {}, size);
  DrawQuads(context, pass.get());
}

void FlatViewDrawer::DrawQuads(const RenderContext& context, SDL_GPURenderPass* pass) {
  Bind(context, pass, m_quadBuffer);
  for (const SpriteList::Run& run : m_list.GetRuns()) {
    BindPicture(context, pass, context.frame.flats.GetTexture(run), run.picture.size);
    SDL_DrawGPUPrimitives(pass, 4, run.count, 0, run.first);
  }
  m_resources.stats.passes.push_back({"Sprites", m_list.GetRuns().size()});
}

void FlatViewDrawer::Bind(const RenderContext& context, SDL_GPURenderPass* pass, const Buffer& quads) {
  m_shader.Bind(m_resources.device, pass, {kOutputFormat}, {Geometry::Sprites, DepthUse::Ignored, true});
  const SDL_GPUBufferBinding binding{quads.Get(), 0};
  SDL_BindGPUVertexBuffers(pass, 0, &binding, 1);
  const glm::vec2 size(context.view.GetGridSize());
  PushViewProjection(context.commands, glm::ortho(0.0f, size.x, size.y, 0.0f));
}

void FlatViewDrawer::BindPicture(const RenderContext& context, SDL_GPURenderPass* pass,
                                 SDL_GPUTexture* texture, glm::vec2 size) {
  Device& device = m_resources.device;
  const SDL_GPUTextureSamplerBinding binding{
      texture != nullptr ? texture : device.GetWhite(Image::Kind::Flat), device.GetSampler(Sampling::Sharp)};
  SDL_BindGPUFragmentSamplers(pass, 0, &binding, 1);
  PushFragmentUniforms(context.commands, 0, glm::vec4(glm::max(size, 1.0f), 0.0f, 0.0f));
}

}  // namespace tumbler::detail
