// All that the world does to a surface. A shader with other than five maps of its own defines
// TUMBLER_MAP_COUNT first.

#include "view.glsl"
#include "lighting.glsl"
#include "decals.glsl"
#include "fog.glsl"

// The light that leaves a surface, with its decals and the rain on it. `steps` is how the position changes
// across a pixel.
vec3 FinishSurface(inout Surface surface, vec3 meshNormal, mat2x3 steps, bool isLit, bool takesShadows) {
  vec4 marks = ApplyDecals(surface, meshNormal, steps);
  vec3 color = surface.albedo.rgb;
  if (isLit) {
    float wet = view.wetness * smoothstep(-0.3, 0.5, meshNormal.y);
    surface.albedo.rgb *= 1.0 - 0.3 * wet * (1.0 - surface.metallic);
    surface.roughness *= 1.0 - 0.5 * wet;
    color = Illuminate(surface, meshNormal, takesShadows);
  }
  return marks.rgb + (1.0 - marks.a) * (color + surface.emissive);
}

// An opaque pixel's alpha is minus the inverse of its depth, for water and particles to read: a depth buffer
// with several samples cannot be. Any other alpha stands for the sky.
float EncodeDepth(vec3 position) { return -1.0 / max(dot(position - view.eye, view.forward), 1e-4); }
float GetNearness(vec4 pixel) { return max(-pixel.a, 0.0); }
