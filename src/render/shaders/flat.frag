#version 450
#include "srgb.glsl"

layout(location = 0) in vec3 inUv;
layout(location = 1) in vec4 inColor;
layout(location = 0) out vec4 outColor;

layout(set = 2, binding = 0) uniform sampler2DArray atlas;
layout(set = 2, binding = 1) uniform sampler2D image;
layout(set = 3, binding = 0) uniform Target { bool isSrgb; };

void main() {
  // The field runs from 0 to 1 over 8 texels.
  float inside = 8.0 * (texture(atlas, inUv).r - 128.0 / 255.0);
  vec2 texels = inUv.xy * vec2(textureSize(atlas, 0).xy);
  float texelsPerPixel = 0.5 * (length(dFdx(texels)) + length(dFdy(texels)));
  float cover = inUv.z < 0.0 ? 1.0 : clamp(0.5 + inside / clamp(texelsPerPixel, 1e-4, 7.0), 0.0, 1.0);
  // The page is DrawList::kImagePage for an image.
  vec4 texel = texture(image, inUv.xy);
  vec4 color = inUv.z < -1.5 ? inColor * texel : inColor;
  outColor = cover * clamp(color.a, 0.0, 1.0) * vec4(isSrgb ? ToSrgb(color.rgb) : color.rgb, 1.0);
}
