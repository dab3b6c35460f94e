// Plants bend in the wind, and shrink away with distance.

// It mirrors WindField::Source.
struct WindSource {
  vec3 centre;
  uint kind;
  vec3 direction;
  float strength;
  vec3 phases;
  float turbulence;
  vec3 extents;
  float radius;
};
const uint kSphericalWind = 1u;
const uint kWeatherZone = 2u;

// It mirrors PlantUniforms.
layout(set = 1, binding = 1) uniform Plants {
  vec3 eye;
  uint sourceCount;
  WindSource sources[8];
} plants;

// As WindField::Sample.
vec3 GetWind(vec3 position) {
  vec3 wind = vec3(0.0);
  for (uint i = 0u; i < plants.sourceCount; ++i) {
    WindSource source = plants.sources[i];
    vec3 away = position - source.centre;
    vec3 x = 2.0 * fract(0.37 * (away.yzx + away.zxy) - source.phases) - 1.0;
    vec3 eddy = 2.0 * source.turbulence * x * (abs(x) - 1.0);
    if (source.kind == kSphericalWind) {
      float distance = max(length(away), 1e-6);
      wind += source.strength * max(1.0 - distance / source.radius, 0.0) * (away / distance + eddy);
    } else if (source.kind == kWeatherZone) {
      float outside = length(max(abs(away) - source.extents, 0.0));
      wind = mix(source.strength * (source.direction + eddy), wind, min(outside / max(source.radius, 1e-6), 1.0));
    } else {
      wind += source.strength * (source.direction + eddy);
    }
  }
  return wind;
}

// `position` is in the world, and `height` in the mesh.
vec3 PlacePlantVertex(Instance plant, vec3 position, float height) {
  vec3 root = vec4(0.0, 0.0, 0.0, 1.0) * plant.rows;
  vec2 lean = plant.sway * GetWind(root).xz;
  lean *= inversesqrt(1.0 + dot(lean, lean));
  float share = clamp(height / plant.height, 0.0, 1.0);
  float size = plant.height * length(plant.rows[0].xyz);
  position += size * share * share * vec3(lean.x, -0.5 * dot(lean, lean), lean.y);
  return mix(root, position, clamp(5.0 * (1.0 - distance(root, plants.eye) / plant.reach), 0.0, 1.0));
}
