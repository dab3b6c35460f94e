layout(set = 2, binding = 0) uniform samplerCube skyImage;

// It mirrors SkyUniforms.
layout(set = 3, binding = 1) uniform Sky {
  vec3 top;
  uint kind;
  vec3 horizon;
  float exposure;
  vec3 ground;
  float turbidity;
  vec3 toSun;
  float rotation;  // Radians.
  vec2 cloudDrift;
  float cloudCover;
} sky;

const uint kAir = 0u;
const uint kImage = 1u;

// How much of the light the air overhead scatters, by molecules and by haze.
const vec3 kMolecules = vec3(0.046, 0.108, 0.265);
float GetHaze() { return 0.012 * sky.turbidity * sky.turbidity / (1.0 + 0.2 * sky.turbidity); }

// How many times more air there is in a direction than overhead.
float GetAirMass(float height) { return 1.0 / (max(height, 0.0) + 0.04 * exp(-8.0 * max(height, 0.0))); }

vec3 GetSunlight(float share) { return exp(-(kMolecules + GetHaze()) * GetAirMass(sky.toSun.y) * share); }

// Sunlight scattered once. Low in the sky it has come through more air, and is redder.
vec3 GetAir(vec3 direction) {
  float cosine = dot(direction, sky.toSun);
  float haze = GetHaze();
  float halo = 0.6 + 0.25 / pow(1.5 - 1.4 * cosine, 1.5);
  vec3 scattered = (kMolecules * (0.75 + 0.35 * cosine * cosine) + haze * halo) / (kMolecules + haze);
  vec3 depth = 1.0 - exp(-(kMolecules + haze) * GetAirMass(direction.y) * vec3(0.7, 0.72, 1.0));
  float low = pow(1.0 - clamp(direction.y, 0.0, 1.0), 4.0);
  float day = smoothstep(-0.2, 0.12, sky.toSun.y);
  const vec3 kNight = vec3(0.002, 0.003, 0.007);
  float dusk = 1.0 - smoothstep(0.0, 0.5, sky.toSun.y);
  return kNight + 0.9 * day * day * scattered * depth * GetSunlight(0.04 + low * dusk * (0.35 + 0.2 * cosine));
}

// The grey of clouds that cover the whole sky.
vec3 GetOvercast(vec3 direction) {
  float daylight = dot(GetAir(vec3(0.0, 1.0, 0.0)), vec3(0.8)) + 0.35 * max(sky.toSun.y, 0.0);
  return daylight * (1.0 - 0.25 * max(direction.y, 0.0)) * vec3(0.86, 0.93, 1.04);
}

float GetOvercastShare() { return smoothstep(0.5, 1.0, sky.cloudCover); }

// `blur` is the angle in radians over which an image is averaged.
vec3 GetSky(vec3 direction, float blur) {
  if (sky.kind == kImage) {
    direction.xz *= mat2(cos(sky.rotation), -sin(sky.rotation), sin(sky.rotation), cos(sky.rotation));
    float level = log2(max(0.6 * blur * float(textureSize(skyImage, 0).x), 1.0));
    return sky.exposure * textureLod(skyImage, direction, level).rgb;
  }
  if (sky.kind == kAir) {
    vec3 daylight = GetSunlight(1.0) * max(sky.toSun.y, 0.0) + GetAir(vec3(0.0, 1.0, 0.0)) * 1.5;
    daylight = mix(daylight, GetOvercast(vec3(0.0)), GetOvercastShare());
    vec3 air = mix(GetAir(direction), GetOvercast(direction), GetOvercastShare());
    return sky.exposure * mix(sky.ground * daylight, air, exp(14.0 * min(direction.y, 0.0)));
  }
  return sky.exposure * mix(sky.horizon, direction.y > 0.0 ? sky.top : sky.ground,
                            1.0 - pow(1.0 - min(abs(direction.y), 1.0), 3.0));
}
