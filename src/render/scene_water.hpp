#pragma once

#include "patches.hpp"
#include "scene_inputs.hpp"

namespace tumbler::detail {

/// As waves.glsl has it.
struct WaveUniforms {
  glm::vec4 directionsX{0.0f};
  glm::vec4 directionsZ{0.0f};
  glm::vec4 wavenumbers{0.0f};
  glm::vec4 phases{0.0f};
  glm::vec4 amplitudes{0.0f};
  glm::vec4 leans{0.0f};
};

/// As water.frag has it.
struct WaterUniforms {
  WaveUniforms waves{};
  glm::vec3 shallowColor{0.0f};
  float clarity = 1.0f;
  glm::vec3 deepColor{0.0f};
  float reflection = 0.0f;
  float refraction = 0.0f;
  float foam = 0.0f;
  float ripples = 0.0f;
  float time = 0.0f;
};

struct DrawnWater {
  PatchGrid grid{};  ///< With no eye.
  WaterUniforms uniforms{};
  std::uint32_t mask = 0;

  /// The most that the waves move it up or down, and sideways.
  [[nodiscard]] glm::vec2 GetSwing() const;
};

/// Lists the world's water as it is at the frame's moment.
void FindWaters(const SceneInputs& inputs, const FrameMoment& moment, std::vector<DrawnWater>& waters);

}  // namespace tumbler::detail
