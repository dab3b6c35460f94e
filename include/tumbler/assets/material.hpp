#pragma once

#include <map>
#include <string>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace tumbler {

/// A surface, as glTF's metallic-roughness model has it. Colours are linear, and multiply their maps.
struct Material {
  enum class Blend { Opaque, Cutout, Blend, Additive };
  enum class Culling { Back, Front, None };
  enum class Wrap { Repeat, Clamp, Mirror };
  enum class Filter { Linear, Nearest };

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

  float normalScale = 1.0f;
  float occlusionStrength = 1.0f;
  bool occlusionUsesSecondUvs = false;
  // The maps are read at the mesh's coordinates scaled, turned and then offset.
  glm::vec2 uvScale{1.0f};
  float uvRotation = 0.0f;
  glm::vec2 uvOffset{0.0f};
  Wrap wrap = Wrap::Repeat;
  Filter filter = Filter::Linear;  ///< Nearest keeps texels square when they are magnified.

  bool unlit = false;          ///< Shows the albedo as it is.
  std::string shader{};        ///< A name given to MaterialSystem::AddShader, or empty.
  glm::vec4 parameters{0.0f};  ///< For that shader.

  friend bool operator==(const Material&, const Material&) = default;
};

/// The resource that a scene's "materials" are added to.
struct Materials {
  std::map<std::string, Material> byName{};
};

}  // namespace tumbler
