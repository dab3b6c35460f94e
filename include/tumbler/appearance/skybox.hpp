#pragma once

#include <string>
#include <vector>

#include <glm/vec3.hpp>

namespace tumbler {

/// An infinitely distant backdrop, which also lights the scene. The first active one counts. Colours are
/// linear.
struct SkyboxComponent {
  enum class Type {
    Procedural,  ///< Air lit by the first sun, over `groundColor`.
    Cubemap,
    Gradient,  ///< From `groundColor` through `horizonColor` to `topColor`.
    SolidColor,
  };

  Type type = Type::Procedural;
  glm::vec3 color{0.2f, 0.3f, 0.45f};  ///< Of a SolidColor.
  glm::vec3 topColor{0.12f, 0.25f, 0.55f};
  glm::vec3 horizonColor{0.55f, 0.62f, 0.7f};
  glm::vec3 groundColor{0.2f, 0.19f, 0.17f};
  /// A Cubemap's pictures: one panorama, one DDS cube, or the faces +X, -X, +Y, -Y, +Z and -Z.
  std::vector<std::string> images{};
  float turbidity = 2.0f;   ///< Haze, from 1 to 10.
  float cloudCover = 0.0f;  ///< Of a Procedural sky, from 0 to 1. The weather may add more.
  float exposure = 1.0f;
  float rotation = 0.0f;  ///< Of a Cubemap, about Y.
};

}  // namespace tumbler
