#include "drawers.hpp"
#include "shaders.hpp"

namespace tumbler::detail {
namespace {

class ShadowPass final : public IRenderPass {
 public:
  ShadowPass(PassResources& resources, TerrainDrawer& terrains)
      : m_resources(resources), m_terrains(terrains) {}

  [[nodiscard]] const char* GetName() const override { return "Shadow"; }

  void Prepare(const RenderContext& context) override {
    const ShadowPlan& plan = m_resources.shadows;
    if (m_atlasSize != plan.atlasSize) {
      m_resources.shadowAtlas = m_resources.device.MakeTarget(plan.atlasSize, kDepthFormat);
      m_atlasSize = plan.atlasSize;
    }
    if (plan.tiles.empty()) return;
    const SDL_GPUDepthStencilTargetInfo target{.texture = m_resources.shadowAtlas.get(),
                                               .load_op = SDL_GPU_LOADOP_CLEAR,
                                               .store_op = SDL_GPU_STOREOP_STORE,
                                               .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
                                               .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE};
    const RenderPass pass = m_resources.device.BeginRender(nullptr, &target);
    for (std::size_t tile = 0; tile < plan.tiles.size(); ++tile) DrawTile(context, pass.get(), tile);
  }

 private:
  void DrawTile(const RenderContext& context, SDL_GPURenderPass* pass, std::size_t tile) {
    const ShadowPlan& plan = m_resources.shadows;
    SetViewport(pass, plan.GetCorner(tile), glm::uvec2(plan.tileSize));
    PushViewProjection(context.commands, plan.tiles[tile].matrix);
    // Both sides are drawn, so that a flat mesh casts a shadow whichever way it faces.
    const PipelineState state{Geometry::Mesh,
                              plan.tiles[tile].isSun != 0 ? DepthUse::SunShadow : DepthUse::LampShadow};
    const Shader* bound = nullptr;
    const auto bind = [&](const Batch& batch) {
      const MaterialBinding& material = *batch.material;
      Shader* shader = material.isCutout ? &m_cutout : &m_solid;
      if (std::exchange(bound, shader) != shader)
        shader->Bind(m_resources.device, pass, {.depth = kDepthFormat}, state);
      if (!material.isCutout) return;
      SDL_BindGPUFragmentSamplers(pass, 0, material.maps.data(), 1);
      PushFragmentUniforms(context.commands, 1, material.uniforms);
    };
    BindInstances(context, pass, m_resources, m_resources.instanceLists);
    std::size_t calls = DrawCulled(context, pass, m_resources, 1 + tile, plan.GetFrustum(tile), bind);
    calls += m_terrains.Draw(context, pass, 1 + tile, [&](const DrawnTerrain& /*terrain*/) {
      m_solid.Bind(m_resources.device, pass, {.depth = kDepthFormat}, {Geometry::Terrain, state.depth});
    });
    if (calls != 0) m_resources.stats.passes.push_back({GetName(), calls});
  }

  PassResources& m_resources;
  TerrainDrawer& m_terrains;
  Shader m_solid{shaders::kDepthFrag, {}};
  Shader m_cutout{shaders::kDepthCutoutFrag, {1, 0, 2}};
  glm::uvec2 m_atlasSize{0};
};

}  // namespace

PassPointer MakeShadowPass(PassResources& resources, TerrainDrawer& terrains) {
  return std::make_unique<ShadowPass>(resources, terrains);
}

}  // namespace tumbler::detail
