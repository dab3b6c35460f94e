#version 450
#include "patch.glsl"

layout(set = 0, binding = 0) readonly buffer Heights { float heights[]; };

layout(location = 0) out vec3 outPosition;
layout(location = 1) out vec3 outOwn;  // From the terrain's corner.

// As HeightField::GetHeight.
float GetHeight(vec2 cell) {
  int side = int(grid.cells.x) + 1;
  ivec2 corner = min(ivec2(cell), side - 2);
  vec2 within = cell - vec2(corner);
  int first = corner.y * side + corner.x;
  float between = heights[first + (within.x > within.y ? 1 : side)];
  float most = max(within.x, within.y);
  float least = min(within.x, within.y);
  return (1.0 - most) * heights[first] + (most - least) * between + least * heights[first + side + 1];
}

void main() {
  vec2 cell = GetCell();
  outOwn = vec3(grid.spacing * cell.x, GetHeight(cell), grid.spacing * cell.y);
  outPosition = grid.corner + outOwn;
  gl_Position = viewProjection * vec4(outPosition, 1.0);
}
