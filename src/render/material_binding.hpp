#pragma once

#include <array>

#include "pipeline.hpp"

namespace tumbler::detail {

/// The material of a mesh that could not be read.
inline constexpr int kPlaceholderMaterial = -2;

/// As surface.glsl has it.
struct MaterialUniforms {
  static constexpr std::uint32_t kUnlit = 1;
  static constexpr std::uint32_t kBlended = 2;
  static constexpr std::uint32_t kAdditive = 4;
  static constexpr std::uint32_t kSecondOcclusionUvs = 8;

  glm::vec4 albedo;
  glm::vec3 emissive;
  float metallic;
  glm::vec4 parameters;
  glm::vec4 uvAxes;
  glm::vec2 uvOffset;
  float roughness;
  float normalScale;
  float occlusionStrength;
  float alphaCutoff;
  std::uint32_t flags;
  std::uint32_t padding;
};

/// A material, ready for this frame's draws.
struct MaterialBinding {
  MaterialUniforms uniforms{};
  std::array<SDL_GPUTextureSamplerBinding, 5> maps{};  ///< The albedo's first.
  Shader* shader = nullptr;                            ///< Null for the built-in ones.
  SDL_GPUCullMode culling = SDL_GPU_CULLMODE_BACK;
  bool isCutout = false;
  bool isTransparent = false;
  bool isPlaceholder = false;
};

}  // namespace tumbler::detail
