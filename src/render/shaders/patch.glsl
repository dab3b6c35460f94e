// A vertex of a patch of terrain or water. patches.hpp says how they are chosen.

layout(location = 0) in vec4 inPatch;  // Its corner and step in cells, and the inverse of its range.

layout(set = 1, binding = 0) uniform Camera { mat4 viewProjection; };
// It mirrors PatchGrid.
layout(set = 1, binding = 1) uniform Grid {
  vec3 corner;
  float spacing;
  vec3 eye;
  int levelCount;
  vec2 cells;
} grid;

const int kPatchSide = 17;

float GetCellDistance(vec2 cell) { return length(vec3(cell - grid.eye.xz, grid.eye.y)); }

// Over the last fifth of its range, each odd vertex slides onto an even one, which leaves the next level's grid.
vec2 GetCell() {
  ivec2 index = ivec2(gl_VertexIndex % kPatchSide, gl_VertexIndex / kPatchSide);
  vec2 cell = inPatch.xy + inPatch.z * vec2(index);
  float slide = clamp((GetCellDistance(cell) * inPatch.w - 0.8) / 0.19, 0.0, 1.0);
  return min(cell - slide * inPatch.z * vec2(index & 1), grid.cells);
}
