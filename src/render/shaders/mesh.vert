#version 450
#include "instance.glsl"

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec4 inUvs;
layout(location = 3) in vec4 inColor;
layout(location = 4) in uint inInstance;

layout(location = 0) out vec3 outPosition;
layout(location = 1) out vec3 outNormal;
layout(location = 2) out vec4 outUvs;
layout(location = 3) out vec4 outColor;
layout(location = 4) flat out vec2 outInstance;

layout(set = 0, binding = 0) readonly buffer Instances { Instance instances[]; };
layout(set = 1, binding = 0) uniform Camera { mat4 viewProjection; };

void main() {
  Instance instance = instances[inInstance & ~kOutgoing];
  outPosition = vec4(inPosition, 1.0) * instance.rows;
  // The cofactors turn normals as the inverse transpose does, and exist for any matrix.
  mat3 rows = mat3(instance.rows);
  mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  vec3 normal = inNormal * cofactors * (dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
  outNormal = dot(normal, normal) > 0.0 ? normalize(normal) : vec3(0.0, 1.0, 0.0);
  outUvs = inUvs;
  outColor = inColor;
  outInstance = vec2((instance.flags & kReceivesShadows) != 0u ? 1.0 : 0.0,
                     (inInstance & kOutgoing) != 0u ? -instance.fade : instance.fade);
  gl_Position = viewProjection * vec4(outPosition, 1.0);
}
