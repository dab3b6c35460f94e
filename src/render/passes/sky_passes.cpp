#include <optional>

#include "drawers.hpp"
#include "shaders.hpp"

namespace tumbler::detail {
namespace {

SDL_GPUTextureSamplerBinding GetSkyImage(const Sky& sky, Device& device) {
  return {sky.image != nullptr ? sky.image : device.GetWhite(Image::Kind::Cube),
          device.GetSampler(Sampling::Plain)};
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
    // A moving sun is followed in steps of about a quarter of a degree. Single clouds give no light.
    Sky sky = m_resources.sky;
    sky.uniforms.toSun = glm::round(256.0f * sky.uniforms.toSun);
    sky.uniforms.cloudDrift = {};
    if (std::exchange(m_blurred, sky) == sky) return;

    const SDL_GPUTextureSamplerBinding image = GetSkyImage(sky, m_resources.device);
    for (std::uint32_t level = 0; level < std::size(kLevels); ++level) {
      for (Face face = kLevels[level]; face.face < 6; ++face.face) {
        const SDL_GPUColorTargetInfo target{.texture = m_resources.skyLight.get(),
                                            .mip_level = level,
                                            .layer_or_depth_plane = face.face,
                                            .load_op = SDL_GPU_LOADOP_DONT_CARE};
        const RenderPass pass = m_resources.device.BeginRender(&target);
        m_shader.Bind(m_resources.device, pass.get(), {kHdrFormat}, {});
        SDL_BindGPUFragmentSamplers(pass.get(), 0, &image, 1);
        PushFragmentUniforms(context.commands, 1, m_resources.sky.uniforms);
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
    const SDL_GPUTextureSamplerBinding image = GetSkyImage(m_resources.sky, m_resources.device);
    BindScene(context, pass, m_resources, {&image, 1});
    PushFragmentUniforms(context.commands, 1, m_resources.sky.uniforms);
    DrawScreen(pass);
    return 1;
  }

 private:
  PassResources& m_resources;
  Shader m_shader{shaders::kSkyFrag, GetSceneInputs(1)};
};

}  // namespace

PassPointer MakeSkyLightPass(PassResources& resources) { return std::make_unique<SkyLightPass>(resources); }

PassPointer MakeSkyPass(PassResources& resources) { return std::make_unique<SkyPass>(resources); }

}  // namespace tumbler::detail
