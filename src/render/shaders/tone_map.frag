#version 450
// Colours below the knee are shown as they are. Brighter ones keep their hue, and pale towards white.
#include <tumbler/render/shaders/view.glsl>
#include "srgb.glsl"

layout(location = 0) in vec2 inUv;
layout(location = 0) out vec4 outColor;

layout(set = 2, binding = 0) uniform sampler2D picture;
layout(set = 2, binding = 1) uniform sampler2D glow;

// It mirrors GradingUniforms.
layout(set = 3, binding = 1) uniform Grading {
  vec3 tint;
  float bloom;
  float saturation;
  float contrast;
  float vignette;
} grading;

vec3 Grade(vec3 color) {
  const float kMiddleGrey = 0.18;
  if (grading.bloom > 0.0) color += grading.bloom * textureLod(glow, inUv, 0.0).rgb;
  color *= view.exposure * grading.tint * (1.0 - grading.vignette * smoothstep(0.25, 0.71, distance(inUv, vec2(0.5))));
  color = max(mix(vec3(dot(color, vec3(0.2126, 0.7152, 0.0722))), color, grading.saturation), 0.0);
  return grading.contrast != 1.0 ? kMiddleGrey * pow(clamp(color / kMiddleGrey, 1e-9, 1e6), vec3(grading.contrast)) : color;
}

void main() {
  const float kKnee = 0.8;
  const float kRoom = 1.0 - kKnee;
  vec3 color = Grade(texture(picture, inUv).rgb);
  float peak = max(color.r, max(color.g, color.b));
  if (peak > kKnee) {
    float shown = 1.0 - kRoom * kRoom / (peak - kKnee + kRoom);
    float excess = max(peak - 1.0, 0.0);
    color = shown * mix(color / peak, vec3(1.0), excess / (excess + 6.0));
  }
  outColor = vec4(ToSrgb(color), 1.0);
}
