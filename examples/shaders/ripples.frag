#version 450
// Rings that spread from the origin. The parameters are their waves a metre, their speed and their steepness.
#include <tumbler/render/shaders/material.glsl>

void Shade(inout Surface surface) {
  vec2 outward = surface.position.xz;
  float phase = 2.0 * kPi * material.parameters.x * (length(outward) - material.parameters.y * view.time);
  vec2 slope = material.parameters.z * cos(phase) * outward / (0.1 + dot(outward, outward));
  surface.normal = normalize(surface.normal + vec3(slope.x, 0.0, slope.y));
}
