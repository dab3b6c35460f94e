#version 450
// Darkens the corners by the first parameter.
#include <tumbler/render/shaders/post_effect.glsl>

void main() {
  outColor = texture(picture, inUv);
  outColor.rgb *= 1.0 - effect.parameters.x * smoothstep(0.3, 0.75, distance(inUv, vec2(0.5)));
}
