// The fragment shader of a material. Include it, and define Shade, which may change the Surface before it is
// lit. It can read `material.parameters`, `view.time` and `view.eye`.

#include "scene.glsl"
#include "surface.glsl"

layout(set = 2, binding = 1) uniform sampler2D metallicRoughnessMap;
layout(set = 2, binding = 2) uniform sampler2D normalMap;
layout(set = 2, binding = 3) uniform sampler2D occlusionMap;
layout(set = 2, binding = 4) uniform sampler2D emissiveMap;

layout(location = 0) out vec4 outColor;

void Shade(inout Surface surface);

// The map's axes are found from how the coordinates change across the picture, so meshes need no tangents.
vec3 ApplyNormalMap(vec3 normal, vec2 uv, float side) {
  vec3 acrossX = cross(normal, dFdx(inPosition));
  vec3 acrossY = cross(dFdy(inPosition), normal);
  vec2 uvX = dFdx(uv);
  vec2 uvY = dFdy(uv);
  float turn = side * sign(dot(acrossX, dFdy(inPosition)));
  vec3 right = turn * (acrossY * uvX.x + acrossX * uvY.x);
  vec3 down = turn * (acrossY * uvX.y + acrossX * uvY.y);
  // Z is worked out, since two-channel maps have none.
  vec2 slope = 2.0 * texture(normalMap, uv).xy - 1.0;
  float height = sqrt(max(1.0 - dot(slope, slope), 1e-4));
  if (min(dot(right, right), dot(down, down)) < 1e-36) return normal;
  slope *= material.normalScale;
  return normalize(slope.x * normalize(right) - slope.y * normalize(down) + height * normal);
}

void main() {
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 meshNormal = side * normalize(inNormal);
  Surface surface;
  surface.position = inPosition;
  surface.uv = GetUv();
  surface.albedo = GetAlbedo(surface.uv);
  surface.normal = material.normalScale != 0.0 ? ApplyNormalMap(meshNormal, surface.uv, side) : meshNormal;
  vec4 finish = texture(metallicRoughnessMap, surface.uv);
  surface.metallic = material.metallic * finish.b;
  surface.roughness = material.roughness * finish.g;
  vec2 occlusionUv = (material.flags & kSecondOcclusionUvs) != 0u ? inUvs.zw : surface.uv;
  surface.occlusion = mix(1.0, texture(occlusionMap, occlusionUv).r, material.occlusionStrength);
  surface.emissive = material.emissive * texture(emissiveMap, surface.uv).rgb;
  Shade(surface);
  mat2x3 steps = mat2x3(dFdx(inPosition), dFdy(inPosition));

#ifndef TUMBLER_SOLID
  // Two levels of detail share out the pixels: one takes those below its number, and the other the rest.
  uvec2 pixel = uvec2(gl_FragCoord.xy);
  float rank = fract(dot(vec2(pixel), vec2(0.7548777, 0.5698403)));
  if (surface.albedo.a < material.alphaCutoff || (rank < abs(inInstance.y)) == (inInstance.y < 0.0)) discard;
#endif

  vec3 color = FinishSurface(surface, meshNormal, steps, (material.flags & kUnlit) == 0u, inInstance.x != 0.0);
  vec4 fog = GetFog(inPosition);
  float alpha = clamp(surface.albedo.a, 0.0, 1.0);
  if ((material.flags & kAdditive) != 0u) {
    outColor = vec4(alpha * fog.a * color, 0.0);
  } else if ((material.flags & kBlended) != 0u) {
    outColor = alpha * vec4(fog.rgb + fog.a * color, 1.0);
  } else {
    outColor = vec4(fog.rgb + fog.a * color, EncodeDepth(inPosition));
  }
  outColor = min(outColor, 6e4);
}
