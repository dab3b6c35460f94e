// The light that leaves a surface: glTF's metallic-roughness model, under the sky and the view's lights.

#ifndef TUMBLER_MAP_COUNT
#define TUMBLER_MAP_COUNT 5
#endif

layout(set = 2, binding = TUMBLER_MAP_COUNT) uniform samplerCube skyLight;
layout(set = 2, binding = TUMBLER_MAP_COUNT + 1) uniform sampler2DShadow shadowAtlas;

// It mirrors DrawnLight.
struct Light {
  vec3 position;
  float range;
  vec3 direction;
  int type;
  vec3 color;
  int firstShadowMap;
  float outerCosine;
  float innerCosine;
};
const int kPointLight = 0;

// It mirrors ShadowTile.
struct ShadowMap {
  mat4 matrix;
  vec4 area;  // Its corner and size in the atlas.
  float texelWidth;  // Metres; for a lamp, a metre away from it.
};

// The suns come first.
layout(set = 2, binding = TUMBLER_MAP_COUNT + 3) readonly buffer Lights { Light lights[]; };
// A bit for each lamp and then each decal: for each column of the picture, then each row, then each slice of
// depth. A cluster's are those in all three.
layout(set = 2, binding = TUMBLER_MAP_COUNT + 4) readonly buffer Clusters { uint clusters[]; };
layout(set = 2, binding = TUMBLER_MAP_COUNT + 5) readonly buffer ShadowMaps { ShadowMap shadowMaps[]; };

const uint kClusterSteps = 32u;
// The sky's levels up to this one are blurred for roughness 0 to 1. The next is for matt surfaces.
const float kRoughestSkyLevel = 3.0;

struct Surface {
  vec3 position;
  vec2 uv;
  vec4 albedo;
  vec3 normal;
  float metallic;
  float roughness;
  float occlusion;
  vec3 emissive;
};

uvec3 FindCluster(vec3 position) {
  float depth = dot(position - view.eye, view.forward);
  vec3 place = vec3(gl_FragCoord.xy * view.pixelSize, log2(max(depth, 1e-9)) * view.sliceScale + view.sliceOffset);
  uvec3 steps = uvec3(clamp(place * float(kClusterSteps), 0.0, float(kClusterSteps - 1u)));
  return (steps + kClusterSteps * uvec3(0u, 1u, 2u)) * view.clusterWords;
}

uint ReadCluster(uvec3 starts, uint word) {
  return clusters[starts.x + word] & clusters[starts.y + word] & clusters[starts.z + word];
}

// Magenta and black checks that need no light and no texture coordinates.
vec4 GetPlaceholder() {
  uvec2 check = uvec2(gl_FragCoord.xy) / 8u;
  return (check.x + check.y) % 2u == 0u ? vec4(1.0, 0.0, 1.0, 1.0) : vec4(0.0, 0.0, 0.0, 1.0);
}

// `normal` is the mesh's own. `distance` is from a lamp, or 1 for a sun.
float ReadShadowMap(int index, vec3 position, vec3 normal, float distance) {
  mat4 matrix = shadowMaps[index].matrix;
  vec4 clip = matrix * vec4(position + 0.4 * distance * shadowMaps[index].texelWidth * normal, 1.0);
  vec3 at = clip.xyz / clip.w;
  vec4 area = shadowMaps[index].area;
  vec2 texel = 1.0 / vec2(textureSize(shadowAtlas, 0));
  vec2 scale = area.zw * vec2(0.5, -0.5);
  vec2 centre = clamp(area.xy + 0.5 * area.zw + scale * at.xy, area.xy + 2.0 * texel, area.xy + area.zw - 2.0 * texel);

  // Each tap is compared with the depth of the surface's plane there, so that little bias is needed.
  mat4 rows = transpose(matrix);
  vec3 alongX = rows[0].xyz - at.x * rows[3].xyz;
  vec3 alongY = rows[1].xyz - at.y * rows[3].xyz;
  vec3 alongDepth = rows[2].xyz - at.z * rows[3].xyz;
  vec3 ray = cross(alongX, alongY);
  float facing = max(abs(dot(normal, ray)), 0.1 * length(ray)) * (dot(normal, ray) < 0.0 ? -1.0 : 1.0);
  vec2 slope = vec2(dot(alongDepth, cross(alongY, normal)), dot(alongDepth, cross(normal, alongX))) / (facing * scale);

  float lit = 0.0;
  for (int tap = 0; tap < 9; ++tap) {
    vec2 offset = texel * vec2(tap % 3 - 1, tap / 3 - 1);
    lit += textureLod(shadowAtlas, vec3(centre + offset, at.z + max(dot(slope, offset), 0.0)), 0.0);
  }
  return lit / 9.0;
}

// Each cascade fades into the next, and the last into full light.
float GetSunShadow(int first, vec3 position, vec3 normal, float depth) {
  float lit = 0.0;
  float left = 1.0;
  for (uint cascade = 0u; cascade < view.cascadeCount && left > 0.0; ++cascade) {
    float share = left * clamp(10.0 * (1.0 - depth / view.cascadeEnds[cascade]), 0.0, 1.0);
    if (share > 0.0) lit += share * ReadShadowMap(first + int(cascade), position, normal, 1.0);
    left -= share;
  }
  return lit + left;
}

int GetCubeFace(vec3 direction) {
  vec3 size = abs(direction);
  int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  return 2 * axis + (direction[axis] < 0.0 ? 1 : 0);
}

struct Response {
  vec3 normal;
  vec3 toEye;
  vec3 diffuse;
  vec3 specular;
  float alphaSquared;
};

// Times pi, so that a light of 1 makes a white surface white.
vec3 Reflect(Response response, vec3 toLight) {
  vec3 halfway = normalize(toLight + response.toEye);
  float lit = max(dot(response.normal, toLight), 0.0);
  float seen = max(dot(response.normal, response.toEye), 1e-4);
  float aligned = max(dot(response.normal, halfway), 0.0);
  float a2 = response.alphaSquared;
  float spread = aligned * aligned * (a2 - 1.0) + 1.0;
  float visibility =
      0.5 / (lit * sqrt(seen * seen * (1.0 - a2) + a2) + seen * sqrt(lit * lit * (1.0 - a2) + a2));
  float grazing = pow(clamp(1.0 - dot(halfway, response.toEye), 0.0, 1.0), 5.0);
  vec3 fresnel = mix(response.specular, vec3(1.0), grazing);
  return lit * (response.diffuse * (1.0 - fresnel) + fresnel * visibility * a2 / (spread * spread));
}

// What a white, matt surface gives back of the sky.
vec3 GetSkyLight(vec3 normal) {
  return max(textureLod(skyLight, normal, kRoughestSkyLevel + 1.0).rgb * view.skyIntensity, view.ambient);
}

vec3 ReflectSky(Response response, float roughness) {
  float facing = clamp(dot(response.normal, response.toEye), 0.0, 1.0);
  // A smooth surface mirrors all at a grazing angle. A rough one loses some light between its facets.
  float grazing = pow(1.0 - facing, 5.0) * (1.0 - roughness) * (1.0 - roughness);
  vec3 fresnel = mix(response.specular, vec3(1.0), grazing) * (1.0 - 0.3 * response.alphaSquared);
  vec3 mirrored = mix(reflect(-response.toEye, response.normal), response.normal, response.alphaSquared);
  vec3 glossy = textureLod(skyLight, mirrored, roughness * kRoughestSkyLevel).rgb;
  return fresnel * max(glossy * view.skyIntensity, view.ambient) +
         (1.0 - fresnel) * response.diffuse * GetSkyLight(response.normal);
}

vec3 ReflectLamp(Light lamp, Response response, vec3 position, vec3 meshNormal, bool takesShadows) {
  vec3 toLight = lamp.position - position;
  float distance = length(toLight);
  toLight /= max(distance, 1e-6);
  float reach = clamp(1.0 - pow(distance / lamp.range, 4.0), 0.0, 1.0);
  float strength = reach * reach / max(distance * distance, 0.01);
  bool isPoint = lamp.type == kPointLight;
  if (!isPoint) strength *= smoothstep(lamp.outerCosine, lamp.innerCosine, -dot(toLight, lamp.direction));
  if (strength * dot(response.normal, toLight) <= 0.0) return vec3(0.0);
  if (takesShadows && lamp.firstShadowMap >= 0) {
    strength *= ReadShadowMap(lamp.firstShadowMap + (isPoint ? GetCubeFace(-toLight) : 0), position, meshNormal, distance);
  }
  return strength * lamp.color * Reflect(response, toLight);
}

// The suns and the lamps.
vec3 ReflectLights(Response response, vec3 position, vec3 meshNormal, bool takesShadows) {
  vec3 color = vec3(0.0);
  float depth = dot(position - view.eye, view.forward);
  for (uint i = 0u; i < view.sunCount; ++i) {
    vec3 toLight = -lights[i].direction;
    int first = lights[i].firstShadowMap;
    float lit = dot(response.normal, toLight) > 0.0 ? 1.0 : 0.0;
    if (takesShadows && first >= 0 && lit > 0.0) lit = GetSunShadow(first, position, meshNormal, depth);
    if (lit > 0.0) color += lit * lights[i].color * Reflect(response, toLight);
  }

  uvec3 starts = FindCluster(position);
  for (uint word = 0u; word < view.lampWords; ++word) {
    for (uint bits = ReadCluster(starts, word); bits != 0u; bits &= bits - 1u) {
      Light lamp = lights[view.sunCount + 32u * word + uint(findLSB(bits))];
      color += ReflectLamp(lamp, response, position, meshNormal, takesShadows);
    }
  }
  return color;
}

vec3 Illuminate(Surface surface, vec3 meshNormal, bool takesShadows) {
  float roughness = clamp(surface.roughness, 0.05, 1.0);
  Response response = Response(surface.normal, normalize(view.eye - surface.position),
                               surface.albedo.rgb * (1.0 - surface.metallic),
                               mix(vec3(0.04), surface.albedo.rgb, surface.metallic), pow(roughness, 4.0));
  return surface.occlusion * ReflectSky(response, roughness) +
         ReflectLights(response, surface.position, meshNormal, takesShadows);
}
