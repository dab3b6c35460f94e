// The start of a fragment shader for GraphicsEngine::AddPostEffect. Its main sets outColor from `picture` at
// inUv, both in linear light.

#include "view.glsl"

layout(location = 0) in vec2 inUv;
layout(location = 0) out vec4 outColor;

layout(set = 2, binding = 0) uniform sampler2D picture;
layout(set = 3, binding = 1) uniform Effect { vec4 parameters; } effect;
