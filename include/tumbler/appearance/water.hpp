#pragma once

#include <array>
#include <optional>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// A rectangle of water at the entity's position, which is neither turned nor scaled.
struct WaterPlaneComponent {
  glm::vec2 size{100.0f};                      ///< Along X and Z.
  glm::vec3 shallowColor{0.45f, 0.85f, 0.8f};  ///< Linear. It tints what is seen through the water.
  glm::vec3 deepColor{0.01f, 0.07f, 0.13f};    ///< Linear. It is all that is seen of deep water.
  float clarity = 4.0f;                        ///< Metres of water that hide 63% of what is behind.
  float waveHeight = 0.3f;                     ///< From the lowest trough to the highest crest.
  float waveSpeed = 1.0f;                      ///< Multiplies the pace of real waves of their length.
  float waveLength = 12.0f;                    ///< Of the longest.
  glm::vec2 waveDirection{1.0f, 0.0f};         ///< X and Z.
  float reflection = 0.5f;                     ///< From 0 to 1. At 0.5 it mirrors about as water does.
  float refraction = 0.3f;                     ///< From 0 to 1: how much waves bend what is under them.
  float foam = 0.5f;                           ///< From 0 to 1, at shores and on steep crests.

  /// Lifts the bodies under it, as far down as `depth`. A BuoyancyVolumeComponent beside it gives the
  /// density, drag and current, and its own box is then unused.
  bool floatsBodies = true;
  float depth = 50.0f;

  double time = 0.0;  ///< Seconds, times `waveSpeed`, as EffectClockSystem counts them.
};

/// A water plane's Gerstner waves at one moment, for drawing and floating alike. Points are X and Z from its
/// position.
class WaterSurface {
 public:
  /// With a = dot(direction, p) * wavenumber - phase, it moves the water that rests at p up by
  /// amplitude * sin(a), and along `direction` by lean * cos(a). Angles are in radians.
  struct Wave {
    glm::vec2 direction{1.0f, 0.0f};
    float wavenumber = 1.0f;
    float phase = 0.0f;
    float amplitude = 0.0f;
    float lean = 0.0f;
  };

  /// Throws Error, naming the field, if one is out of range.
  explicit WaterSurface(const WaterPlaneComponent& water);

  /// The longest first.
  [[nodiscard]] const std::array<Wave, 4>& GetWaves() const { return m_waves; }
  /// Above the plane's position.
  [[nodiscard]] float GetHeight(glm::vec2 point) const;
  [[nodiscard]] glm::vec3 GetNormal(glm::vec2 point) const;

 private:
  std::array<Wave, 4> m_waves;
};

/// The height of the highest active water above or below the point, waves included, if there is any.
[[nodiscard]] std::optional<float> GetWaterHeight(const World& world, const glm::vec3& point);

}  // namespace tumbler
