#include "passes.hpp"
#include "shaders.hpp"

namespace tumbler::detail {
namespace {

/// As tone_map.frag has it.
struct GradingUniforms {
  glm::vec3 tint;
  float bloom;
  float saturation;
  float contrast;
  float vignette;
  float padding;
};

class ToneMapPass final : public IRenderPass {
 public:
  explicit ToneMapPass(PassResources& resources) : m_resources(resources) {}

  [[nodiscard]] const char* GetName() const override { return "ToneMap"; }

  /// Halves what is bright several times, and then adds each size to the one above.
  void Prepare(const RenderContext& context) override {
    std::erase_if(m_glows, [&](const Glow& glow) {
      return std::ranges::find(context.frame.views, glow.size, &RenderView::size) ==
             context.frame.views.end();
    });
    m_glow = nullptr;
    const float exposure = m_resources.view.exposure;
    if (!(m_resources.image.bloom > 0.0f && exposure > 0.0f)) return;

    constexpr float kBrightest = 12.0f;
    constexpr glm::vec2 kWhole{0.0f, 1e5f};
    const auto& levels = GetGlow(context.view.size).levels;
    Blur(context, context.picture.texture, levels[0].get(),
         glm::vec2(m_resources.image.bloomThreshold, kBrightest) / exposure, false);
    for (std::size_t i = 1; i < kLevels; ++i)
      Blur(context, levels[i - 1].get(), levels[i].get(), kWhole, false);
    for (std::size_t i = kLevels - 1; i > 0; --i)
      Blur(context, levels[i].get(), levels[i - 1].get(), kWhole, true);
    m_glow = levels[0].get();
  }

  std::size_t Draw(const RenderContext& context, SDL_GPURenderPass* pass) override {
    const ImageSettings& image = m_resources.image;
    m_toneMap.Bind(m_resources.device, pass, TargetFormat::Of(context), {});
    const SDL_GPUTextureSamplerBinding pictures[] = {
        context.picture, {m_glow != nullptr ? m_glow : context.picture.texture, context.picture.sampler}};
    SDL_BindGPUFragmentSamplers(pass, 0, pictures, 2);
    PushFragmentUniforms(context.commands, 0, m_resources.view);
    PushFragmentUniforms(context.commands, 1,
                         GradingUniforms{image.tint, m_glow != nullptr ? image.bloom / kLevels : 0.0f,
                                         image.saturation, image.contrast, image.vignette});
    DrawScreen(pass);
    return 1;
  }

 private:
  static constexpr std::size_t kLevels = 6;

  /// For views of one size.
  struct Glow {
    glm::uvec2 size{0};
    std::array<Owned<SDL_GPUTexture>, kLevels> levels{};
  };

  const Glow& GetGlow(glm::uvec2 size) {
    const auto found = std::ranges::find(m_glows, size, &Glow::size);
    if (found != m_glows.end()) return *found;
    Glow glow{size};
    for (Owned<SDL_GPUTexture>& level : glow.levels)
      level = m_resources.device.MakeTarget(size = (size + 1U) / 2U, kHdrFormat);
    return m_glows.emplace_back(std::move(glow));
  }

  /// `limits` are the threshold, and the most that is taken above it.
  void Blur(const RenderContext& context, SDL_GPUTexture* from, SDL_GPUTexture* to, glm::vec2 limits,
            bool adds) {
    const SDL_GPUColorTargetInfo target{.texture = to,
                                        .load_op = adds ? SDL_GPU_LOADOP_LOAD : SDL_GPU_LOADOP_DONT_CARE};
    const RenderPass pass = m_resources.device.BeginRender(&target);
    m_blur.Bind(m_resources.device, pass.get(), {kHdrFormat}, {.isBlended = adds});
    const SDL_GPUTextureSamplerBinding source{from, context.picture.sampler};
    SDL_BindGPUFragmentSamplers(pass.get(), 0, &source, 1);
    PushFragmentUniforms(context.commands, 0, glm::vec4(limits, 0.0f, 0.0f));
    DrawScreen(pass.get());
    m_resources.stats.passes.push_back({"Bloom", 1});
  }

  PassResources& m_resources;
  Shader m_toneMap{shaders::kToneMapFrag, {2, 0, 2}};
  Shader m_blur{shaders::kBloomFrag, {1, 0, 1}};
  std::vector<Glow> m_glows;
  SDL_GPUTexture* m_glow = nullptr;  ///< For the view in hand.
};

}  // namespace

PassPointer MakeToneMapPass(PassResources& resources) { return std::make_unique<ToneMapPass>(resources); }

}  // namespace tumbler::detail
