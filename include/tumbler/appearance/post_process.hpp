#pragma once

#include <optional>

#include <glm/vec3.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// What is done to a view's picture. The defaults leave it as it is.
struct ImageSettings {
  float exposure = 1.0f;        ///< Multiplies the camera's.
  float bloom = 0.0f;           ///< The share of the light above the threshold that spreads as a glow.
  float bloomThreshold = 1.0f;  ///< After exposure.
  float saturation = 1.0f;
  float contrast = 1.0f;
  glm::vec3 tint{1.0f};   ///< Multiplies the colours.
  float vignette = 0.0f;  ///< The share of their light that the corners lose.
  float fogDensity = 0.0f;
  glm::vec3 fogColor{0.0f};
};

/// Changes the settings that it gives, for viewers in a box about the entity, which turns and scales with it.
struct PostProcessVolumeComponent {
  bool isGlobal = false;
  glm::vec3 extents{5.0f};
  int priority = 0;  ///< A higher one is blended over a lower, and of equals the later slot over the earlier.
  float weight = 1.0f;
  float blendDistance = 2.0f;  ///< Metres outside the box over which it fades out.

  // ImageSettings says what these are.
  std::optional<float> exposure{};
  std::optional<float> bloom{};
  std::optional<float> bloomThreshold{};
  std::optional<float> saturation{};
  std::optional<float> contrast{};
  std::optional<glm::vec3> tint{};
  std::optional<float> vignette{};
  std::optional<float> fogDensity{};
  std::optional<glm::vec3> fogColor{};
};

/// The active volumes, blended for a viewer there. The fog's settings start from the Fog resource's.
[[nodiscard]] ImageSettings SampleImageSettings(const World& world, const glm::vec3& position);

}  // namespace tumbler
