#version 450
#include <tumbler/render/shaders/material.glsl>

void Shade(inout Surface surface) { surface.albedo = GetPlaceholder(); }
