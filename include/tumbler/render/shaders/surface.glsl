// A material, and what it comes to at one point of a mesh.

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec4 inUvs;
layout(location = 3) in vec4 inColor;
layout(location = 4) flat in vec2 inInstance;  // Whether it receives shadows, and its part of a cross-fade.

layout(set = 2, binding = 0) uniform sampler2D albedoMap;

// It mirrors MaterialUniforms.
layout(set = 3, binding = 1) uniform Material {
  vec4 albedo;
  vec3 emissive;
  float metallic;
  vec4 parameters;
  vec4 uvAxes;
  vec2 uvOffset;
  float roughness;
  float normalScale;  // 0 without a normal map.
  float occlusionStrength;
  float alphaCutoff;
  uint flags;
} material;

const uint kUnlit = 1u;
const uint kBlended = 2u;
const uint kAdditive = 4u;
const uint kSecondOcclusionUvs = 8u;

vec2 GetUv() { return material.uvAxes.xy * inUvs.x + material.uvAxes.zw * inUvs.y + material.uvOffset; }

vec4 GetAlbedo(vec2 uv) { return material.albedo * inColor * texture(albedoMap, uv); }
