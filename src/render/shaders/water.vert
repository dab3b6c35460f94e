#version 450
#include "patch.glsl"
#include "waves.glsl"

layout(set = 1, binding = 2) uniform Surface { Waves waves; };

layout(location = 0) out vec3 outPosition;
layout(location = 1) out vec2 outRest;  // From the plane's middle.

void main() {
  vec2 cell = GetCell();
  outRest = grid.spacing * (cell - 0.5 * grid.cells);
  // A wave fades where the patches have too few vertices for it: they are about a fortieth of their distance apart.
  vec4 kept = 1.0 - smoothstep(1.2, 2.5, grid.spacing * GetCellDistance(cell) / 40.0 * waves.wavenumbers);
  vec4 angles = GetAngles(waves, outRest);
  vec4 shifts = kept * waves.leans * cos(angles);
  // The edges stay where they are.
  vec2 across = clamp(grid.spacing * cell + vec2(dot(shifts, waves.directionsX), dot(shifts, waves.directionsZ)),
                      vec2(0.0), grid.spacing * grid.cells);
  across = mix(grid.spacing * cell, across, greaterThan(cell * (grid.cells - cell), vec2(0.0)));
  outPosition = grid.corner + vec3(across.x, dot(kept * waves.amplitudes, sin(angles)), across.y);
  gl_Position = viewProjection * vec4(outPosition, 1.0);
}
