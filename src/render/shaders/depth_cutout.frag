#version 450
#include <tumbler/render/shaders/surface.glsl>

void main() {
  if (GetAlbedo(GetUv()).a < material.alphaCutoff) discard;
}
