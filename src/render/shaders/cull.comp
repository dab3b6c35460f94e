#version 450
// Adds each item that a frustum holds to its batch's command. The first frustum is the camera's, and the rest
// are shadow maps'.
#include "culling.glsl"
#include "instance.glsl"

layout(set = 0, binding = 1) readonly buffer Instances { Instance instances[]; };
layout(set = 0, binding = 2) readonly buffer Items { uvec2 items[]; };  // An instance and a batch.
layout(set = 0, binding = 3) readonly buffer Planes { vec4 planes[]; };
layout(set = 0, binding = 4) readonly buffer Deformations { vec4 deformations[]; };
layout(set = 1, binding = 1) writeonly buffer Lists { uint lists[]; };

void main() {
  uvec2 id = gl_GlobalInvocationID.xy;
  if (id.x >= itemCount) return;
  uvec2 item = items[id.x];
  if (item.y >= batchCount) return;
  Batch batch = batches[item.y];
  Instance instance = instances[item.x & ~kOutgoing];
  if (batch.indexCount == 0u || (instance.mask & drawMask) == 0u) return;
  if (id.y != 0u && (instance.flags & kCastsShadows) == 0u) return;
  if (instance.reach > 0.0) {
    if (distance(vec4(0.0, 0.0, 0.0, 1.0) * instance.rows, eye) >= instance.reach) return;
    if (instance.sway > 0.0) batch.extents += instance.height;
  }

  if (instance.deformation != kRigid) {
    batch.centre = deformations[instance.deformation].xyz;
    batch.extents = deformations[instance.deformation + 1u].xyz;
  }
  vec4 centre = vec4(vec4(batch.centre, 1.0) * instance.rows, 1.0);
  for (uint i = 0u; i < 6u; ++i) {
    vec4 plane = planes[6u * id.y + i];
    if (dot(plane, centre) + dot(abs(mat3(instance.rows) * plane.xyz), batch.extents) < 0.0) return;
  }
  uint place = atomicAdd(commands[id.y * batchCount + item.y].instanceCount, 1u);
  lists[id.y * itemCount + batch.listStart + place] = item.x;
}
