#version 450
// One triangle that covers the picture, at the furthest depth.

layout(location = 0) out vec2 outUv;

void main() {
  outUv = 2.0 * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
  gl_Position = vec4(2.0 * outUv.x - 1.0, 1.0 - 2.0 * outUv.y, 0.0, 1.0);
}
