#version 450

layout(set = 2, binding = 0) uniform sampler2DArray layers;
layout(set = 2, binding = 1) uniform sampler3D volume;
layout(location = 0) out vec4 outColor;

void main() { outColor = vec4(texture(layers, vec3(0.5, 0.5, 1.0)).r, texture(volume, vec3(0.5, 0.5, 0.75)).g, 0.0, 1.0); }
