float Hash(ivec2 cell) {
  uint bits = uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x85EBCA77u;
  bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
  bits = (bits ^ (bits >> 13)) * 0x297A2D39u;
  return float(bits >> 8) / 16777216.0;
}

// A smooth value from 0 to 1, with features about 1 across, and then its slopes.
vec3 GetNoise(vec2 point) {
  ivec2 cell = ivec2(floor(point));
  vec2 within = fract(point);
  vec2 share = within * within * (3.0 - 2.0 * within);
  float corner = Hash(cell);
  vec2 rises = vec2(Hash(cell + ivec2(1, 0)), Hash(cell + ivec2(0, 1))) - corner;
  float twist = Hash(cell + 1) - corner - rises.x - rises.y;
  return vec3(corner + dot(rises, share) + twist * share.x * share.y,
              6.0 * within * (1.0 - within) * (rises + twist * share.yx));
}

// From one layer of noise to the next: twice as fine, and turned so that their grids do not line up.
const mat2 kNextOctave = mat2(1.6, 1.2, -1.2, 1.6);

float GetFractalNoise(vec2 point, int octaves) {
  float sum = 0.5;
  float weight = 0.5;
  for (int i = 0; i < octaves; ++i, weight *= 0.52, point = kNextOctave * point + 17.0)
    sum += weight * (GetNoise(point).x - 0.5);
  return sum;
}
