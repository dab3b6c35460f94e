#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace tumbler {

/// How a particle, billboard or ribbon joins what is behind it.
enum class EffectBlend { Alpha, Additive };

/// Some particles at once.
struct ParticleBurst {
  int count = 10;
  float time = 0.0f;      ///< Seconds after the emitter starts.
  float interval = 0.0f;  ///< Seconds until it comes again; 0 for never.
};

/// Gives off particles. They are for the eye alone, and no part of the state. Colours are linear.
struct ParticleEmitterComponent {
  enum class Shape { Point, Sphere, Box, Disc };
  enum class Space {
    World,  ///< Particles are left behind as the entity moves.
    Local,  ///< They move and turn with it.
  };

  static constexpr int kMaxParticles = 4'194'304;
  static constexpr float kMaxRate = 1e7f;
  static constexpr float kMaxLifetime = 3600.0f;

  int maxParticles = 1000;
  float emissionRate = 10.0f;  ///< A second.
  std::vector<ParticleBurst> bursts{};
  float duration = 0.0f;  ///< Seconds for which it emits; 0 for ever.
  bool isEmitting = true;
  /// Destroys the entity once its `duration` and then a `lifetime` have passed.
  bool destroyWhenDone = false;

  Shape shape = Shape::Point;
  glm::vec3 extents{0.5f};  ///< Of the shape, in the entity's own coordinates. A disc lies along X and Z.
  Space space = Space::World;
  glm::vec3 velocity{0.0f, 1.0f, 0.0f};  ///< Along the entity's axes.
  float spread = 0.0f;                   ///< Degrees by which a particle may stray from that, up to 180.
  float lifetime = 1.0f;
  float variation = 0.0f;  ///< The share by which each particle's speed, size and lifetime may fall short.

  glm::vec3 gravity{0.0f};  ///< Metres a second squared.
  float drag = 0.0f;        ///< How fast a particle slows, per second.
  /// The share of the wind's velocity at which it drifts, besides its own motion.
  float windInfluence = 1.0f;

  std::string texturePath{};  ///< If empty, a soft spot.
  float startSize = 0.1f;
  float endSize = 0.1f;
  glm::vec4 startColor{1.0f};
  glm::vec4 endColor{1.0f, 1.0f, 1.0f, 0.0f};
  float fadeIn = 0.0f;   ///< The share of its life over which it appears.
  float spin = 0.0f;     ///< Degrees a second, either way.
  float stretch = 0.0f;  ///< Draws it as a streak, as long as it travels in this many seconds.
  EffectBlend blend = EffectBlend::Alpha;
  bool receiveLighting = false;  ///< From the sun and the sky, as for smoke.

  std::uint32_t playCount = 0;  ///< Each rise starts it again.
  double time = 0.0;            ///< Seconds since it started, as EffectClockSystem counts them.

  /// Starts again, bursts included. The particles that are out stay.
  void Play() {
    ++playCount;
    isEmitting = true;
    time = 0.0;
  }

  /// Throws Error, naming the field, if one is out of range.
  void Verify() const;
};

}  // namespace tumbler
