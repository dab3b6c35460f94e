#include <tumbler/appearance/effect_clock.hpp>

#include <cmath>

#include <tumbler/appearance/particle_emitter.hpp>
#include <tumbler/appearance/water.hpp>
#include <tumbler/scene/active.hpp>

namespace tumbler {

void EffectClockSystem::Update(World& world, float deltaTime) {
  world.GetEntitiesWith<WaterPlaneComponent>().each([&](EntityID entity, WaterPlaneComponent& water) {
    if (std::isfinite(water.waveSpeed) && IsActive(world, entity))
      water.time += static_cast<double>(deltaTime) * water.waveSpeed;
  });
  world.GetEntitiesWith<ParticleEmitterComponent>().each(
      [&](EntityID entity, ParticleEmitterComponent& emitter) {
        if (!IsActive(world, entity)) return;
        emitter.time += deltaTime;
        if (emitter.destroyWhenDone && emitter.duration > 0.0f &&
            emitter.time >= emitter.duration + emitter.lifetime)
          world.DestroyEntity(entity);
      });
}

}  // namespace tumbler
