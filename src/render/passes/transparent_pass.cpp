
#include "../quads.hpp"
#include "appearance/shared/frame_effects.hpp"
#include "drawers.hpp"
#include "shaders.hpp"

namespace tumbler::detail {
namespace {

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
    m_quads.Clear();
    const Scenery& scenery = context.frame.scenery;
    for (const Thing& thing : m_things) {
      const std::uint32_t first = GetEnd(thing.paint.kind);
      if (thing.paint.kind == Kind::Mesh) m_numbers.push_back(thing.number);
      if (thing.paint.kind == Kind::Text) context.frame.texts[thing.number].AddTo(m_text, context.view);
      if (thing.paint.kind == Kind::Quads)
        AddEffect(context.view, scenery.effects, scenery.effects.Get()[thing.number]);
      AddRun(thing.paint, first);
    }
    const std::uint32_t first = GetEnd(Kind::Quads);
    const WeatherState& weather = m_resources.weather;
    if ((weather.rain > 0.0f || weather.snow > 0.0f) &&
        FindWaterOver(context.world, context.view.position) == nullptr) {
      m_shelter.Start(context.world, context.view.position);
      m_quads.AddPrecipitation(context.view, weather, m_resources.drifts, m_shelter);
    }
    AddRun({Kind::Quads}, first);

    m_numberBuffer.Assign(m_resources.device, m_numbers);
    m_textBuffer.Assign(m_resources.device, m_text.GetVertices());
    m_quadBuffer.Assign(m_resources.device, m_quads.Get());
  }

  std::size_t Draw(const RenderContext& context, SDL_GPURenderPass* pass) override {
    bool isOnMeshes = false;
    for (const Run& run : m_runs) {
      const bool wasOnMeshes = std::exchange(isOnMeshes, run.paint.kind == Kind::Mesh);
      if (run.paint.kind == Kind::Quads) DrawQuads(context, pass, run);
      if (run.paint.kind == Kind::Text) {
        m_flats.Start(context, pass, m_textBuffer, context.view.GetViewProjection(),
                      {Geometry::Triangles, DepthUse::Tested, true});
        SDL_DrawGPUPrimitives(pass, run.count, 1, run.first, 0);
      }
      if (!isOnMeshes) continue;
      const Batch& batch = *run.paint.batch;
      if (!wasOnMeshes) m_meshes.Start(context, pass, m_numberBuffer);
      m_meshes.Bind(context, pass, batch);
      batch.mesh->Bind(pass);
      SDL_DrawGPUIndexedPrimitives(pass, batch.GetPart().indexCount, run.count, batch.GetPart().firstIndex, 0,
                                   run.first);
    }
    return m_runs.size();
  }

 private:
  enum class Kind { Mesh, Text, Quads };

  /// What things must share for one call to draw them.
  struct Paint {
    Kind kind;
    const Batch* batch;
    SDL_GPUTexture* texture;

    friend bool operator==(const Paint&, const Paint&) = default;
  };

  struct Thing {
    float distance;
    std::size_t order;
    Paint paint;
    std::uint32_t number;  ///< Of an instance, a text or an effect.
  };

  /// Neighbours in the order that have one paint.
  struct Run {
    Paint paint;
    std::uint32_t first;
    std::uint32_t count;
  };

  [[nodiscard]] std::uint32_t GetEnd(Kind kind) const {
    if (kind == Kind::Mesh) return ToU32(m_numbers.size());
    return ToU32(kind == Kind::Text ? m_text.GetVertices().size() : m_quads.Get().size());
  }

  void AddRun(const Paint& paint, std::uint32_t first) {
    const std::uint32_t count = GetEnd(paint.kind) - first;
    if (count == 0) return;
    if (m_runs.empty() || m_runs.back().paint != paint) m_runs.push_back({paint, first, 0});
    m_runs.back().count += count;
  }

  void AddEffect(const RenderView& view, const SceneEffects& effects, const Effect& effect) {
    const std::size_t first = m_quads.Get().size();
    m_quads.Add(view, effects, effect);
    if (std::holds_alternative<Effect::Particles>(effect.shape))
      m_resources.stats.drawnParticles += m_quads.Get().size() - first;
  }

  void DrawQuads(const RenderContext& context, SDL_GPURenderPass* pass, const Run& run) {
    Device& device = m_resources.device;
    m_quadShader.Bind(device, pass, TargetFormat::Of(context), {Geometry::Quads, DepthUse::Tested, true});
    const SDL_GPUTextureSamplerBinding maps[] = {
        {run.paint.texture != nullptr ? run.paint.texture : device.GetWhite(Image::Kind::Flat),
         device.GetSampler(Sampling::Plain)},
        m_resources.behind};
    BindScene(context, pass, m_resources, maps);
    const SDL_GPUBufferBinding quads{m_quadBuffer.Get(), 0};
    SDL_BindGPUVertexBuffers(pass, 0, &quads, 1);
    SDL_DrawGPUPrimitives(pass, 4, run.count, 0, run.first);
  }

  void Gather(const RenderFrame& frame, const RenderView& view) {
    const Frustum frustum(view.GetViewProjection());
    m_things.clear();
    const auto add = [&](const glm::vec3& position, const Paint& paint, std::uint32_t number) {
      const float distance = glm::distance(position, view.position);
      if (std::isfinite(distance)) m_things.push_back({distance, m_things.size(), paint, number});
    };
    for (const auto& [key, batch] : frame.meshes.GetBatches()) {
      if (!batch.material->isTransparent || !frustum.Touches(batch.bounds)) continue;
      for (const std::uint32_t item : batch.items) {
        const MeshInstance& instance = frame.meshes.GetInstanceOf(item);
        const Bounds bounds = frame.meshes.GetBounds(batch, instance);
        const bool isInReach =
            instance.reach == 0.0f || glm::distance(instance.GetPosition(), view.position) < instance.reach;
        if ((instance.mask & view.drawMask) != 0 && isInReach && frustum.Touches(bounds))
          add(bounds.GetCentre(), {Kind::Mesh, &batch}, frame.meshes.GetInstanceNumber(item));
      }
    }
    for (std::uint32_t i = 0; i < frame.texts.size(); ++i) {
      const PlacedText& text = frame.texts[i];
      const float reach = glm::length(text.layout->size) * glm::length(text.scale);
      if ((text.mask & view.drawMask) != 0 && frustum.Touches({text.position - reach, text.position + reach}))
        add(text.position, {Kind::Text}, i);
    }
    const std::span<const Effect> effects = frame.scenery.effects.Get();
    for (std::uint32_t i = 0; i < effects.size(); ++i) {
      if ((effects[i].mask & view.drawMask) != 0 && frustum.Touches(effects[i].bounds))
        add(effects[i].bounds.GetCentre(), {Kind::Quads, nullptr, effects[i].texture}, i);
    }
  }

  PassResources& m_resources;
  MeshDrawer& m_meshes;
  FlatDrawer& m_flats;
  std::vector<Thing> m_things;
  std::vector<Run> m_runs;
  std::vector<std::uint32_t> m_numbers;
  DrawList m_text;
  QuadList m_quads;
  Shelter m_shelter;
  Shader m_quadShader{shaders::kQuadFrag, GetSceneInputs(2, 1)};
  Buffer m_quadBuffer{SDL_GPU_BUFFERUSAGE_VERTEX};
  Buffer m_numberBuffer{SDL_GPU_BUFFERUSAGE_VERTEX};
  Buffer m_textBuffer{SDL_GPU_BUFFERUSAGE_VERTEX};
};

}  // namespace

PassPointer MakeTransparentPass(PassResources& resources, MeshDrawer& meshes, FlatDrawer& flats) {
  return std::make_unique<TransparentPass>(resources, meshes, flats);
}

}  // namespace tumbler::detail
