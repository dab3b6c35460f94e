#version 450
#define TUMBLER_MAP_COUNT 1
#include <tumbler/render/shaders/scene.glsl>
#include "noise.glsl"
#include "waves.glsl"

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec2 inRest;
layout(location = 0) out vec4 outColor;

layout(set = 2, binding = 0) uniform sampler2D behind;

// It mirrors WaterUniforms.
layout(set = 3, binding = 1) uniform Water {
  Waves waves;
  vec3 shallowColor;
  float clarity;
  vec3 deepColor;
  float reflection;
  float refraction;
  float foam;
  float ripples;  // Their slope.
  float time;
} water;

vec4 ReadBehind(vec2 uv) { return texelFetch(behind, ivec2(clamp(uv, 0.0, 0.9999) / view.pixelSize), 0); }

// Where a direction from the eye is in the picture.
vec2 Project(vec3 direction) {
  return 0.5 + 0.5 * vec2(dot(direction, view.right) / dot(view.right, view.right),
                          -dot(direction, view.up) / dot(view.up, view.up)) / dot(direction, view.forward);
}

// What the picture shows along a ray, and how far that can be trusted. `from` is a place in the picture and
// the inverse of its depth, all three of which change evenly along the ray's line.
vec4 Trace(vec3 from, vec3 direction) {
  const int kSteps = 32;
  if (dot(direction, view.forward) < 0.05) return vec4(0.0);
  vec3 way = vec3(Project(direction), 0.0) - from;
  vec2 room = (step(0.0, way.xy) - from.xy) / way.xy;
  float end = min(min(abs(room.x), abs(room.y)), 1.0);
  vec2 found = from.xy + end * way.xy;
  float trust = GetNearness(ReadBehind(found)) == 0.0 ? 1.0 : 0.0;
  float last = 0.0;
  bool wasBehind = false;
  for (int i = 1; i <= kSteps; ++i) {
    float share = float(i) / float(kSteps);
    vec2 span = vec2(last, end * share * (0.25 + 0.75 * share));
    last = span.y;
    vec3 at = from + span.y * way;
    bool isBehind = GetNearness(ReadBehind(at.xy)) > 1.002 * at.z + 1e-6;
    bool hasCrossed = isBehind && !wasBehind;
    wasBehind = isBehind;
    if (!hasCrossed) continue;
    for (int halving = 0; halving < 4; ++halving) {
      float middle = 0.5 * (span.x + span.y);
      at = from + middle * way;
      span = GetNearness(ReadBehind(at.xy)) > at.z ? vec2(span.x, middle) : vec2(middle, span.y);
    }
    at = from + span.y * way;
    // Much nearer than the ray, it is something that the ray passes behind.
    if (GetNearness(ReadBehind(at.xy)) > 1.25 * (from.z + span.x * way.z)) continue;
    found = at.xy;
    trust = 1.0;
    break;
  }
  vec2 margins = min(found, 1.0 - found) / vec2(0.02, 0.1);
  return vec4(min(ReadBehind(found).rgb, 2.0), trust * clamp(min(margins.x, margins.y), 0.0, 1.0));
}

// `blur` is the metres that a pixel spans. Detail finer than that is left out.
vec3 GetNormal(float blur, out float crest) {
  Waves waves = water.waves;
  vec4 kept = 1.0 - smoothstep(0.6, 2.5, blur * waves.wavenumbers);
  // Far off, where the waves are not shaped, their crests are bent so that they do not show as a grid.
  vec2 bend = GetNoise(0.04 * waves.wavenumbers.x * inRest).yz * smoothstep(10.0, 60.0, distance(inPosition, view.eye) * waves.wavenumbers.x);
  vec4 angles = GetAngles(waves, inRest + 3.0 * bend / waves.wavenumbers.x);
  vec4 slopes = kept * waves.wavenumbers * waves.amplitudes * cos(angles);
  crest = dot(kept * waves.wavenumbers * waves.leans, sin(angles));
  vec2 slope = vec2(dot(slopes, waves.directionsX), dot(slopes, waves.directionsZ)) / (1.0 - min(crest, 0.7));

  vec2 point = 0.35 * inRest;
  mat2 turn = mat2(1.0);
  float scale = 0.35;
  for (int i = 0; i < 4; ++i, scale *= 2.0, turn = kNextOctave * turn) {
    vec2 ripple = GetNoise(turn * point + water.time * sqrt(scale) * vec2(0.7, 0.3)).yz;
    slope += water.ripples * (1.0 - smoothstep(0.2, 0.9, blur * scale)) * (ripple * turn) * 0.35 / scale;
  }
  return normalize(vec3(-slope.x, 1.0, -slope.y));
}

void main() {
  vec2 spans = vec2(length(dFdx(inRest)), length(dFdy(inRest)));
  float blur = mix(min(spans.x, spans.y), max(spans.x, spans.y), 0.6);
  float crest;
  vec3 normal = GetNormal(blur, crest);
  vec3 toEye = normalize(view.eye - inPosition);
  float nearness = -EncodeDepth(inPosition);
  vec2 uv = gl_FragCoord.xy * view.pixelSize;
  vec4 fog = GetFog(inPosition);

  // The metres of water along the line of sight, first straight on and then bent.
  float stretch = 1.0 / dot(-toEye, view.forward);
  float through = stretch * max(1.0 / max(GetNearness(ReadBehind(uv)), 1e-6) - 1.0 / nearness, 0.0);
  // The furthest nearby, or the mixed depth at the edge of something in front would pass for a shore.
  float furthest = nearness;
  for (int tap = 0; tap < 4; ++tap)
    furthest = min(furthest, GetNearness(ReadBehind(uv + view.pixelSize * vec2(tap * 2 - 3, 0.0))));
  float sounding = stretch * (1.0 / max(furthest, 1e-6) - 1.0 / nearness) * abs(toEye.y);
  vec2 bent = Project(inPosition + 2.0 * water.refraction * min(through, 3.0) * vec3(normal.x, 0.0, normal.z) - view.eye);
  vec4 bed = ReadBehind(bent);
  if (GetNearness(bed) < nearness) {
    through = stretch * (1.0 / max(GetNearness(bed), 1e-6) - 1.0 / nearness);
  } else {
    bed = ReadBehind(uv);
  }
  if (!gl_FrontFacing && toEye.y < 0.0) {
    outColor = vec4(fog.rgb + fog.a * mix(2.0 * water.deepColor * GetSkyLight(normal), bed.rgb * water.shallowColor,
                                          smoothstep(0.3, 0.7, -dot(normal, toEye))), -nearness);
    return;
  }

  float clear = exp(-through / water.clarity);
  vec3 tint = mix(water.shallowColor, vec3(1.0), exp(-4.0 * through / water.clarity));
  float froth = GetFractalNoise(1.3 * inRest + 0.2 * water.time, 3);
  float surf = 1.0 - sounding / (0.5 + 0.25 * sin(1.3 * water.time + 9.0 * sounding));
  float foam = water.foam * 1.6 * smoothstep(0.0, 0.5, max(surf, 3.0 * crest - 0.9) + 1.6 * froth - 1.05);
  foam = min(foam, 1.0) * min(water.ripples * 30.0, 1.0) * smoothstep(0.0, 0.06, through);

  // Waves too fine to show still spread the sun's glitter, and turn to the viewer the sides that mirror the high sky.
  float unseen = water.ripples * smoothstep(0.02, 1.0, blur);
  vec3 facing = normalize(normal + 2.2 * unseen * vec3(toEye.x, 0.0, toEye.z));
  float natural = 0.04 + 0.96 * pow(1.0 - clamp(dot(facing, toEye), 0.0, 1.0), 4.5);
  float mirror = water.reflection < 0.5 ? 2.0 * water.reflection * natural : mix(natural, 1.0, 2.0 * water.reflection - 1.0);
  mirror *= (1.0 - foam) * smoothstep(0.0, 0.1, through);
  vec3 skyward = reflect(-toEye, facing);
  vec3 above = textureLod(skyLight, vec3(skyward.x, abs(skyward.y), skyward.z), 0.0).rgb + 0.5 * view.flash;
  if (mirror > 0.0) {
    // With the waves' whole slope, neighbouring pixels would find things far apart, and sparkle.
    vec3 mirrored = reflect(-toEye, normalize(vec3(0.0, 1.0, 0.0) + min(0.08 + 1.6 * toEye.y, 1.0) * vec3(normal.x, 0.0, normal.z)));
    vec4 traced = Trace(vec3(uv, nearness), vec3(mirrored.x, abs(mirrored.y), mirrored.z));
    above = mix(above, traced.rgb, traced.a * max(1.0 - 9.0 * unseen, 0.0));
  }

  float roughness = 0.07 + 4.0 * min(unseen, 0.05);
  vec3 diffuse = mix((1.0 - mirror) * (1.0 - clear) * water.deepColor, vec3(0.85), foam);
  Response response = Response(normal, toEye, diffuse, vec3(0.02), pow(roughness, 4.0));
  // Seen edge on, it would glint without limit.
  vec3 lit = min(ReflectLights(response, inPosition, vec3(0.0, 1.0, 0.0), true), min(0.5 + 100.0 * max(dot(normal, toEye), 0.0), 8.0));
  vec3 color = lit + diffuse * GetSkyLight(normal) +
               mirror * above + (1.0 - foam) * (1.0 - mirror) * clear * tint * bed.rgb;
  outColor = vec4(min(fog.rgb + fog.a * color, 6e4), -nearness);
}
