#pragma once

#include <cstdint>

#include <glm/vec3.hpp>

#include <tumbler/appearance/light.hpp>

namespace tumbler {

/// A light where it is drawn, laid out as the shaders read it.
struct DrawnLight {
  glm::vec3 position{0.0f};
  float range = 0.0f;
  glm::vec3 direction{0.0f, -1.0f, 0.0f};
  LightComponent::Type type = LightComponent::Type::Directional;
  glm::vec3 color{0.0f};  ///< Times the intensity.
  /// Negative if it casts no shadows. For each view, the renderer puts its place in the atlas here.
  std::int32_t firstShadowMap = -1;
  float outerCosine = 0.0f;
  float innerCosine = 1.0f;
  std::uint32_t mask = 0xFFFFFFFF;
  std::uint32_t padding = 0;
};

}  // namespace tumbler
