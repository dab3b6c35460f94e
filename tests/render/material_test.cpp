#include <tumbler/render/native.hpp>

#include "fixture.hpp"
#include "shaders.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using Blend = Material::Blend;
using testing::ElementsAre;
using testing::HasSubstr;

Image Halves(Pixel left, Pixel right) {
  return Paint(2, 1, [&](auto x, auto) { return glm::ivec4(x == 0 ? left : right, 255); });
}

TEST_F(Render, SmoothSurfaceHasASmallerBrighterHighlight) {
  const EntityID ball = Add("sphere", {{0, 0, -1}}, {.metallic = 1});
  Get<LightComponent>(sun).intensity = 0.5f;
  const auto measure = [&](float roughness) {
    GetMaterial(ball).roughness = roughness;
    Draw();
    const int peak = At().x;
    return std::pair(peak, Find([peak](Pixel pixel) { return pixel.x > peak * 3 / 4; }).count);
  };
  const auto [smoothPeak, smoothArea] = measure(0.1f);
  const auto [roughPeak, roughArea] = measure(0.9f);
  EXPECT_GT(smoothPeak, roughPeak + 80);
  EXPECT_LT(smoothArea, roughArea / 20);
}

TEST_F(Render, AlbedoMapIsSrgbAndUprightAndMultipliesTheColours) {
  const auto getTexel = [](auto x, auto y) { return glm::ivec4(100 * x, 100 * y, 100, 255); };
  const EntityID wall = AddWall({.albedoMap = WritePng("a.png", Paint(2, 2, getTexel)),
                                 .filter = Material::Filter::Nearest,
                                 .unlit = true});
  Draw();
  EXPECT_TRUE(IsNear(At(60, 60), {0, 0, 100}, 1));
  EXPECT_TRUE(IsNear(At(68, 60), {100, 0, 100}, 1));
  EXPECT_TRUE(IsNear(At(60, 68), {0, 100, 100}, 1));

  Mesh tinted = MakePlane(1, 1);
  tinted.colors.assign(4, {1, 1, 0, 1});
  Get<MeshRenderer>(wall).meshIndex = game.GetAssets().AddMesh("tinted", tinted);
  GetMaterial(wall).albedo = {0, 1, 1, 1};
  Draw();
  EXPECT_TRUE(IsNear(At(68, 68), {0, 100, 0}, 1));
}

TEST_F(Render, MapsAreScaledTurnedOffsetAndWrapped) {
  Material& material = GetMaterial(AddWall({.albedoMap = WritePng("a.png", Halves(kRed, kBlue)),
                                            .uvScale = {2, 1},
                                            .filter = Material::Filter::Nearest,
                                            .unlit = true}));
  const auto drawQuarters = [&](bool isDown = false) {
    Draw();
    std::string seen;
    for (const int at : {16, 48, 80, 112})
      seen += IsNear(isDown ? At(kMiddle, at) : At(at), kRed) ? 'r' : 'b';
    return seen;
  };
  EXPECT_EQ(drawQuarters(), "rbrb");
  material.wrap = Material::Wrap::Mirror;
  EXPECT_EQ(drawQuarters(), "rbbr");
  material.wrap = Material::Wrap::Clamp;
  EXPECT_EQ(drawQuarters(), "rbbb");
  material.uvOffset.x = -1;
  EXPECT_EQ(drawQuarters(), "rrrb");
  material = {
      .albedoMap = material.albedoMap, .uvRotation = 90, .filter = Material::Filter::Nearest, .unlit = true};
  Draw();
  EXPECT_GT(At(kMiddle, 32).x, 180);
  EXPECT_GT(At(kMiddle, 96).z, 180);
}

TEST_F(Render, NormalMapLeansASurfaceRightAndUp) {
  Material& material = GetMaterial(AddWall({.roughness = 1}));
  Get<LightComponent>(sun).intensity = 0.7f;
  const auto lightFrom = [&](glm::vec3 direction) {
    Get<Transform>(sun).SetForward(-direction);
    Draw();
    return GetLight();
  };
  material.normalMap = WritePng("right.png", Fill({218, 128, 218, 255}));
  EXPECT_NEAR(lightFrom({1, 0, 1}), 0.7, 0.03);
  EXPECT_NEAR(lightFrom({-1, 0, 1}), 0.0, 0.03);
  material.normalMap = WritePng("up.png", Fill({128, 218, 218, 255}));
  EXPECT_NEAR(lightFrom({0, 1, 1}), 0.7, 0.03);
  material.normalScale = -1;
  EXPECT_NEAR(lightFrom({0, -1, 1}), 0.7, 0.03);
}

TEST_F(Render, MetallicRoughnessMapEqualsTheSameFactors) {
  Material& material = GetMaterial(Add("sphere", {{0, 0, -1}}, {.metallic = 0.8f, .roughness = 0.4f}));
  Get<LightComponent>(sun).intensity = 0.2f;
  Draw();
  const Pixel expected[] = {At(), At(kMiddle + 8), At(kMiddle + 20)};
  material = {
      .metallic = 1, .roughness = 1, .metallicRoughnessMap = WritePng("m.png", Fill({0, 102, 204, 255}))};
  Draw();
  EXPECT_THAT(expected, ElementsAre(At(), At(kMiddle + 8), At(kMiddle + 20)));
}

TEST_F(Render, OcclusionDimsOnlyTheSkyAndEmissionNeedsNoLight) {
  const EntityID wall = AddWall({.roughness = 1,
                                 .occlusionMap = WritePng("o.png", Halves(kBlack, Pixel(255))),
                                 .filter = Material::Filter::Nearest});
  Get<SkyboxComponent>(sky).color = glm::vec3(0.4f);
  Get<LightComponent>(sun).intensity = 0.2f;
  Draw();
  EXPECT_NEAR(GetLight(60), 0.2, 0.02);
  EXPECT_NEAR(GetLight(68), 0.6, 0.03);

  Mesh twice = MakePlane(1, 1);
  twice.secondUvs.assign(4, {0.25f, 0.5f});
  Get<MeshRenderer>(wall).meshIndex = game.GetAssets().AddMesh("twice", twice);
  GetMaterial(wall).occlusionUsesSecondUvs = true;
  GetMaterial(wall).occlusionStrength = 0.5f;
  Draw();
  EXPECT_NEAR(GetLight(68), 0.4, 0.03);

  Get<SkyboxComponent>(sky).color = {};
  Get<LightComponent>(sun).intensity = 0;
  GetMaterial(wall) = {.emissive = {0.5f, 0, 0.5f},
                       .emissiveMap = WritePng("e.png", Fill({255, 255, 0, 255}))};
  Draw();
  EXPECT_TRUE(IsNear(At(), kRed));
}

TEST_F(Render, LightAboveWhiteIsToneMappedAndScaledByExposure) {
  Material& material = GetMaterial(AddWall({}));
  int last = 0;
  for (const float light : {1.0f, 2.0f, 8.0f, 64.0f}) {
    material.emissive = {light, light / 8, 0};
    Draw();
    EXPECT_GT(At().y, std::exchange(last, At().y));
    EXPECT_GT(At().x, At().y);
  }
  Get<Camera>(camera).exposure = 1.0f / 128;
  Draw();
  EXPECT_NEAR(GetLight(), 0.5, 0.01);
}

TEST_F(Render, BlendedSurfacesAreSortedFromFarToNear) {
  const EntityID red = AddWall({.albedo = {0.8f, 0, 0, 0.5f}, .blend = Blend::Blend, .unlit = true}, 2);
  AddWall({.albedo = {0, 0, 0.8f, 0.5f}, .blend = Blend::Blend, .unlit = true}, 3);
  AddCube({1, 0, -1.5f}, kGreen, 0.3f);
  Draw();
  EXPECT_NEAR(GetLight(), 0.4, 0.01);
  EXPECT_TRUE(IsNear(At(110), kGreen));
  Get<Transform>(red).position.z = -4;
  Draw();
  EXPECT_NEAR(GetLight(), 0.2, 0.01);

  Get<Transform>(red).position.z = -2;
  GetMaterial(red).blend = Blend::Additive;
  Draw();
  EXPECT_TRUE(IsNear(At(), {170, 0, 170}));
}

TEST_F(Render, CutoutHasHolesInItselfAndItsShadow) {
  const auto getTexel = [](auto x, auto) { return glm::ivec4(0, 0, 255, x == 0 ? 64 : 255); };
  const Material leaf{.blend = Blend::Cutout,
                      .albedoMap = WritePng("a.png", Paint(2, 1, getTexel)),
                      .filter = Material::Filter::Nearest,
                      .unlit = true};
  const EntityID cutout = AddWall(leaf, 1);
  AddWall({.roughness = 1}, 4);
  Get<LightComponent>(sun).intensity = 0.5f;
  Draw();
  EXPECT_NEAR(GetLight(56), 0.5, 0.03);
  EXPECT_EQ(At(72).x, 0);
  Get<Transform>(cutout).position.z = 1;
  Draw();
  EXPECT_NEAR(GetLight(56), 0.5, 0.03);
  EXPECT_EQ(At(72), kBlack);
  GetMaterial(cutout).alphaCutoff = 0.1f;
  Draw();
  EXPECT_EQ(At(56), kBlack);
}

TEST_F(Render, CullingChoosesTheSidesThatShow) {
  const EntityID wall = AddWall({.roughness = 1});
  Get<LightComponent>(sun).intensity = 0.5f;
  std::string shown;
  for (const auto culling : {Material::Culling::Back, Material::Culling::Front, Material::Culling::None}) {
    GetMaterial(wall).culling = culling;
    for (const float pitch : {90.0f, -90.0f}) {
      Get<Transform>(wall).rotation.x = pitch;
      Draw();
      shown += GetLight() > 0.45f ? 'y' : 'n';
    }
  }
  EXPECT_EQ(shown, "ynnyyy");
}

TEST_F(Render, FarCheckerboardTurnsEvenGrey) {
  const auto getTexel = [](auto x, auto y) { return glm::ivec4(Pixel(255 * ((x + y) % 2)), 255); };
  AddWall({.albedoMap = WritePng("checks.png", Paint(64, 64, getTexel)),
           .uvScale = {13.7f, 13.7f},
           .unlit = true});
  Draw();
  EXPECT_EQ(Find(Pixel(188)).count, kSide * kSide);
}

TEST_F(Render, BlockCompressedTextureIsDrawn) {
  // One BC1 block whose texels are all its first colour, 0xB800: 23 of 31 parts red.
  const std::string block("\x00\xB8\x00\x00\x00\x00\x00\x00", 8);
  AddWall({.albedoMap = PathToUtf8(folder.Write("a.dds", MakeDds({.format = 71}, block))), .unlit = true});
  Draw();
  EXPECT_TRUE(IsNear(At(), kRed));
}

TEST_F(Render, LoadingTwiceTheBudgetStaysWithinItAndSparesWhatIsPinned) {
  constexpr std::size_t kBytes = 64 * 64 * 4 * 4 / 3;
  TextureSystem& textures = engine.GetTextures();
  textures.SetBudget(4 * kBytes);
  Material& material = GetMaterial(AddWall({.unlit = true}));
  std::vector<TextureID> ids;
  for (int i = 0; i <= 8; ++i) {
    material.albedoMap =
        WritePng((std::to_string(i % 8) + ".png").c_str(), Fill({20 * (i % 8), 0, 0, 255}, 64));
    Draw();
    EXPECT_TRUE(IsNear(At(), {20 * (i % 8), 0, 0}));
    EXPECT_LE(textures.GetResidentBytes(), 4 * kBytes);
    ids.push_back(textures.Load(game.GetAssets(), material.albedoMap));
    if (i == 1) textures.SetPinned(ids[1], true);
  }
  EXPECT_EQ(textures.GetState(ids[1]), TextureState::Ready);
  EXPECT_EQ(textures.GetState(ids[2]), TextureState::Unloaded);
  EXPECT_EQ(textures.GetRevision(ids[0]), 2U);
  textures.SetPinned(ids[1], false);

  // One that cannot fit is drawn with less detail.
  material.albedoMap = WritePng("large.png", Fill({kGreen, 255}, 256));
  Draw();
  EXPECT_TRUE(IsNear(At(), kGreen));
  EXPECT_LE(textures.GetResidentBytes(), 4 * kBytes);
  EXPECT_THAT(std::exchange(reports, {}), ElementsAre(HasSubstr("budget")));
  const std::size_t before = textures.GetResidentBytes();
  textures.SetBudget(32 * kBytes);
  Draw();
  EXPECT_GT(textures.GetResidentBytes(), before + 10 * kBytes);
}

TEST_F(Render, TextureLoadsInTheBackgroundWhileFramesGoOn) {
  std::vector<std::function<void()>> jobs;
  engine.GetTextures().SetJobStarter([&](auto job) { jobs.push_back(std::move(job)); });
  AddWall(
      {.albedo = {0.5f, 0.5f, 0, 1}, .albedoMap = WritePng("a.png", Fill({255, 0, 0, 255})), .unlit = true});
  Draw();
  Draw();
  EXPECT_TRUE(IsNear(At(), kRed + kGreen));
  ASSERT_EQ(jobs.size(), 1U);
  game.GetJobs().Submit(jobs[0]).get();
  Draw();
  EXPECT_TRUE(IsNear(At(), kRed));
}

TEST_F(Render, MissingTextureIsLoudOnceAndThenEachSaveReloadsItOrKeepsTheOld) {
  const std::string path = PathToUtf8(folder.GetPath() / "late.png");
  const EntityID wall = AddWall({.albedoMap = path, .unlit = true});
  const auto reloadAndDraw = [&] {
    engine.GetTextures().ReloadChanged();
    Draw();
    std::erase_if(reports,
                  [](const std::string& report) { return report.find("late.png") == std::string::npos; });
  };
  reloadAndDraw();
  reloadAndDraw();
  EXPECT_TRUE(ShowsPlaceholder());
  const MaterialSystem& materials = engine.GetMaterials();
  EXPECT_TRUE(materials.IsBroken(Get<MeshRenderer>(wall).materialIndex));
  EXPECT_THAT(std::exchange(reports, {}), ElementsAre(HasSubstr("no such file")));

  WritePng("late.png", Fill({kRed, 255}));
  reloadAndDraw();
  EXPECT_TRUE(IsNear(At(), kRed));
  folder.Write("late.png", "half saved");
  reloadAndDraw();
  reloadAndDraw();
  EXPECT_TRUE(IsNear(At(), kRed));
  EXPECT_THAT(std::exchange(reports, {}), ElementsAre(HasSubstr("not a PNG")));
  WritePng("late.png", Fill({kBlue, 255}, 32));
  reloadAndDraw();
  EXPECT_TRUE(IsNear(At(), kBlue));
}

TEST_F(Render, UnknownMaterialOrShaderIsLoudAndReportedOnce) {
  const EntityID wall = AddWall({.shader = "absent"});
  for (const char* cause : {"no shader \"absent\"", "no material \"lost\""}) {
    Draw();
    Draw();
    EXPECT_TRUE(ShowsPlaceholder());
    EXPECT_THAT(std::exchange(reports, {}), ElementsAre(HasSubstr(cause)));
    Get<MeshRenderer>(wall).materialIndex = game.GetAssets().GetMaterialIndex("lost");
  }
}

TEST_F(Render, OwnMaterialShaderAndPostEffectGetTheirParameters) {
  engine.GetMaterials().AddShader("tint", shaders::kTintFrag);
  AddWall({.shader = "tint", .parameters = {0, 5, 0, 0}});
  Draw(0.1);
  EXPECT_TRUE(IsNear(At(), kGreen));
  engine.AddPostEffect("Swap", shaders::kSwapFrag, [] { return glm::vec4(1); });
  Draw();
  EXPECT_TRUE(IsNear(At(), kRed));
  EXPECT_TRUE(engine.RemovePass("Swap"));
  EXPECT_FALSE(engine.RemovePass("Opaque"));
  Draw();
  EXPECT_TRUE(IsNear(At(), kGreen));
  const std::uint32_t junk[8] = {};
  EXPECT_THAT([&] { engine.AddPostEffect("Junk", junk); }, ThrowsError("not SPIR-V"));
}

/// Covers the picture with the second layer of an array and the second slice of a volume.
class LayerPass final : public IRenderPass {
 public:
  LayerPass(TextureSystem& textures, std::array<TextureID, 2> ids) : m_textures(textures), m_ids(ids) {}
  ~LayerPass() override {
    SDL_ReleaseGPUGraphicsPipeline(m_device, m_pipeline);
    SDL_ReleaseGPUSampler(m_device, m_sampler);
  }

  [[nodiscard]] const char* GetName() const override { return "Layers"; }

  void Prepare(const RenderContext& context) override {
    m_device = context.device;
    const auto make = [&](ShaderCode code, SDL_GPUShaderStage stage, std::uint32_t samplers) {
      const SDL_GPUShaderCreateInfo info{code.size_bytes(),
                                         reinterpret_cast<const std::uint8_t*>(code.data()),
                                         "main",
                                         SDL_GPU_SHADERFORMAT_SPIRV,
                                         stage,
                                         samplers};
      return SDL_CreateGPUShader(m_device, &info);
    };
    const SDL_GPUColorTargetDescription target{context.colorFormat};
    const SDL_GPUGraphicsPipelineCreateInfo info{
        .vertex_shader = make(shaders::kWholeVert, SDL_GPU_SHADERSTAGE_VERTEX, 0),
        .fragment_shader = make(shaders::kLayersFrag, SDL_GPU_SHADERSTAGE_FRAGMENT, 2),
        .target_info = {&target, 1}};
    m_pipeline = SDL_CreateGPUGraphicsPipeline(m_device, &info);
    for (SDL_GPUShader* shader : {info.vertex_shader, info.fragment_shader})
      SDL_ReleaseGPUShader(m_device, shader);
    const SDL_GPUSamplerCreateInfo sampler{};
    m_sampler = SDL_CreateGPUSampler(m_device, &sampler);
  }

  std::size_t Draw(const RenderContext& /*context*/, SDL_GPURenderPass* pass) override {
    const SDL_GPUTextureSamplerBinding textures[] = {{m_textures.Use(m_ids[0]), m_sampler},
                                                     {m_textures.Use(m_ids[1]), m_sampler}};
    SDL_BindGPUGraphicsPipeline(pass, m_pipeline);
    SDL_BindGPUFragmentSamplers(pass, 0, textures, 2);
    SDL_DrawGPUPrimitives(pass, 3, 1, 0, 0);
    return 1;
  }

 private:
  TextureSystem& m_textures;
  std::array<TextureID, 2> m_ids;
  SDL_GPUDevice* m_device = nullptr;
  SDL_GPUGraphicsPipeline* m_pipeline = nullptr;
  SDL_GPUSampler* m_sampler = nullptr;
};

TEST_F(Render, OwnPassReadsArraysAndVolumes) {
  TextureSystem& textures = engine.GetTextures();
  const auto add = [&](const std::string& name, Image::Kind kind) {
    textures.Add(name, {1, 1, {{1, 2, 3, 4, 50, 60, 70, 80}}, Image::Format::Rgba8, kind, 2});
    return textures.Load(game.GetAssets(), name, ColorSpace::Linear);
  };
  const std::array ids = {add("array", Image::Kind::Array), add("volume", Image::Kind::Volume)};
  engine.AddPass(RenderStage::Overlay, std::make_unique<LayerPass>(textures, ids));
  Draw();
  EXPECT_EQ(At(), Pixel(50, 60, 0));
  EXPECT_EQ(engine.GetStats().passes.back().name, "Layers");
  engine.RemovePass("Layers");

  AddWall({.normalMap = "volume"});
  Draw();
  EXPECT_THAT(std::exchange(reports, {}), ElementsAre(HasSubstr("volume is not a flat image")));
}

}  // namespace
}  // namespace tumbler::test
