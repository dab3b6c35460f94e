#include <optional>

#include "passes.hpp"
#include "shaders.hpp"

namespace tumbler::detail {
namespace {

void BindSky(const RenderContext& context, SDL_GPURenderPass* pass, Device& device) {
  const Sky& sky = context.frame.sky;
  const SDL_GPUTextureSamplerBinding image{
      sky.image != nullptr ? sky.image : device.GetWhite(Image::Kind::Cube),
      device.GetSampler(Sampling::Plain)};
  SDL_BindGPUFragmentSamplers(pass, 0, &image, 1);
  PushFragmentUniforms(context.commands, 1, sky.uniforms);
}

class SkyLightPass final : public IRenderPass {
 public:
  explicit SkyLightPass(PassResources& resources) : m_resources(resources) {
    const SDL_GPUTextureCreateInfo info{SDL_GPU_TEXTURETYPE_CUBE,
                                        kHdrFormat,
                                        SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER,
                                        kSide,
                                        kSide,
                                        6,
                                        std::size(kLevels)};
    resources.skyLight =
        resources.device.Own(SDL_CreateGPUTexture(resources.device.Get(), &info), "the sky's light");
  }

  [[nodiscard]] const char* GetName() const override { return "SkyLight"; }

  void Prepare(const RenderContext& context) override {
    // A moving sun is followed in steps of about a quarter of a degree.
    Sky sky = context.frame.sky;
    sky.uniforms.toSun = glm::round(256.0f * sky.uniforms.toSun);
    if (std::exchange(m_blurred, sky) == sky) return;

    for (std::uint32_t level = 0; level < std::size(kLevels); ++level) {
      for (Face face = kLevels[level]; face.face < 6; ++face.face) {
        const SDL_GPUColorTargetInfo target{.texture = m_resources.skyLight.get(),
                                            .mip_level = level,
                                            .layer_or_depth_plane = face.face,
                                            .load_op = SDL_GPU_LOADOP_DONT_CARE};
        const RenderPass pass = m_resources.device.BeginRender(&target);
        m_shader.Bind(m_resources.device, pass.get(), {kHdrFormat}, {});
        BindSky(context, pass.get(), m_resources.device);
        PushFragmentUniforms(context.commands, 0, face);
        DrawScreen(pass.get());
        m_resources.stats.passes.push_back({GetName(), 1});
      }
    }
  }

 private:
  /// As sky_light.frag has it.
  struct Face {
    std::uint32_t face;
    float roughness;
    std::uint32_t sampleCount;
    std::uint32_t padding;
  };

  static constexpr std::uint32_t kSide = 128;
  static constexpr Face kLevels[] = {
      {0, 0.0f, 1}, {0, 1.0f / 3, 24}, {0, 2.0f / 3, 64}, {0, 1.0f, 128}, {0, -1.0f, 256}};

  PassResources& m_resources;
  Shader m_shader{shaders::kSkyLightFrag, {1, 0, 2}};
  std::optional<Sky> m_blurred;
};

class SkyPass final : public IRenderPass {
 public:
  explicit SkyPass(PassResources& resources) : m_resources(resources) {}

  [[nodiscard]] const char* GetName() const override { return "Sky"; }

  std::size_t Draw(const RenderContext& context, SDL_GPURenderPass* pass) override {
    m_shader.Bind(m_resources.device, pass, TargetFormat::Of(context), {.depth = DepthUse::Tested});
    BindSky(context, pass, m_resources.device);
    PushFragmentUniforms(context.commands, 0, m_resources.view);
    DrawScreen(pass);
    return 1;
  }

 private:
  PassResources& m_resources;
  Shader m_shader{shaders::kSkyFrag, {1, 0, 2}};
};

}  // namespace

PassPointer MakeSkyLightPass(PassResources& resources) { return std::make_unique<SkyLightPass>(resources); }

PassPointer MakeSkyPass(PassResources& resources) { return std::make_unique<SkyPass>(resources); }

}  // namespace tumbler::detail
