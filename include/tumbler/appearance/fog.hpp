#pragma once

#include <glm/vec3.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// A resource: the haze of a whole world. With a time of day, its colour dims at night.
struct Fog {
  enum class Mode {
    Linear,  ///< From none at `start` to all at `end`.
    Exponential,
    ExponentialSquared,
    Height,      ///< Exponential, and thinner the further it is above `baseHeight`.
    Volumetric,  ///< The same, and darker in the first sun's shadows.
  };

  Mode mode = Mode::Exponential;
  glm::vec3 color{0.5f, 0.55f, 0.6f};  ///< Linear.
  float skyTint = 0.0f;                ///< The share of its colour that comes from the horizon instead.
  float start = 20.0f;
  float end = 200.0f;
  float density = 0.01f;       ///< Per metre.
  float baseHeight = 0.0f;     ///< As before any origin shift.
  float heightFalloff = 0.1f;  ///< Per metre.
  /// The metres of it overhead, through which the sky is seen. With 0 the sky is clear.
  float thickness = 50.0f;
};

/// Fog in a box about the entity, which turns and scales with it.
struct FogVolumeComponent {
  static constexpr int kMaxInView = 16;

  glm::vec3 extents{5.0f};
  float density = 0.05f;               ///< Per metre.
  glm::vec3 color{0.5f, 0.55f, 0.6f};  ///< Linear.
  float falloff = 0.0f;                ///< The share of the way in from each face over which it thickens.
};

class FogSystem {
 public:
  FogSystem() = delete;

  /// The fog that a viewer there sees: the resource as post-process volumes change it, or under water, the
  /// water's. With neither, its density is 0. The weather's fog comes on top.
  [[nodiscard]] static Fog Sample(const World& world, const glm::vec3& position);
};

}  // namespace tumbler
