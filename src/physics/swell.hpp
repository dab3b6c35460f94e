#pragma once

#include "jolt.hpp"

#include <Jolt/Physics/Body/Body.h>

#include <tumbler/appearance/water.hpp>

namespace tumbler::detail {

/// The surface of some water, as one body meets it.
struct Waterline {
  float height = 0.0f;  ///< In the world, above or below the body's centre of mass.
  glm::vec3 normal{0.0f, 1.0f, 0.0f};
  float rise = 0.0f;   ///< Metres a second at which the water round the body goes up.
  float heave = 0.0f;  ///< Its acceleration.
};

/// A water plane's waves over a moment.
class Swell {
 public:
  /// Throws Error if a field is out of range.
  Swell(const WaterPlaneComponent& water, const glm::vec3& position);

  /// A body that spans several waves gets the plane that fits them best.
  [[nodiscard]] Waterline Meet(const JPH::Body& body) const;

 private:
  glm::vec3 m_position;
  float m_waveHeight;
  float m_waveLength;
  WaterSurface m_now;
  WaterSurface m_earlier;
  WaterSurface m_later;
};

}  // namespace tumbler::detail
