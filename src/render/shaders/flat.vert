#version 450
// Text, shapes, images and lines.

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inUv;
layout(location = 2) in vec4 inColor;

layout(location = 0) out vec3 outUv;
layout(location = 1) out vec4 outColor;

layout(set = 1, binding = 0) uniform Camera { mat4 viewProjection; };

void main() {
  outUv = inUv;
  outColor = inColor;
  gl_Position = viewProjection * vec4(inPosition, 1.0);
}
