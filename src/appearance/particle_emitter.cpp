#include <tumbler/appearance/particle_emitter.hpp>

#include "scene/shared/checks.hpp"

namespace tumbler {

void ParticleEmitterComponent::Verify() const {
  using namespace detail;
  constexpr float kShortestInterval = 1e-3f;
  RequireRange(maxParticles, 0, kMaxParticles, "maxParticles");
  RequireRange(emissionRate, 0.0f, kMaxRate, "emissionRate");
  for (const ParticleBurst& burst : bursts) {
    RequireRange(burst.count, 0, kMaxParticles, "a burst's count");
    RequireRange(burst.time, 0.0f, kLargest, "a burst's time");
    if (burst.interval != 0.0f)
      RequireRange(burst.interval, kShortestInterval, kLargest, "a burst's interval");
  }
  RequireRange(duration, 0.0f, kLargest, "duration");
  RequireRange(extents, 0.0f, kLargest, "extents");
  RequireFinite(velocity, "velocity");
  RequireRange(spread, 0.0f, 180.0f, "spread");
  RequireRange(lifetime, 0.0f, kMaxLifetime, "lifetime");
  RequireRange(variation, 0.0f, 1.0f, "variation");
  RequireFinite(gravity, "gravity");
  RequireRange(drag, 0.0f, kLargest, "drag");
  RequireRange(windInfluence, 0.0f, kLargest, "windInfluence");
  RequireRange(startSize, 0.0f, kLargest, "startSize");
  RequireRange(endSize, 0.0f, kLargest, "endSize");
  RequireRange(fadeIn, 0.0f, 1.0f, "fadeIn");
  RequireFinite(spin, "spin");
  RequireRange(stretch, 0.0f, kLargest, "stretch");
  RequireRange(static_cast<float>(time), 0.0f, kLargest, "time");
}

}  // namespace tumbler
