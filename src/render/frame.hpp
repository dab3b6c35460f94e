#pragma once

#include <tumbler/render/drawn_light.hpp>

#include "instance_table.hpp"
#include "scenery.hpp"

namespace tumbler::detail {

/// As sky.glsl has it.
struct SkyUniforms {
  enum class Kind : std::uint32_t { Air, Image, Gradient };

  glm::vec3 top{0.0f};
  Kind kind = Kind::Gradient;
  glm::vec3 horizon{0.0f};
  float exposure = 1.0f;
  glm::vec3 ground{0.0f};
  float turbidity = 0.0f;
  glm::vec3 toSun{0.0f};
  float rotation = 0.0f;
  glm::vec2 cloudDrift{0.0f};
  float cloudCover = 0.0f;
  float padding = 0.0f;

  friend bool operator==(const SkyUniforms&, const SkyUniforms&) = default;
};

struct Sky {
  SkyUniforms uniforms{};
  SDL_GPUTexture* image = nullptr;
  /// Tells apart the images that have been at one address.
  std::pair<TextureID, std::uint32_t> version{};

  friend bool operator==(const Sky&, const Sky&) = default;
};

struct PlacedText {
  const TextLayout* layout = nullptr;
  glm::vec3 position{0.0f};
  glm::mat3 axes{1.0f};
  glm::vec3 scale{1.0f};
  glm::vec2 anchor{0.0f};  ///< The point of the layout that is at `position`.
  glm::vec4 color{1.0f};
  std::uint32_t mask = 0;
  bool faceCamera = false;

  void AddTo(DrawList& list, const RenderView& view) const;
};

class FlatScene;

/// All that the passes need of a world.
struct RenderFrame {
  const World& world;
  const InstanceTable& meshes;
  const Scenery& scenery;
  FlatScene& flats;
  std::span<const RenderView> views;
  std::span<const DrawnLight> lights;  ///< The suns first.
  std::span<const PlacedText> texts;
  Lighting lighting;
  Sky sky;
  glm::vec3 ambient{0.0f};  ///< The least light that the sky gives.
  float time = 0.0f;
  std::size_t uploadedInstances = 0;
};

}  // namespace tumbler::detail
