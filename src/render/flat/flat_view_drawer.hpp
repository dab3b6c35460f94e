#pragma once

#include <tumbler/render/sprite_list.hpp>

#include "../passes/drawers.hpp"

namespace tumbler::detail {

/// Draws a flat view straight into the finished picture: its quads, then its text and lines.
class FlatViewDrawer {
 public:
  FlatViewDrawer(PassResources& resources, FlatDrawer& flats, const DebugLines& lines);

  void Draw(const RenderContext& context, const SDL_GPUColorTargetInfo& target);

 private:
  void DrawQuads(const RenderContext& context, SDL_GPURenderPass* pass);
  /// Draws a pixel-perfect view into m_grid.
  void DrawOnGrid(const RenderContext& context);
  void Bind(const RenderContext& context, SDL_GPURenderPass* pass, const Buffer& quads);
  void BindPicture(const RenderContext& context, SDL_GPURenderPass* pass, SDL_GPUTexture* texture,
                   glm::vec2 size);

  PassResources& m_resources;
  FlatDrawer& m_flats;
  PassPointer m_lines;
  Shader m_shader;
  SpriteList m_list;
  DrawList m_text;
  Buffer m_quadBuffer{SDL_GPU_BUFFERUSAGE_VERTEX};
  Buffer m_gridBuffer{SDL_GPU_BUFFERUSAGE_VERTEX};
  Buffer m_textBuffer{SDL_GPU_BUFFERUSAGE_VERTEX};
  Owned<SDL_GPUTexture> m_grid;  ///< As large as any view has needed.
  glm::uvec2 m_gridSize{0};
};

}  // namespace tumbler::detail
