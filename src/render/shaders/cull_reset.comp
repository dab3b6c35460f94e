#version 450
#include "culling.glsl"

void main() {
  uvec2 id = gl_GlobalInvocationID.xy;
  if (id.x >= batchCount) return;
  Batch batch = batches[id.x];
  commands[id.y * batchCount + id.x] =
      Command(batch.indexCount, 0u, batch.firstIndex, 0, id.y * itemCount + batch.listStart);
}
