#include <glm/ext/matrix_transform.hpp>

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

class TransparentPass final : public IRenderPass {
 public:
  TransparentPass(PassResources& resources, MeshDrawer& meshes, FlatDrawer& flats)
      : m_resources(resources), m_meshes(meshes), m_flats(flats) {}

  [[nodiscard]] const char* GetName() const override { return "Transparent"; }

  void Prepare(const RenderContext& context) override {
    Gather(context.frame, context.view);
    std::ranges::sort(m_things, [](const Thing& a, const Thing& b) {
      return a.distance != b.distance ? a.distance > b.distance : a.order < b.order;
    });
    m_runs.clear();
    m_numbers.clear();
    m_text.Clear();
    for (const Thing& thing : m_things) {
      const auto getEnd = [&] {
        return ToU32(thing.batch != nullptr ? m_numbers.size() : m_text.GetVertices().size());
      };
      if (m_runs.empty() || m_runs.back().batch != thing.batch) m_runs.push_back({thing.batch, getEnd()});
      thing.batch != nullptr ? m_numbers.push_back(thing.number)
                             : AddText(context.frame.texts[thing.number], context.view);
      m_runs.back().count = getEnd() - m_runs.back().first;
    }
    m_numberBuffer.Assign(m_resources.device, m_numbers);
    m_textBuffer.Assign(m_resources.device, m_text.GetVertices());
  }

  std::size_t Draw(const RenderContext& context, SDL_GPURenderPass* pass) override {
    bool isOnMeshes = false;
    for (const Run& run : m_runs) {
      const bool wasOnMeshes = std::exchange(isOnMeshes, run.batch != nullptr);
      if (!isOnMeshes) {
        m_flats.Start(context, pass, m_textBuffer, context.view.GetViewProjection(),
                      {Geometry::Triangles, DepthUse::Tested, true});
        SDL_DrawGPUPrimitives(pass, run.count, 1, run.first, 0);
        continue;
      }
      if (!wasOnMeshes) m_meshes.Start(context, pass, m_numberBuffer);
      m_meshes.Bind(context, pass, *run.batch);
      run.batch->mesh->Bind(pass);
      const GpuMesh::Part& part = run.batch->GetPart();
      SDL_DrawGPUIndexedPrimitives(pass, part.indexCount, run.count, part.firstIndex, 0, run.first);
    }
    return m_runs.size();
  }

 private:
  /// An instance, or with no batch a text.
  struct Thing {
    float distance;
    std::size_t order;
    const Batch* batch;
    std::uint32_t number;
  };

  /// Neighbours in the order that one call can draw.
  struct Run {
    const Batch* batch;
    std::uint32_t first;
    std::uint32_t count;
  };

  void Gather(const RenderFrame& frame, const RenderView& view) {
    const Frustum frustum(view.GetViewProjection());
    m_things.clear();
    const auto add = [&](const glm::vec3& position, const Batch* batch, std::uint32_t number) {
      const float distance = glm::distance(position, view.position);
      if (std::isfinite(distance)) m_things.push_back({distance, m_things.size(), batch, number});
    };
    for (const auto& [key, batch] : frame.meshes.GetBatches()) {
      if (!batch.material->isTransparent || !frustum.Touches(batch.bounds)) continue;
      for (const std::uint32_t item : batch.items) {
        const MeshInstance& instance = frame.meshes.GetInstanceOf(item);
        const Bounds bounds = frame.meshes.GetBounds(batch, instance);
        if ((instance.mask & view.drawMask) != 0 && frustum.Touches(bounds))
          add(bounds.GetCentre(), &batch, frame.meshes.GetInstanceNumber(item));
      }
    }
    for (std::uint32_t i = 0; i < frame.texts.size(); ++i) {
      const PlacedText& text = frame.texts[i];
      const float reach = glm::length(text.layout->size) * glm::length(text.scale);
      if ((text.mask & view.drawMask) != 0 && frustum.Touches({text.position - reach, text.position + reach}))
        add(text.position, nullptr, i);
    }
  }

  void AddText(const PlacedText& text, const RenderView& view) {
    glm::mat4 placement(text.faceCamera ? view.axes : text.axes);
    placement[3] = glm::vec4(text.position, 1.0f);
    placement = glm::scale(placement, text.scale * glm::vec3(1.0f, -1.0f, 1.0f));
    m_text.AddText(*text.layout, glm::translate(placement, glm::vec3(-text.anchor, 0.0f)), text.color);
  }

  PassResources& m_resources;
  MeshDrawer& m_meshes;
  FlatDrawer& m_flats;
  std::vector<Thing> m_things;
  std::vector<Run> m_runs;
  std::vector<std::uint32_t> m_numbers;
  DrawList m_text;
  Buffer m_numberBuffer{SDL_GPU_BUFFERUSAGE_VERTEX};
  Buffer m_textBuffer{SDL_GPU_BUFFERUSAGE_VERTEX};
};

}  // namespace

PassPointer MakeOpaquePass(PassResources& resources, MeshDrawer& meshes) {
  return std::make_unique<OpaquePass>(resources, meshes);
}

PassPointer MakeTransparentPass(PassResources& resources, MeshDrawer& meshes, FlatDrawer& flats) {
  return std::make_unique<TransparentPass>(resources, meshes, flats);
}

}  // namespace tumbler::detail
