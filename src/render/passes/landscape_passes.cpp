#include "drawers.hpp"
#include "shaders.hpp"

namespace tumbler::detail {
namespace {

class TerrainPass final : public IRenderPass {
 public:
  TerrainPass(PassResources& resources, TerrainDrawer& terrains)
      : m_resources(resources), m_terrains(terrains) {}

  [[nodiscard]] const char* GetName() const override { return "Terrain"; }

  void Prepare(const RenderContext& context) override { m_terrains.Prepare(context); }

  std::size_t Draw(const RenderContext& context, SDL_GPURenderPass* pass) override {
    return m_terrains.Draw(context, pass, 0, [&](const DrawnTerrain& terrain) {
      m_shader.Bind(
          m_resources.device, pass, TargetFormat::Of(context),
          {.geometry = Geometry::Terrain, .depth = DepthUse::Written, .culling = SDL_GPU_CULLMODE_BACK});
      BindScene(context, pass, m_resources, terrain.maps);
      PushFragmentUniforms(context.commands, 1, terrain.uniforms);
    });
  }

 private:
  PassResources& m_resources;
  TerrainDrawer& m_terrains;
  Shader m_shader{shaders::kTerrainFrag, GetSceneInputs(DrawnTerrain().maps.size())};
};

class WaterPass final : public IRenderPass {
 public:
  explicit WaterPass(PassResources& resources) : m_resources(resources) {}

  [[nodiscard]] const char* GetName() const override { return "Water"; }

  void Prepare(const RenderContext& context) override {
    m_patches.Clear();
    m_seen.clear();
    for (DrawnWater water : context.frame.scenery.waters) {
      if ((water.mask & context.view.drawMask) == 0) continue;
      const glm::vec2 swing = water.GetSwing();
      water.grid.SetEye(context.view.position, swing.x);
      const PatchList::Run run = m_patches.Add(
          water.grid, Frustum(context.view.GetViewProjection()),
          [swing](int /*level*/, glm::ivec2 /*place*/) { return glm::vec2(-swing.x, swing.x); }, swing.y);
      if (run.count != 0) m_seen.emplace_back(water, run);
    }
    m_patches.Upload(m_resources.device);
  }

  std::size_t Draw(const RenderContext& context, SDL_GPURenderPass* pass) override {
    for (const auto& [water, run] : m_seen) {
      m_shader.Bind(m_resources.device, pass, TargetFormat::Of(context),
                    {Geometry::Water, DepthUse::Written});
      BindScene(context, pass, m_resources, {&m_resources.behind, 1});
      PushFragmentUniforms(context.commands, 1, water.uniforms);
      SDL_PushGPUVertexUniformData(context.commands, 2, &water.uniforms.waves, sizeof(WaveUniforms));
      m_patches.Draw(context.commands, pass, water.grid, run);
    }
    return m_seen.size();
  }

 private:
  PassResources& m_resources;
  Shader m_shader{shaders::kWaterFrag, GetSceneInputs(1)};
  PatchList m_patches;
  std::vector<std::pair<DrawnWater, PatchList::Run>> m_seen;
};

}  // namespace

PassPointer MakeTerrainPass(PassResources& resources, TerrainDrawer& terrains) {
  return std::make_unique<TerrainPass>(resources, terrains);
}

PassPointer MakeWaterPass(PassResources& resources) { return std::make_unique<WaterPass>(resources); }

}  // namespace tumbler::detail
