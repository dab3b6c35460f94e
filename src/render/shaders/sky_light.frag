#version 450
// One face of the sky as a surface sees it: blurred by a roughness, or for a matt surface.
#include "sky.glsl"

layout(location = 0) in vec2 inUv;
layout(location = 0) out vec4 outColor;

layout(set = 3, binding = 0) uniform Face {
  uint face;
  float roughness;  // Negative for matt.
  uint sampleCount;
};

void main() {
  float s = 2.0 * inUv.x - 1.0;
  float t = 2.0 * inUv.y - 1.0;
  vec3 directions[6] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
  vec3 normal = normalize(directions[face]);
  vec3 tangent = normalize(cross(abs(normal.y) < 0.99 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
  mat3 axes = mat3(tangent, cross(normal, tangent), normal);

  bool isMatt = roughness < 0.0;
  float alpha = roughness * roughness;
  float blur = max(5.0 * (isMatt ? 0.7 : alpha) / sqrt(float(sampleCount)), length(dFdx(normal)));
  vec4 sum = vec4(0.0);
  // A spiral of samples, each of which stands for an equal share of the lobe.
  for (uint i = 0u; i < sampleCount; ++i) {
    float share = (float(i) + 0.5) / float(sampleCount);
    float angle = isMatt ? asin(sqrt(share)) : 2.0 * atan(alpha * sqrt(share / (1.0 - share)));
    float turn = 2.3999632 * float(i);
    float weight = isMatt ? 1.0 : max(cos(angle), 0.0);
    sum += weight * vec4(GetSky(axes * vec3(sin(angle) * vec2(cos(turn), sin(turn)), cos(angle)), blur), 1.0);
  }
  outColor = vec4(min(sum.rgb / sum.a, 6e4), 1.0);
}
