#include <tumbler/appearance/effect_clock.hpp>

#include <algorithm>
#include <cmath>

#include <tumbler/appearance.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/world_origin.hpp>

namespace tumbler {
namespace {

/// With no Transform a thing is at the unshifted origin, and needs one to be left behind there.
template <class... Ts>
void AnchorAtOrigin(World& world) {
  const auto anchor = [&world](EntityID entity, const auto& /*component*/) {
    world.AddComponent(entity, Transform{FromUnshifted(world, glm::vec3(0.0f))});
  };
  (world.GetEntitiesWith<const Ts>().template Without<Transform>().each(anchor), ...);
}

bool IsEmitterDone(const ParticleEmitterComponent& emitter) {
  const double lastBirth = emitter.time - emitter.lifetime;
  if (emitter.duration > 0.0f) return lastBirth >= emitter.duration;
  const auto isSpent = [&](const ParticleBurst& burst) {
    return burst.interval == 0.0f && lastBirth >= burst.time;
  };
  return emitter.emissionRate == 0.0f && !emitter.bursts.empty() &&
         std::ranges::all_of(emitter.bursts, isSpent);
}

}  // namespace

void EffectClockSystem::Update(World& world, float deltaTime) {
  if (world.TryGetResource<WorldOrigin>() != nullptr) {
    AnchorAtOrigin<BillboardComponent, DecalComponent, FogVolumeComponent, FoliageVolumeComponent,
                   LineRendererComponent, ParallaxBackground, ParticleEmitterComponent,
                   PostProcessVolumeComponent, SpriteRenderer, TerrainComponent, TilemapComponent,
                   WaterPlaneComponent>(world);
  }
  world.GetEntitiesWith<WaterPlaneComponent>().each([&](EntityID entity, WaterPlaneComponent& water) {
    if (std::isfinite(water.waveSpeed) && IsActive(world, entity))
      water.time += static_cast<double>(deltaTime) * water.waveSpeed;
  });
  world.GetEntitiesWith<ParticleEmitterComponent>().each(
      [&](EntityID entity, ParticleEmitterComponent& emitter) {
        if (!IsActive(world, entity)) return;
        emitter.time += deltaTime;
        if (emitter.destroyWhenDone && IsEmitterDone(emitter)) world.DestroyEntity(entity);
      });
}

}  // namespace tumbler
