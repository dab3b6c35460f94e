#version 450
// It never discards, so the GPU can test depth before running it.
#define TUMBLER_SOLID
#include <tumbler/render/shaders/material.glsl>

void Shade(inout Surface surface) {}
