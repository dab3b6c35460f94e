// Morph targets and skinning. InstanceTable::AddDeformation and GpuMesh::SetInfluences lay out the buffers.

layout(set = 0, binding = 1) readonly buffer Deformations { vec4 deformations[]; };
layout(set = 0, binding = 2) readonly buffer Influences { vec4 influences[]; };

// The cofactors turn normals as the inverse transpose does, and exist for any matrix.
vec3 turnNormal(vec3 normal, mat3 rows) {
  mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  vec3 turned = normal * cofactors * (dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
  return dot(turned, turned) > 0.0 ? normalize(turned) : vec3(0.0, 1.0, 0.0);
}

void deform(uint deformation, uint vertex, inout vec3 position, inout vec3 normal) {
  uint jointCount = uint(deformations[deformation].w);
  uint morphCount = uint(deformations[deformation + 1u].w);
  uint firstJoint = deformation + 2u;
  uint skinWidth = uint(influences[0].x);
  uint targetCount = uint(influences[0].y);
  uint own = 1u + vertex * (skinWidth + 2u * targetCount);

  for (uint i = 0u; i < morphCount; ++i) {
    vec4 morph = deformations[firstJoint + 3u * jointCount + i];
    if (uint(morph.x) >= targetCount) break;
    uint target = own + skinWidth + 2u * uint(morph.x);
    position += morph.y * influences[target].xyz;
    normal += morph.y * influences[target + 1u].xyz;
  }
  if (skinWidth == 0u || jointCount == 0u) return;

  uvec4 joints = min(uvec4(influences[own]), jointCount - 1u);
  vec4 weights = influences[own + 1u];
  mat3x4 rows = mat3x4(1.0 - dot(weights, vec4(1.0)));
  for (int i = 0; i < 4; ++i) {
    uint at = firstJoint + 3u * joints[i];
    rows += weights[i] * mat3x4(deformations[at], deformations[at + 1u], deformations[at + 2u]);
  }
  position = vec4(position, 1.0) * rows;
  normal = turnNormal(normal, mat3(rows));
}
