#version 450
#include "srgb.glsl"

layout(location = 0) in vec2 inUv;
layout(location = 0) out vec4 outColor;

layout(set = 2, binding = 0) uniform sampler2D picture;
layout(set = 3, binding = 0) uniform Filter { mat4 matrix; };

void main() {
  vec3 color = FromSrgb(texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb);
  outColor = vec4(ToSrgb(mat3(matrix) * color), 1.0);
}
