#include <tumbler/appearance/fog.hpp>
#include <tumbler/scene/time_of_day.hpp>
#include <tumbler/scene/wind.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "../scene_sky.hpp"
#include "passes.hpp"

namespace tumbler::detail {
namespace {

/// From 1 in full day towards 0 at night.
float GetDaylight(const World& world) {
  const auto* sun = world.TryGetResource<SunState>();
  return sun != nullptr ? std::min(sun->ambientColor.g / ComputeSunState({}).ambientColor.g, 1.0f) : 1.0f;
}

class AirPass final : public IRenderPass {
 public:
  explicit AirPass(PassResources& resources) : m_resources(resources) {}

  [[nodiscard]] const char* GetName() const override { return "Air"; }

  void Prepare(const RenderContext& context) override {
    const World& world = context.world;
    const glm::vec3& eye = context.view.position;
    const WeatherState& weather = m_resources.weather = WeatherSystem::Sample(world, eye);
    const RenderFrame& frame = context.frame;
    m_resources.drifts = frame.scenery.drifts[static_cast<std::size_t>(&context.view - frame.views.data())];
    m_resources.sky = AddWeather(frame.sky, weather, m_resources.drifts.clouds);
    m_resources.image = SampleImageSettings(world, eye);

    const float daylight = GetDaylight(world) * weather.light;
    PickBoxes(context, daylight);
    const Fog fog = FogSystem::Sample(world, eye);
    const bool hasFog = fog.mode == Fog::Mode::Linear ? fog.end > fog.start : fog.density > 0.0f;
    m_resources.view.air = {.fogBoxCount = ToU32(m_boxes.size()),
                            .fogMode = hasFog ? static_cast<std::uint32_t>(fog.mode) + 1 : 0,
                            .fogColor = daylight * fog.color,
                            .fogSkyTint = fog.skyTint,
                            .fogDensity = fog.density,
                            .fogStart = fog.start,
                            .fogEnd = fog.end,
                            .fogThickness = fog.thickness,
                            .fogBaseHeight = FromUnshifted(world, glm::vec3(fog.baseHeight)).y,
                            .fogHeightFalloff = fog.heightFalloff,
                            .wetness = std::min(2.0f * weather.rain, 1.0f),
                            .flash = weather.flash,
                            .weatherFogColor = daylight * Fog().color,
                            .weatherFogDensity = weather.fogDensity};
    PickWinds(world, eye);
  }

 private:
  void PickBoxes(const RenderContext& context, float daylight) {
    const RenderView& view = context.view;
    const Frustum frustum(view.GetViewProjection());
    m_seen.clear();
    for (const PlacedFogBox& placed : context.frame.scenery.fogBoxes) {
      if ((placed.mask & view.drawMask) == 0 || !frustum.Touches(placed.bounds)) continue;
      m_seen.emplace_back(
          glm::distance(glm::clamp(view.position, placed.bounds.min, placed.bounds.max), view.position),
          &placed.box);
    }
    std::ranges::sort(m_seen);
    m_boxes.clear();
    for (std::size_t i = std::min(m_seen.size(), std::size_t{FogVolumeComponent::kMaxInView}); i > 0; --i)
      m_boxes.emplace_back(*m_seen[i - 1].second).color *= daylight;
    m_resources.fogBoxes.Assign(m_resources.device, m_boxes);
  }

  /// Where there are too many, it leaves out the furthest of those that do not blow everywhere.
  void PickWinds(const World& world, const glm::vec3& eye) {
    using Source = WindField::Source;
    PlantUniforms& plants = m_resources.plants;
    m_wind.Gather(world, WindTarget::Plants);
    m_sources.assign(m_wind.GetSources().begin(), m_wind.GetSources().end());
    std::erase_if(m_sources, [](const Source& source) {
      return !IsFinite(source.strength * (source.direction + source.phases + source.turbulence) +
                       source.center) ||
             (source.kind == Source::Kind::Spherical && !(source.radius > 0.0f));
    });
    while (m_sources.size() > plants.sources.size()) {
      m_sources.erase(std::ranges::max_element(m_sources, {}, [&eye](const Source& source) {
        if (source.kind == Source::Kind::Directional) return 0.0f;
        return glm::length(glm::max(glm::abs(source.center - eye) - source.extents, 0.0f));
      }));
    }
    plants.eye = eye;
    plants.sourceCount = 0;
    for (const Source& source : m_sources) {
      plants.sources[plants.sourceCount++] = {source.center,    static_cast<std::uint32_t>(source.kind),
                                              source.direction, source.strength,
                                              source.phases,    source.turbulence,
                                              source.extents,   source.radius};
    }
  }

  PassResources& m_resources;
  std::vector<std::pair<float, const FogBox*>> m_seen;
  std::vector<FogBox> m_boxes;
  WindField m_wind;
  std::vector<WindField::Source> m_sources;
};

}  // namespace

PassPointer MakeAirPass(PassResources& resources) { return std::make_unique<AirPass>(resources); }

}  // namespace tumbler::detail
