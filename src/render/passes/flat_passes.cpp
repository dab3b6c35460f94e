#include <glm/ext/matrix_clip_space.hpp>

#include "drawers.hpp"

namespace tumbler::detail {
namespace {

/// Draws a list of vertices over all else: lines in the world, or triangles in pixels.
template <class List>
class FlatPass final : public IRenderPass {
 public:
  FlatPass(Device& device, FlatDrawer& flats, const List& list)
      : m_device(device), m_flats(flats), m_list(list) {}

  [[nodiscard]] const char* GetName() const override { return kIsLines ? "Lines" : "Overlay"; }

  void Prepare(const RenderContext& /*context*/) override {
    m_vertices.Assign(m_device, m_list.GetVertices());
  }

  std::size_t Draw(const RenderContext& context, SDL_GPURenderPass* pass) override {
    if (m_list.GetVertices().empty()) return 0;
    const glm::vec2 size(context.view.size);
    const glm::mat4 toClip =
        kIsLines ? context.view.GetViewProjection() : glm::ortho(0.0f, size.x, size.y, 0.0f);
    m_flats.Start(context, pass, m_vertices, toClip,
                  {kIsLines ? Geometry::Lines : Geometry::Triangles, DepthUse::Ignored, true});
    SDL_DrawGPUPrimitives(pass, ToU32(m_list.GetVertices().size()), 1, 0, 0);
    return 1;
  }

 private:
  static constexpr bool kIsLines = std::is_same_v<List, DebugLines>;

  Device& m_device;
  FlatDrawer& m_flats;
  const List& m_list;
  Buffer m_vertices{SDL_GPU_BUFFERUSAGE_VERTEX};
};

}  // namespace

PassPointer MakeLinePass(PassResources& resources, FlatDrawer& flats, const DebugLines& lines) {
  return std::make_unique<FlatPass<DebugLines>>(resources.device, flats, lines);
}

PassPointer MakeOverlayPass(PassResources& resources, FlatDrawer& flats, const DrawList& overlay,
                            TextureSystem& /*textures*/) {
  return std::make_unique<FlatPass<DrawList>>(resources.device, flats, overlay);
}

}  // namespace tumbler::detail
