#version 450

layout(location = 0) in vec2 inUv;
layout(location = 0) out vec4 outColor;

layout(set = 2, binding = 0) uniform sampler2D picture;

void main() {
  vec4 texel = texture(picture, inUv);
  outColor = texel.a * vec4(texel.rgb, 1.0);
}
