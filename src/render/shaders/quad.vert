#version 450
// A strip of four vertices for each Quad: two at each of its ends.

layout(location = 0) in vec4 inStart;  // With the picture's coordinate along the quad.
layout(location = 1) in vec4 inStartSide;
layout(location = 2) in vec4 inStartColor;
layout(location = 3) in vec4 inEnd;
layout(location = 4) in vec4 inEndSide;
layout(location = 5) in vec4 inEndColor;

layout(location = 0) out vec3 outPosition;
layout(location = 1) out vec2 outUv;
layout(location = 2) out vec4 outColor;
layout(location = 3) flat out vec2 outStyle;  // Its flags and its softness.

layout(set = 1, binding = 0) uniform Camera { mat4 viewProjection; };

void main() {
  bool isEnd = gl_VertexIndex >= 2;
  float across = float(gl_VertexIndex & 1);
  vec4 middle = isEnd ? inEnd : inStart;
  outPosition = middle.xyz + (1.0 - 2.0 * across) * (isEnd ? inEndSide.xyz : inStartSide.xyz);
  outUv = vec2(middle.w, across);
  outColor = isEnd ? inEndColor : inStartColor;
  outStyle = vec2(inStartSide.w, inEndSide.w);
  gl_Position = viewProjection * vec4(outPosition, 1.0);
}
