#version 450
#define TUMBLER_MAP_COUNT 1
#include <tumbler/render/shaders/scene.glsl>
#include "noise.glsl"
#include "sky.glsl"

layout(location = 0) in vec2 inUv;
layout(location = 0) out vec4 outColor;

// Their colour, and how much they hide.
vec4 GetClouds(vec3 direction) {
  vec2 point = 1.7 * direction.xz / (direction.y + 0.16) - sky.cloudDrift;
  float edge = 0.68 - 0.42 * sky.cloudCover;
  float body = GetFractalNoise(point, 6) - edge;
  float cover = smoothstep(0.0, 0.12, body) * smoothstep(0.0, 0.14, direction.y) * min(10.0 * sky.cloudCover, 1.0);
  if (cover == 0.0) return vec4(0.0);

  // They are lit where they thin out towards the sun.
  float towardsSun = GetFractalNoise(point + 0.22 * sky.toSun.xz, 4) - edge;
  float lit = clamp(0.62 + 4.0 * (body - towardsSun) - 1.6 * body, 0.0, 1.0);
  float glow = 1.0 + 1.2 * pow(max(dot(direction, sky.toSun), 0.0), 6.0);
  vec3 sunlight = 0.9 * glow * smoothstep(-0.1, 0.04, sky.toSun.y) * GetSunlight(0.9);
  vec3 fair = 0.7 * GetOvercast(direction) + lit * sunlight;
  vec3 heavy = GetOvercast(direction) * (1.5 - 3.0 * min(body, 0.4) + 0.4 * lit);
  return vec4(sky.exposure * mix(fair, heavy, GetOvercastShare()), cover);
}

void main() {
  vec3 direction = normalize(view.forward + (2.0 * inUv.x - 1.0) * view.right + (1.0 - 2.0 * inUv.y) * view.up);
  float pixelAngle = 2.0 * length(view.up) * view.pixelSize.y;
  vec3 color = GetSky(direction, pixelAngle);
  if (sky.kind == kAir && direction.y > 0.0) {
    const float kSunRadius = 0.012;
    float disc = 1.0 - smoothstep(kSunRadius, kSunRadius + 2.0 * pixelAngle, distance(direction, sky.toSun));
    color += 12.0 * disc * sky.exposure * GetSunlight(0.6) * (1.0 - GetOvercastShare());
    if (sky.cloudCover > 0.0) {
      vec4 clouds = GetClouds(direction);
      color = mix(color, clouds.rgb, clouds.a);
    }
  }
  color += view.flash * (0.2 + 2.0 * min(color, 0.3));

  const float kFar = 1e5;
  const float kWeatherThickness = 30.0;
  float slant = 1.0 / max(direction.y, 1e-3);
  float reach = view.fogMode >= kHeightFog && view.fogThickness > 0.0 ? kFar : view.fogThickness * slant;
  vec4 fog = GetFog(direction, vec3(reach, kWeatherThickness * slant, kFar));
  outColor = vec4(min(fog.rgb + fog.a * color, 6e4), 0.0);
}
