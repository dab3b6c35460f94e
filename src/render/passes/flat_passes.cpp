#include <glm/ext/matrix_clip_space.hpp>

#include "drawers.hpp"

namespace tumbler::detail {
namespace {

/// Draws lines in the world, over all else.
class LinePass final : public IRenderPass {
 public:
  LinePass(Device& device, FlatDrawer& flats, const DebugLines& lines)
      : m_device(device), m_flats(flats), m_lines(lines) {}

  [[nodiscard]] const char* GetName() const override { return "Lines"; }

  void Prepare(const RenderContext& /*context*/) override {
    m_vertices.Assign(m_device, m_lines.GetVertices());
  }

  std::size_t Draw(const RenderContext& context, SDL_GPURenderPass* pass) override {
    if (m_lines.GetVertices().empty()) return 0;
    m_flats.Start(context, pass, m_vertices, context.view.GetViewProjection(),
                  {Geometry::Lines, DepthUse::Ignored, true});
    SDL_DrawGPUPrimitives(pass, ToU32(m_lines.GetVertices().size()), 1, 0, 0);
    return 1;
  }

 private:
  Device& m_device;
  FlatDrawer& m_flats;
  const DebugLines& m_lines;
  Buffer m_vertices{SDL_GPU_BUFFERUSAGE_VERTEX};
};

/// Draws a DrawList in pixels, with a call for each run.
class OverlayPass final : public IRenderPass {
 public:
  OverlayPass(Device& device, FlatDrawer& flats, const DrawList& list, TextureSystem& textures)
      : m_device(device),
        m_flats(flats),
        m_list(list),
        m_textures(textures),
        m_clear(device.MakeTexture({1, 1, {{0, 0, 0, 0}}}, ColorSpace::Linear)) {}

  [[nodiscard]] const char* GetName() const override { return "Overlay"; }

  void Prepare(const RenderContext& context) override {
    m_vertices.Assign(m_device, m_list.GetVertices());
    m_images.clear();
    for (const DrawList::Run& run : m_list.GetRuns()) {
      m_images.push_back({FindImage(context.world, run.texture.name),
                          m_device.GetSampler(run.texture.isPixelated ? Sampling::Sharp : Sampling::Plain)});
    }
  }

  std::size_t Draw(const RenderContext& context, SDL_GPURenderPass* pass) override {
    if (m_list.GetVertices().empty()) return 0;
    const DrawList::Rect whole{glm::vec2(0.0f), context.view.size};
    m_flats.Start(context, pass, m_vertices, glm::ortho(0.0f, whole.max.x, whole.max.y, 0.0f),
                  {Geometry::Triangles, DepthUse::Ignored, true});
    const auto clipTo = [&](const DrawList::Rect& clip) {
      const glm::ivec2 low = glm::round(glm::clamp(clip.min, whole.min, whole.max));
      const glm::ivec2 high =
          glm::max(low, glm::ivec2(glm::round(glm::clamp(clip.max, whole.min, whole.max))));
      const SDL_Rect scissor{low.x, low.y, high.x - low.x, high.y - low.y};
      SDL_SetGPUScissor(pass, &scissor);
    };
    for (std::size_t i = 0; i < m_images.size(); ++i) {
      const DrawList::Run& run = m_list.GetRuns()[i];
      clipTo(run.clip.value_or(whole));
      SDL_BindGPUFragmentSamplers(pass, 1, &m_images[i], 1);
      SDL_DrawGPUPrimitives(pass, ToU32(run.count), 1, ToU32(run.first), 0);
    }
    clipTo(whole);
    return m_images.size();
  }

 private:
  /// One that is loading is clear, and one that cannot be used is white.
  SDL_GPUTexture* FindImage(const World& world, const std::string& name) {
    SDL_GPUTexture* const white = m_device.GetWhite(Image::Kind::Flat);
    if (name.empty()) return white;
    const auto* library = world.TryGetResource<AssetLibrary>();
    const TextureID id = m_textures.Load(library != nullptr ? *library : m_builtIns, name);
    SDL_GPUTexture* const texture = m_textures.Use(id);
    if (texture == nullptr) return m_textures.GetState(id) == TextureState::Failed ? white : m_clear.get();
    if (m_textures.GetKind(id) == Image::Kind::Flat) return texture;
    m_device.Report(name + " is not a flat image");
    return white;
  }

  Device& m_device;
  FlatDrawer& m_flats;
  const DrawList& m_list;
  TextureSystem& m_textures;
  Owned<SDL_GPUTexture> m_clear;
  AssetLibrary m_builtIns;  ///< For a world that has no library.
  Buffer m_vertices{SDL_GPU_BUFFERUSAGE_VERTEX};
  std::vector<SDL_GPUTextureSamplerBinding> m_images;  ///< One for each run.
};

}  // namespace

PassPointer MakeLinePass(PassResources& resources, FlatDrawer& flats, const DebugLines& lines) {
  return std::make_unique<LinePass>(resources.device, flats, lines);
}

PassPointer MakeOverlayPass(PassResources& resources, FlatDrawer& flats, const DrawList& overlay,
                            TextureSystem& textures) {
  return std::make_unique<OverlayPass>(resources.device, flats, overlay, textures);
}

}  // namespace tumbler::detail
