#pragma once

#include <string>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <tumbler/appearance/particle_emitter.hpp>

namespace tumbler {

/// A picture, centred on the entity's position, that turns toward the viewer.
struct BillboardComponent {
  enum class LockAxis {
    None,
    YAxisUp,  ///< Stays upright, like a tree.
    Flat,     ///< Lies level, with its top away from the viewer.
  };

  std::string texturePath{};  ///< If empty, a plain rectangle.
  glm::vec2 size{1.0f};       ///< Times the entity's scale.
  glm::vec4 color{1.0f};      ///< Linear.
  LockAxis lockAxis = LockAxis::None;
  // It fades out between these distances from the viewer.
  float fadeStart = 50.0f;
  float fadeEnd = 100.0f;
  EffectBlend blend = EffectBlend::Alpha;
  bool receiveLighting = false;  ///< From the sun and the sky.
};

}  // namespace tumbler
