#pragma once

#include <map>
#include <string>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace tumbler {

/// A surface, as glTF's metallic-roughness model has it. Colours are linear, and multiply their maps.
struct Material {
  enum class Blend { Opaque, Cutout, Blend, Additive };
  enum class Culling { Back, Front, None };

  glm::vec4 albedo{1.0f};
  float metallic = 0.0f;
  float roughness = 0.5f;
  glm::vec3 emissive{0.0f};
  Blend blend = Blend::Opaque;
  float alphaCutoff = 0.5f;  ///< Below it, a Cutout surface is not there.
  Culling culling = Culling::Back;

  // Each is empty, an image's path, or one of a model's images: "hero.glb#0".
  std::string albedoMap{};
  std::string metallicRoughnessMap{};
  std::string normalMap{};
  std::string occlusionMap{};
  std::string emissiveMap{};
};

/// The resource that a scene's "materials" are added to.
struct Materials {
  std::map<std::string, Material> byName{};
};

}  // namespace tumbler
