#include <tumbler/appearance/fog.hpp>

#include <tumbler/appearance/post_process.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/transform.hpp>

#include "appearance/shared/frame_effects.hpp"

namespace tumbler {

const WaterPlaneComponent* detail::FindWaterOver(const World& world, const glm::vec3& position) {
  for (const auto [entity, water] : world.GetEntitiesWith<WaterPlaneComponent>().each()) {
    const auto* pose = world.TryGetComponent<Transform>(entity);
    const glm::vec3 within = pose != nullptr ? position - pose->position : position;
    const glm::vec2 across(within.x, within.z);
    if (!IsActive(world, entity) || !glm::all(glm::lessThan(glm::abs(across), 0.5f * water.size)) ||
        within.y > water.waveHeight || within.y < -water.depth)
      continue;
    try {
      if (within.y < WaterSurface(water).GetHeight(across)) return &water;
    } catch (const Error&) {
      continue;  // The renderer reports it.
    }
  }
  return nullptr;
}

Fog FogSystem::Sample(const World& world, const glm::vec3& position) {
  constexpr float kUnfathomed = 1e6f;
  if (const WaterPlaneComponent* water = detail::FindWaterOver(world, position)) {
    return {.color = glm::mix(water->deepColor, water->shallowColor, 0.15f),
            .density = 0.5f / std::max(water->clarity, 0.01f),
            .thickness = kUnfathomed};
  }
  const auto* found = world.TryGetResource<Fog>();
  Fog fog = found != nullptr ? *found : Fog();
  const ImageSettings settings = SampleImageSettings(world, position);
  fog.density = settings.fogDensity;
  fog.color = settings.fogColor;
  return fog;
}

}  // namespace tumbler
