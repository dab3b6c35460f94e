#version 450
// One step of a blur, to a picture of half or twice the size.

layout(location = 0) in vec2 inUv;
layout(location = 0) out vec4 outColor;

layout(set = 2, binding = 0) uniform sampler2D picture;
layout(set = 3, binding = 0) uniform Step {
  float threshold;
  float ceiling;  // Or one glinting pixel would flicker as a blob.
};

void main() {
  vec2 texel = 1.0 / vec2(textureSize(picture, 0));
  vec3 sum = vec3(0.0);
  for (int tap = 0; tap < 9; ++tap) {
    vec2 offset = vec2(tap % 3 - 1, tap / 3 - 1);
    vec3 color = clamp(textureLod(picture, inUv + offset * texel, 0.0).rgb, 0.0, 6e4);
    float peak = max(max(color.r, color.g), max(color.b, 1e-6));
    sum += (2.0 - abs(offset.x)) * (2.0 - abs(offset.y)) * clamp(peak - threshold, 0.0, ceiling) / peak * color;
  }
  outColor = vec4(sum / 16.0, 0.0);
}
