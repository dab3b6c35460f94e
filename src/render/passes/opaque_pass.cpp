#include "drawers.hpp"

namespace tumbler::detail {
namespace {

class OpaquePass final : public IRenderPass {
 public:
  OpaquePass(PassResources& resources, MeshDrawer& meshes) : m_resources(resources), m_meshes(meshes) {}

  [[nodiscard]] const char* GetName() const override { return "Opaque"; }

  std::size_t Draw(const RenderContext& context, SDL_GPURenderPass* pass) override {
    m_meshes.Start(context, pass, m_resources.instanceLists);
    return DrawCulled(context, pass, m_resources, 0, Frustum(context.view.GetViewProjection()),
                      [&](const Batch& batch) { m_meshes.Bind(context, pass, batch); });
  }

 private:
  PassResources& m_resources;
  MeshDrawer& m_meshes;
};

}  // namespace

PassPointer MakeOpaquePass(PassResources& resources, MeshDrawer& meshes) {
  return std::make_unique<OpaquePass>(resources, meshes);
}

}  // namespace tumbler::detail
