#version 450
#include <tumbler/render/shaders/post_effect.glsl>

void main() { outColor = texture(picture, inUv).gbra * effect.parameters; }
