#pragma once

#include <tumbler/appearance/particle_system.hpp>
#include <tumbler/scene/wind.hpp>

namespace tumbler::detail {

/// Moves and ages a pool's particles, and removes those that end.
void MoveParticles(ParticlePool& pool, const WindField& wind, float seconds, std::vector<int>& scratch);

/// Adds the particles that are born in the pool's next `seconds`, each as it is at the end of them, while the
/// emitter moves from `from` to the pool's pose. Advances the pool's time.
void EmitParticles(ParticlePool& pool, const WindField& wind, const glm::vec3& from, float seconds);

void LimitParticles(ParticlePool& pool, std::size_t most);

}  // namespace tumbler::detail
