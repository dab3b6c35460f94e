#version 450
// Magenta and black checks that need no light and no texture coordinates.
#include <tumbler/render/shaders/material.glsl>

void Shade(inout Surface surface) {
  uvec2 check = uvec2(gl_FragCoord.xy) / 8u;
  surface.albedo = (check.x + check.y) % 2u == 0u ? vec4(1.0, 0.0, 1.0, 1.0) : vec4(0.0, 0.0, 0.0, 1.0);
}
