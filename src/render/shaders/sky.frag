#version 450
#include <tumbler/render/shaders/view.glsl>
#include "sky.glsl"

layout(location = 0) in vec2 inUv;
layout(location = 0) out vec4 outColor;

void main() {
  vec3 direction = normalize(view.forward + (2.0 * inUv.x - 1.0) * view.right + (1.0 - 2.0 * inUv.y) * view.up);
  float pixelAngle = 2.0 * length(view.up) * view.pixelSize.y;
  vec3 color = GetSky(direction, pixelAngle);
  if (sky.kind == kAir && direction.y > 0.0) {
    const float kSunRadius = 0.012;
    float disc = 1.0 - smoothstep(kSunRadius, kSunRadius + 2.0 * pixelAngle, distance(direction, sky.toSun));
    color += 12.0 * disc * sky.exposure * GetSunlight(0.6);
  }
  outColor = vec4(min(color, 6e4), 1.0);
}
