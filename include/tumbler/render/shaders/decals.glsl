// The marks on a surface. It comes after lighting.glsl.

layout(set = 2, binding = TUMBLER_MAP_COUNT + 2) uniform sampler2DArray decalPictures;

// It mirrors DrawnDecal. They are in order from the bottom up.
struct Decal {
  mat3x4 toOwn;  // From the world to its own axes, in metres.
  vec4 color;
  vec3 extents;
  int picture;
  uint isLit;
};
layout(set = 2, binding = TUMBLER_MAP_COUNT + 6) readonly buffer Decals { Decal decals[]; };

const int kSpotDecal = -1;

// With its colour multiplied by its alpha. `steps` is how the position changes across a pixel.
vec4 ReadDecal(Decal decal, vec3 position, vec3 meshNormal, mat2x3 steps) {
  vec3 at = vec4(position, 1.0) * decal.toOwn;
  vec3 normal = vec4(meshNormal, 0.0) * decal.toOwn;
  if (any(greaterThan(abs(at), decal.extents)) || normal.z < -0.3) return vec4(0.0);
  // A face that turns away is folded up into the decal's plane, so that the mark wraps it unstretched.
  vec2 fold = normal.xy / (1.0 + normal.z);
  vec2 scale = vec2(0.5, -0.5) / decal.extents.xy;
  vec2 uv = 0.5 + scale * (at.xy - fold * at.z);
  if (any(greaterThan(abs(uv - 0.5), vec2(0.5)))) return vec4(0.0);

  vec4 texel = vec4(1.0 - smoothstep(0.25, 0.5, distance(uv, vec2(0.5))));
  if (decal.picture >= 0) {
    vec3 acrossX = vec4(steps[0], 0.0) * decal.toOwn;
    vec3 acrossY = vec4(steps[1], 0.0) * decal.toOwn;
    texel = textureGrad(decalPictures, vec3(uv, float(decal.picture)), scale * (acrossX.xy - fold * acrossX.z),
                        scale * (acrossY.xy - fold * acrossY.z));
  } else if (decal.picture != kSpotDecal) {
    return GetPlaceholder();
  }
  float share = decal.color.a * clamp(5.0 * (1.0 - abs(at.z) / decal.extents.z), 0.0, 1.0) * smoothstep(-0.3, -0.05, normal.z);
  return share * texel * vec4(decal.color.rgb, 1.0);
}

// Paints the lit ones on the surface. Returns the others, to be laid over the light that leaves it.
vec4 ApplyDecals(inout Surface surface, vec3 meshNormal, mat2x3 steps) {
  vec4 unlit = vec4(0.0);
  if (view.lampWords == view.clusterWords) return unlit;
  uvec3 starts = FindCluster(surface.position);
  for (uint word = view.lampWords; word < view.clusterWords; ++word) {
    for (uint bits = ReadCluster(starts, word); bits != 0u; bits &= bits - 1u) {
      Decal decal = decals[32u * (word - view.lampWords) + uint(findLSB(bits))];
      vec4 mark = ReadDecal(decal, surface.position, meshNormal, steps);
      unlit *= 1.0 - mark.a;
      if (decal.isLit == 0u) {
        unlit += mark;
        continue;
      }
      surface.albedo = mark + (1.0 - mark.a) * surface.albedo;
      surface.metallic *= 1.0 - mark.a;
      surface.emissive *= 1.0 - mark.a;
      surface.roughness = mix(surface.roughness, 0.8, mark.a);
    }
  }
  return unlit;
}
