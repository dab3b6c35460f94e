#include "passes.hpp"

namespace tumbler::detail {
namespace {

/// Columns, rows and slices of depth, as lighting.glsl has it.
constexpr std::size_t kClusterSteps = 32;
/// For each view; the nearest are kept.
constexpr std::size_t kMostLamps = 4096;

class LightPass final : public IRenderPass {
 public:
  explicit LightPass(PassResources& resources) : m_resources(resources) {}

  [[nodiscard]] const char* GetName() const override { return "Lights"; }

  void Prepare(const RenderContext& context) override {
    const RenderFrame& frame = context.frame;
    const RenderView& view = context.view;
    const std::size_t sunCount = Pick(frame, view);
    ShadowPlan& shadows = m_resources.shadows;
    shadows.Make(frame, view, m_lights);

    const float sliceScale = 1.0f / std::log2(view.camera.farPlane / view.camera.nearPlane);
    m_resources.view = {.eye = view.position,
                        .time = frame.time,
                        .forward = view.GetForward(),
                        .exposure = view.camera.exposure,
                        .right = view.axes[0] * view.GetSpread().x,
                        .skyIntensity = frame.lighting.skyIntensity,
                        .up = view.axes[1] * view.GetSpread().y,
                        .sunCount = ToU32(sunCount),
                        .ambient = frame.ambient,
                        .cascadeCount = shadows.cascadeCount,
                        .cascadeEnds = shadows.cascadeEnds,
                        .pixelSize = 1.0f / glm::vec2(view.size),
                        .sliceScale = sliceScale,
                        .sliceOffset = -sliceScale * std::log2(view.camera.nearPlane),
                        .clusterWords = ToU32((m_lights.size() - sunCount + 31) / 32)};
    m_clusters.assign(3 * kClusterSteps * m_resources.view.clusterWords, 0);
    for (std::size_t i = sunCount; i < m_lights.size(); ++i) AddToClusters(view, m_lights[i], i - sunCount);

    m_resources.lights.Assign(m_resources.device, m_lights);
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

  /// Sets the lamp's bit in the columns, rows and slices that the box round its reach covers.
  void AddToClusters(const RenderView& view, const DrawnLight& lamp, std::size_t number) {
    const ViewUniforms& uniforms = m_resources.view;
    const glm::vec3 centre = (lamp.position - view.position) * view.axes * glm::vec3(1.0f, -1.0f, -1.0f);
    Bounds shares;
    for (const float side : {-lamp.range, lamp.range}) {
      for (const float end : {-lamp.range, lamp.range}) {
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
  std::vector<std::uint32_t> m_clusters;
};

}  // namespace

PassPointer MakeLightPass(PassResources& resources) { return std::make_unique<LightPass>(resources); }

}  // namespace tumbler::detail
