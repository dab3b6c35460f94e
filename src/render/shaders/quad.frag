#version 450
// Particles, billboards, ribbons, rain and snow.
#define TUMBLER_MAP_COUNT 2
#include <tumbler/render/shaders/scene.glsl>

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec2 inUv;
layout(location = 2) in vec4 inColor;
layout(location = 3) flat in vec2 inStyle;
layout(location = 0) out vec4 outColor;

layout(set = 2, binding = 0) uniform sampler2D picture;
layout(set = 2, binding = 1) uniform sampler2D behind;

// As QuadStyle has them.
const uint kAdditive = 1u;
const uint kLit = 2u;
const uint kSpot = 4u;
const uint kPlaceholder = 8u;

void main() {
  uint flags = uint(inStyle.x);
  vec4 color = inColor * texture(picture, inUv);
  if ((flags & kSpot) != 0u) color.a *= 1.0 - smoothstep(0.1, 0.5, distance(inUv, vec2(0.5)));
  if ((flags & kLit) != 0u) {
    vec3 light = GetSkyLight(vec3(0.0, 1.0, 0.0));
    for (uint i = 0u; i < view.sunCount; ++i) light += 0.5 * lights[i].color;
    color.rgb *= light;
  }
  if (inStyle.y > 0.0) {
    float nearness = GetNearness(texelFetch(behind, ivec2(gl_FragCoord.xy), 0));
    color.a *= clamp((1.0 / max(nearness, 1e-6) + 1.0 / EncodeDepth(inPosition)) / inStyle.y, 0.0, 1.0);
  }
  vec4 fog = GetFog(inPosition);
  vec4 shown = (flags & kAdditive) != 0u ? vec4(fog.a * color.rgb, 0.0) : vec4(fog.rgb + fog.a * color.rgb, 1.0);
  outColor = (flags & kPlaceholder) != 0u ? GetPlaceholder() : min(clamp(color.a, 0.0, 1.0) * shown, 6e4);
}
