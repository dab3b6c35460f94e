#include "passes.hpp"

namespace tumbler::detail {
namespace {

/// Columns, rows and slices of depth, as lighting.glsl has it.
constexpr std::size_t kClusterSteps = 32;
/// For each view; the nearest are kept.
constexpr std::size_t kMostLamps = 4096;
/// For each view; the topmost are kept.
constexpr std::size_t kMostDecals = 4096;

std::uint32_t CountWords(std::size_t bits) { return ToU32((bits + 31) / 32); }

class LightPass final : public IRenderPass {
 public:
  explicit LightPass(PassResources& resources) : m_resources(resources) {}

  [[nodiscard]] const char* GetName() const override { return "Lights"; }

  void Prepare(const RenderContext& context) override {
    const RenderFrame& frame = context.frame;
    const RenderView& view = context.view;
    const std::size_t sunCount = Pick(frame, view);
    const WeatherState& weather = m_resources.weather;
    for (DrawnLight& sun : std::span(m_lights).first(sunCount))
      sun.color *= weather.light * (1.0f - 0.85f * glm::smoothstep(0.5f, 1.0f, weather.cloudCover));
    PickDecals(frame, view);
    ShadowPlan& shadows = m_resources.shadows;
    shadows.Make(frame, view, m_lights);

    const float sliceScale = 1.0f / std::log2(view.camera.farPlane / view.camera.nearPlane);
    const std::uint32_t lampWords = CountWords(m_lights.size() - sunCount);
    m_resources.view = {
        .eye = view.position,
        .time = frame.time,
        .forward = view.GetForward(),
        .exposure = view.camera.exposure * m_resources.image.exposure,
        .right = view.axes[0] * view.GetSpread().x,
        .skyIntensity = frame.lighting.skyIntensity,
        .up = view.axes[1] * view.GetSpread().y,
        .sunCount = ToU32(sunCount),
        .ambient = weather.light * frame.ambient + weather.flash * glm::vec3(0.7f, 0.75f, 0.9f),
        .cascadeCount = shadows.cascadeCount,
        .cascadeEnds = shadows.cascadeEnds,
        .pixelSize = 1.0f / glm::vec2(view.size),
        .sliceScale = sliceScale,
        .sliceOffset = -sliceScale * std::log2(view.camera.nearPlane),
        .clusterWords = lampWords + CountWords(m_decals.size()),
        .lampWords = lampWords,
        .air = m_resources.view.air};
    m_clusters.assign(3 * kClusterSteps * m_resources.view.clusterWords, 0);
    for (std::size_t i = sunCount; i < m_lights.size(); ++i)
      AddToClusters(view, m_lights[i].position, m_lights[i].range, i - sunCount);
    m_drawnDecals.clear();
    for (const PlacedDecal* decal : m_decals) {
      AddToClusters(view, decal->position, glm::length(decal->drawn.extents),
                    std::size_t{32} * lampWords + m_drawnDecals.size());
      m_drawnDecals.push_back(decal->drawn);
    }

    m_resources.lights.Assign(m_resources.device, m_lights);
    m_resources.decals.Assign(m_resources.device, m_drawnDecals);
    m_resources.clusters.Assign(m_resources.device, m_clusters);
    m_resources.shadowTiles.Assign(m_resources.device, shadows.tiles);
    m_resources.stats.visibleLights += m_lights.size();
  }

 private:
  /// Lists the suns, and then the lamps that reach the view, nearest first. Returns the number of suns.
  std::size_t Pick(const RenderFrame& frame, const RenderView& view) {
    const Frustum frustum(view.GetViewProjection());
    m_lights.clear();
    m_lamps.clear();
    for (const DrawnLight& light : frame.lights) {
      if ((light.mask & view.drawMask) == 0 || light.color == glm::vec3(0.0f)) continue;
      if (light.type == LightComponent::Type::Directional) {
        m_lights.push_back(light);
      } else if (frustum.Touches({light.position - light.range, light.position + light.range})) {
        m_lamps.emplace_back(glm::distance(light.position, view.position), &light);
      }
    }
    const std::size_t sunCount = m_lights.size();
    std::ranges::sort(m_lamps);
    if (m_lamps.size() > kMostLamps) m_lamps.resize(kMostLamps);
    for (const auto& [distance, lamp] : m_lamps) m_lights.push_back(*lamp);
    return sunCount;
  }

  void PickDecals(const RenderFrame& frame, const RenderView& view) {
    const Frustum frustum(view.GetViewProjection());
    m_decals.clear();
    for (const PlacedDecal& decal : frame.scenery.decals.Get()) {
      const float reach = glm::length(decal.drawn.extents);
      if ((decal.mask & view.drawMask) != 0 &&
          frustum.Touches({decal.position - reach, decal.position + reach}))
        m_decals.push_back(&decal);
    }
    if (m_decals.size() > kMostDecals) m_decals.erase(m_decals.begin(), m_decals.end() - kMostDecals);
  }

  /// Sets a bit in the columns, rows and slices that the box round a sphere covers.
  void AddToClusters(const RenderView& view, const glm::vec3& position, float reach, std::size_t number) {
    const ViewUniforms& uniforms = m_resources.view;
    const glm::vec3 centre = (position - view.position) * view.axes * glm::vec3(1.0f, -1.0f, -1.0f);
    Bounds shares;
    for (const float side : {-reach, reach}) {
      for (const float end : {-reach, reach}) {
        const float depth = std::max(centre.z + end, view.camera.nearPlane);
        const glm::vec3 share(0.5f + 0.5f * (glm::vec2(centre) + side) / (depth * view.GetSpread()),
                              std::log2(depth) * uniforms.sliceScale + uniforms.sliceOffset);
        shares.Add({share, share});
      }
    }
    const auto toStep = [](float share) {
      return static_cast<std::size_t>(std::clamp(share * kClusterSteps, 0.0f, kClusterSteps - 1.0f));
    };
    for (int axis = 0; axis < 3; ++axis) {
      const std::size_t first = static_cast<std::size_t>(axis) * kClusterSteps;
      for (std::size_t step = toStep(shares.min[axis]); step <= toStep(shares.max[axis]); ++step)
        m_clusters[(first + step) * uniforms.clusterWords + number / 32] |= 1U << (number % 32);
    }
  }

  PassResources& m_resources;
  std::vector<DrawnLight> m_lights;
  std::vector<std::pair<float, const DrawnLight*>> m_lamps;
  std::vector<const PlacedDecal*> m_decals;
  std::vector<DrawnDecal> m_drawnDecals;
  std::vector<std::uint32_t> m_clusters;
};

}  // namespace

PassPointer MakeLightPass(PassResources& resources) { return std::make_unique<LightPass>(resources); }

}  // namespace tumbler::detail
