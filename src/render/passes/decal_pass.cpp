#include <bit>

#include "passes.hpp"
#include "shaders.hpp"

namespace tumbler::detail {
namespace {

class DecalPass final : public IRenderPass {
 public:
  explicit DecalPass(PassResources& resources) : m_resources(resources) {}

  [[nodiscard]] const char* GetName() const override { return "DecalPictures"; }

  void Prepare(const RenderContext& context) override {
    const std::span<const Picture> pictures = context.frame.scenery.decals.GetPictures();
    if (pictures.size() > m_versions.size())
      MakeLayers(std::max<std::size_t>(std::bit_ceil(pictures.size()), 2));
    for (std::uint32_t layer = 0; layer < pictures.size(); ++layer) {
      const Picture& picture = pictures[layer];
      if (picture.texture != nullptr && std::exchange(m_versions[layer], picture.version) != picture.version)
        Copy(picture.texture, layer);
    }
  }

 private:
  static constexpr SDL_GPUTextureFormat kFormat = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB;
  static constexpr std::uint32_t kSide = 512;
  static constexpr std::uint32_t kLevels = 10;

  void MakeLayers(std::size_t count) {
    const SDL_GPUTextureCreateInfo info{SDL_GPU_TEXTURETYPE_2D_ARRAY,
                                        kFormat,
                                        SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER,
                                        kSide,
                                        kSide,
                                        ToU32(count),
                                        kLevels};
    Device& device = m_resources.device;
    m_resources.decalPictures = device.Own(SDL_CreateGPUTexture(device.Get(), &info), "the decals' pictures");
    m_versions.assign(count, {});
  }

  void Copy(SDL_GPUTexture* picture, std::uint32_t layer) {
    Device& device = m_resources.device;
    const SDL_GPUTextureSamplerBinding source{picture, device.GetSampler(Sampling::Smooth)};
    for (std::uint32_t level = 0; level < kLevels; ++level) {
      const SDL_GPUColorTargetInfo target{.texture = m_resources.decalPictures.get(),
                                          .mip_level = level,
                                          .layer_or_depth_plane = layer,
                                          .load_op = SDL_GPU_LOADOP_DONT_CARE};
      const RenderPass pass = device.BeginRender(&target);
      m_shader.Bind(device, pass.get(), {kFormat}, {});
      SDL_BindGPUFragmentSamplers(pass.get(), 0, &source, 1);
      DrawScreen(pass.get());
      m_resources.stats.passes.push_back({GetName(), 1});
    }
  }

  PassResources& m_resources;
  Shader m_shader{shaders::kDecalCopyFrag, {1, 0, 0}};
  std::vector<std::pair<TextureID, std::uint32_t>> m_versions;  ///< Of what each layer holds.
};

}  // namespace

PassPointer MakeDecalPass(PassResources& resources) { return std::make_unique<DecalPass>(resources); }

}  // namespace tumbler::detail
