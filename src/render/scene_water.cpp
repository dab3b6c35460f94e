#include "scene_water.hpp"

#include <tumbler/appearance/water.hpp>

namespace tumbler::detail {
namespace {

WaveUniforms ToUniforms(const WaterSurface& surface) {
  WaveUniforms waves;
  int i = 0;
  for (const WaterSurface::Wave& wave : surface.GetWaves()) {
    waves.directionsX[i] = wave.direction.x;
    waves.directionsZ[i] = wave.direction.y;
    waves.wavenumbers[i] = wave.wavenumber;
    waves.phases[i] = wave.phase;
    waves.amplitudes[i] = wave.amplitude;
    waves.leans[i] = wave.lean;
    ++i;
  }
  return waves;
}

PatchGrid MakeWaterGrid(const WaterPlaneComponent& water, const glm::vec3& position) {
  constexpr float kCellsInLongestWave = 40.0f;
  constexpr float kMostCells = 4e6f;  // Floats must count them exactly.
  const float side = std::max(water.size.x, water.size.y);
  PatchGrid grid{.corner = position - 0.5f * glm::vec3(water.size.x, 0.0f, water.size.y),
                 .spacing = std::max(water.waveLength / kCellsInLongestWave, side / kMostCells)};
  grid.cells = water.size / grid.spacing;
  while (static_cast<float>(kPatchCells << (grid.levelCount - 1)) * grid.spacing < side) ++grid.levelCount;
  return grid;
}

}  // namespace

glm::vec2 DrawnWater::GetSwing() const {
  return {glm::dot(glm::abs(uniforms.waves.amplitudes), glm::vec4(1.0f)),
          glm::dot(glm::abs(uniforms.waves.leans), glm::vec4(1.0f))};
}

void FindWaters(const SceneInputs& inputs, const FrameMoment& moment, std::vector<DrawnWater>& waters) {
  waters.clear();
  inputs.ForEach<WaterPlaneComponent>(
      [&](EntityID /*entity*/, WaterPlaneComponent water, const Placement& placement) {
        constexpr double kRipplePeriod = 3600.0;
        if (water.time != 0.0) water.time -= (1.0f - moment.alpha) * moment.step * water.waveSpeed;
        const WaveUniforms waves = ToUniforms(WaterSurface(water));
        waters.push_back({MakeWaterGrid(water, placement.pose.position),
                          {.waves = waves,
                           .shallowColor = water.shallowColor,
                           .clarity = water.clarity,
                           .deepColor = water.deepColor,
                           .reflection = water.reflection,
                           .refraction = water.refraction,
                           .foam = water.foam,
                           .ripples = std::min(1.5f * water.waveHeight / water.waveLength, 0.09f),
                           .time = static_cast<float>(std::fmod(water.time, kRipplePeriod))},
                          placement.mask});
      });
}

}  // namespace tumbler::detail
