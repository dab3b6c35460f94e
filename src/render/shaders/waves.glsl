// The four waves of a WaterSurface, with a number in each vector. It mirrors WaveUniforms.
struct Waves {
  vec4 directionsX;
  vec4 directionsZ;
  vec4 wavenumbers;
  vec4 phases;
  vec4 amplitudes;
  vec4 leans;
};

vec4 GetAngles(Waves waves, vec2 rest) {
  return (waves.directionsX * rest.x + waves.directionsZ * rest.y) * waves.wavenumbers - waves.phases;
}
