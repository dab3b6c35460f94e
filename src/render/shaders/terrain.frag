#version 450
#define TUMBLER_MAP_COUNT 6
#include <tumbler/render/shaders/scene.glsl>
#include "noise.glsl"

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inOwn;
layout(location = 0) out vec4 outColor;

layout(set = 2, binding = 0) uniform sampler2D firstMap;
layout(set = 2, binding = 1) uniform sampler2D secondMap;
layout(set = 2, binding = 2) uniform sampler2D thirdMap;
layout(set = 2, binding = 3) uniform sampler2D fourthMap;
layout(set = 2, binding = 4) uniform sampler2D normals;
layout(set = 2, binding = 5) uniform sampler2D splatmap;

// It mirrors TerrainUniforms. Each vector has a number for each layer.
layout(set = 3, binding = 1) uniform Terrain {
  vec4 colors[4];  // With the roughness.
  vec4 tilesPerMetre;  // 0 without a map.
  vec4 minHeights;
  vec4 maxHeights;
  vec4 minSlopes;
  vec4 maxSlopes;
  vec4 heightBlends;
  vec4 isUsed;
  float size;
  uint hasSplatmap;
  uint isPlaceholder;
} terrain;

vec4 GetWeights(vec3 normal) {
  vec4 weights = texture(splatmap, inOwn.xz / terrain.size);
  // A picture with no alpha has the fourth layer wherever the others leave room.
  weights.a = clamp(1.0 - weights.r - weights.g - weights.b, 0.0, weights.a);
  if (terrain.hasSplatmap == 0u) {
    const float kSlopeBlend = 8.0;
    float ragged = 2.0 * GetFractalNoise(0.2 * inOwn.xz, 4) - 1.0;
    vec4 height = inOwn.y + ragged * terrain.heightBlends;
    float slope = degrees(acos(min(normal.y, 1.0))) + ragged * kSlopeBlend;
    vec4 inside = min(min(height - terrain.minHeights, terrain.maxHeights - height) / terrain.heightBlends,
                      min(slope - terrain.minSlopes, terrain.maxSlopes - slope) / kSlopeBlend);
    vec4 covers = terrain.isUsed * smoothstep(-0.5, 0.5, inside);
    vec3 left = 1.0 - covers.yzw;
    weights = vec4(left.x * left.y * left.z, covers.y * left.y * left.z, covers.z * left.z, covers.w);
  }
  weights *= terrain.isUsed;
  weights.x += 1e-6;
  return weights / dot(weights, vec4(1.0));
}

// From above, or on a steep face from the sides.
vec3 ReadFrom(sampler2D map, vec3 at, mat2x3 steps, vec3 shares) {
  vec3 color = vec3(0.0);
  if (shares.x > 0.0) color += shares.x * textureGrad(map, at.zy, steps[0].zy, steps[1].zy).rgb;
  if (shares.y > 0.0) color += shares.y * textureGrad(map, at.xz, steps[0].xz, steps[1].xz).rgb;
  if (shares.z > 0.0) color += shares.z * textureGrad(map, at.xy, steps[0].xy, steps[1].xy).rgb;
  return color;
}

// Far off, where the repeats would show, a larger copy of the map is mixed in.
vec4 ReadLayer(sampler2D map, int layer, float weight, mat2x3 steps, vec3 shares) {
  float scale = terrain.tilesPerMetre[layer];
  if (weight < 1e-3 || scale == 0.0) return weight * terrain.colors[layer];
  const float kLarger = 0.137;
  float far = 0.65 * smoothstep(2.0, 8.0, scale * distance(inPosition, view.eye));
  vec3 color = ReadFrom(map, scale * inOwn, scale * steps, shares);
  if (far > 0.0) color = mix(color, ReadFrom(map, kLarger * scale * inOwn, kLarger * scale * steps, shares), far);
  return weight * terrain.colors[layer] * vec4(color, 1.0);
}

void main() {
  mat2x3 steps = mat2x3(dFdx(inPosition), dFdy(inPosition));
  vec3 facet = normalize(cross(steps[1], steps[0]));
  float side = float(textureSize(normals, 0).x);
  vec3 normal = normalize(255.0 * texture(normals, (inOwn.xz / terrain.size * (side - 1.0) + 0.5) / side).xyz - 128.0);

  vec4 weights = GetWeights(normal);
  vec3 shares = max(normal * normal - 0.25, 0.0);
  shares /= shares.x + shares.y + shares.z;
  // Grazing views get a finer mip level in place of anisotropic filtering, which would be dear for up to
  // 24 reads.
  mat2x3 blur = steps * max(sqrt(abs(dot(facet, normalize(view.eye - inPosition)))), 0.35);
  vec4 ground = ReadLayer(firstMap, 0, weights.x, blur, shares) + ReadLayer(secondMap, 1, weights.y, blur, shares) +
                ReadLayer(thirdMap, 2, weights.z, blur, shares) + ReadLayer(fourthMap, 3, weights.w, blur, shares);

  Surface surface = Surface(inPosition, inOwn.xz, vec4(ground.rgb, 1.0), normal, 0.0, ground.a, 1.0, vec3(0.0));
  if (terrain.isPlaceholder != 0u) surface.albedo = GetPlaceholder();
  vec3 color = FinishSurface(surface, facet.y < 0.0 ? -facet : facet, steps, terrain.isPlaceholder == 0u, true);
  vec4 fog = GetFog(inPosition);
  outColor = vec4(min(fog.rgb + fog.a * color, 6e4), EncodeDepth(inPosition));
}
