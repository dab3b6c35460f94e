#version 450
// Colours below the knee are shown as they are. Brighter ones keep their hue, and pale towards white.
#include <tumbler/render/shaders/post_effect.glsl>
#include "srgb.glsl"

void main() {
  const float kKnee = 0.8;
  const float kRoom = 1.0 - kKnee;
  vec3 color = max(view.exposure * texture(picture, inUv).rgb, 0.0);
  float peak = max(color.r, max(color.g, color.b));
  if (peak > kKnee) {
    float shown = 1.0 - kRoom * kRoom / (peak - kKnee + kRoom);
    float excess = max(peak - 1.0, 0.0);
    color = shown * mix(color / peak, vec3(1.0), excess / (excess + 6.0));
  }
  outColor = vec4(ToSrgb(color), 1.0);
}
