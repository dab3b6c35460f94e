#version 450
#include "deformation.glsl"
#include "instance.glsl"
#include "plant.glsl"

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
  vec3 position = inPosition;
  vec3 normal = inNormal;
  if (instance.deformation != kRigid) deform(instance.deformation, uint(gl_VertexIndex), position, normal);
  outPosition = vec4(position, 1.0) * instance.rows;
  if (instance.reach > 0.0) outPosition = PlacePlantVertex(instance, outPosition, position.y);
  outNormal = turnNormal(normal, mat3(instance.rows));
  outUvs = inUvs;
  outColor = inColor;
  outInstance = vec2((instance.flags & kReceivesShadows) != 0u ? 1.0 : 0.0,
                     (inInstance & kOutgoing) != 0u ? -instance.fade : instance.fade);
  gl_Position = viewProjection * vec4(outPosition, 1.0);
}
