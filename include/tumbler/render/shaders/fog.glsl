// The air between the eye and a point. It comes after lighting.glsl.

// It mirrors FogBox. They are in order from far to near.
struct FogBox {
  mat3x4 toUnit;  // From the world to a box from -1 to 1.
  vec3 color;
  float density;
  float falloff;
};
layout(set = 2, binding = TUMBLER_MAP_COUNT + 7) readonly buffer FogBoxes { FogBox fogBoxes[]; };

const uint kNoFog = 0u;
const uint kLinearFog = 1u;
const uint kSquaredFog = 3u;
const uint kHeightFog = 4u;
const uint kVolumetricFog = 5u;

// How dense the fog is over that way, on average, as a share of its density at the base height.
float GetFogThinning(vec3 direction, float distance) {
  float from = clamp(view.fogHeightFalloff * (view.eye.y - view.fogBaseHeight), -20.0, 80.0);
  float rise = max(view.fogHeightFalloff * direction.y * distance, -20.0 - from);
  return abs(rise) < 1e-3 ? exp(-from) : (exp(-from) - exp(-from - rise)) / rise;
}

// The share of the fog that is seen along a way that the first sun lights.
float GetSunlitShare(vec3 direction, float distance) {
  const int kSteps = 16;
  float along = dot(direction, view.forward);
  float reach = min(distance, view.cascadeEnds[view.cascadeCount - 1u] / along);
  float offset = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
  float shaded = 0.0;
  float clear = 1.0;
  for (int i = 0; i < kSteps; ++i) {
    float travelled = reach * (float(i) + offset) / float(kSteps);
    uint cascade = 0u;
    while (cascade + 1u < view.cascadeCount && travelled * along > view.cascadeEnds[cascade]) ++cascade;
    ShadowMap map = shadowMaps[lights[0].firstShadowMap + int(cascade)];
    vec3 at = (map.matrix * vec4(view.eye + travelled * direction, 1.0)).xyz;
    float lit = textureLod(shadowAtlas, vec3(map.area.xy + map.area.zw * (0.5 + vec2(0.5, -0.5) * at.xy), at.z), 0.0);
    float end = reach * float(i + 1) / float(kSteps);
    float left = exp(-view.fogDensity * end * GetFogThinning(direction, end));
    shaded += (clear - left) * (1.0 - lit);
    clear = left;
  }
  float all = 1.0 - exp(-view.fogDensity * distance * GetFogThinning(direction, distance));
  return 1.0 - clamp(shaded / max(all, 1e-6), 0.0, 1.0);
}

float GetBoxDepth(FogBox box, vec3 direction, float distance) {
  vec3 from = vec4(view.eye, 1.0) * box.toUnit;
  vec3 along = vec4(direction, 0.0) * box.toUnit;
  vec3 pace = 1.0 / mix(along, vec3(1e-12), lessThan(abs(along), vec3(1e-12)));
  vec3 entries = -from * pace - abs(pace);
  vec3 exits = -from * pace + abs(pace);
  float entry = max(max(entries.x, entries.y), max(entries.z, 0.0));
  float span = min(min(exits.x, exits.y), min(exits.z, distance)) - entry;
  if (span <= 0.0 || box.falloff == 0.0) return box.density * max(span, 0.0);
  const int kSteps = 8;
  float sum = 0.0;
  for (int i = 0; i < kSteps; ++i) {
    vec3 shares = smoothstep(0.0, box.falloff, 1.0 - abs(from + (entry + span * (float(i) + 0.5) / float(kSteps)) * along));
    sum += shares.x * shares.y * shares.z;
  }
  return box.density * span * sum / float(kSteps);
}

vec4 AddFog(vec4 fog, vec3 color, float clear) { return vec4(mix(color, fog.rgb, clear), fog.a * clear); }

// The light that the air adds, and the share of what is behind that gets through. The world's fog reaches
// `reaches.x` along the way, the weather's `reaches.y`, and boxes count up to `reaches.z`.
vec4 GetFog(vec3 direction, vec3 reaches) {
  vec4 fog = vec4(0.0, 0.0, 0.0, 1.0);
  if (view.fogMode != kNoFog || view.weatherFogDensity > 0.0) {
    vec3 horizon = textureLod(skyLight, vec3(direction.x, max(direction.y, 0.04), direction.z), 0.5).rgb;
    vec3 color = mix(view.fogColor, horizon, view.fogSkyTint);
    float depth = view.fogMode != kNoFog ? view.fogDensity * reaches.x : 0.0;
    if (view.fogMode == kSquaredFog) depth *= depth;
    if (view.fogMode >= kHeightFog) depth *= GetFogThinning(direction, reaches.x);
    if (view.fogMode == kVolumetricFog && view.sunCount > 0u && lights[0].firstShadowMap >= 0) {
      float glow = pow(max(-dot(direction, lights[0].direction), 0.0), 8.0);
      color *= 1.0 + min(lights[0].color, 1.0) * ((0.7 + glow) * GetSunlitShare(direction, reaches.x) - 0.7);
    }
    fog = AddFog(fog, color, view.fogMode == kLinearFog
                                 ? clamp((view.fogEnd - reaches.x) / (view.fogEnd - view.fogStart), 0.0, 1.0)
                                 : exp(-depth));
    fog = AddFog(fog, mix(view.weatherFogColor, horizon, 0.75) + 0.3 * view.flash, exp(-view.weatherFogDensity * reaches.y));
  }
  for (uint i = 0u; i < view.fogBoxCount; ++i)
    fog = AddFog(fog, fogBoxes[i].color, exp(-GetBoxDepth(fogBoxes[i], direction, reaches.z)));
  return fog;
}

vec4 GetFog(vec3 position) {
  float distance = max(length(position - view.eye), 1e-6);
  return GetFog((position - view.eye) / distance, vec3(distance));
}
