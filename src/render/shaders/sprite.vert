#version 450
#include "srgb.glsl"

// It mirrors SpriteList::Quad.
layout(location = 0) in vec3 inCornerAndKey;
layout(location = 1) in uint inPaint;
layout(location = 2) in vec4 inSides;
layout(location = 3) in vec4 inSource;
layout(location = 4) in vec4 inColor;

layout(location = 0) out vec2 outPixel;
layout(location = 1) flat out vec4 outSource;
layout(location = 2) flat out vec4 outColor;
layout(location = 3) flat out ivec2 outPaintAndKey;

layout(set = 1, binding = 0) uniform Camera { mat4 viewProjection; };

void main() {
  vec2 share = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
  outPixel = inSource.xy + share * inSource.zw;
  outSource = inSource;
  outColor = clamp(inColor.a, 0.0, 1.0) * vec4(ToSrgb(inColor.rgb), 1.0);
  outPaintAndKey = ivec2(inPaint, inCornerAndKey.z);
  gl_Position = viewProjection * vec4(inCornerAndKey.xy + share.x * inSides.xy + share.y * inSides.zw, 0.0, 1.0);
}
