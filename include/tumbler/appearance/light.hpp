#pragma once

#include <glm/vec3.hpp>

namespace tumbler {

/// A lamp at the entity's position, or a sun. Spots and suns shine along the entity's forward.
struct LightComponent {
  enum class Type { Point, Directional, Spot };

  Type type = Type::Point;
  glm::vec3 color{1.0f};  ///< Linear.
  /// At 1, a white surface that faces a sun, or a lamp a metre away, is white. A lamp's light falls with the
  /// square of the distance.
  float intensity = 1.0f;
  float range = 10.0f;           ///< A lamp's light fades to nothing here.
  float spotAngle = 45.0f;       ///< From the axis to the edge of the cone.
  float innerSpotAngle = 30.0f;  ///< From the axis to where the light starts to fade.
  bool castShadows = true;
};

/// A resource that tunes the lighting of a whole world.
struct Lighting {
  static constexpr int kMaxCascades = 4;
  static constexpr int kMaxShadowMaps = 64;

  int shadowMapSize = 1024;
  int cascadeCount = 3;
  float shadowDistance = 60.0f;  ///< How far from the camera a sun's shadows reach.
  /// For each view. A sun takes one a cascade, a spot one and a point six, and the nearest lamps come first.
  int maxShadowMaps = 24;
  float skyIntensity = 1.0f;  ///< Multiplies the light that surfaces get from the sky.
};

}  // namespace tumbler
