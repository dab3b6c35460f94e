#version 450
// Texels are fetched and mixed here, and not by the sampler, so that a neighbour in the atlas never bleeds in
// and clear texels lend no colour.

layout(location = 0) in vec2 inPixel;
layout(location = 1) flat in vec4 inSource;
layout(location = 2) flat in vec4 inColor;
layout(location = 3) flat in ivec2 inPaintAndKey;
layout(location = 0) out vec4 outColor;

layout(set = 2, binding = 0) uniform sampler2D picture;
// The texture is smaller if its finest levels were left out.
layout(set = 3, binding = 0) uniform Picture { vec2 fullSize; };

// As SpriteList::Paint.
const int kPlain = 0;
const int kMissing = 1;
const int kLinear = 3;
const int kRepeatedNearest = 4;
const int kRepeatedLinear = 5;

vec4 Fetch(vec2 pixel, int level) {
  pixel = clamp(pixel, inSource.xy + 0.5, max(inSource.xy + inSource.zw - 0.5, inSource.xy + 0.5));
  if (inPaintAndKey.x >= kRepeatedNearest) pixel = mod(pixel, fullSize);
  if (any(greaterThan(pixel, fullSize))) return vec4(0.0);
  ivec2 size = textureSize(picture, level);
  vec4 texel = texelFetch(picture, clamp(ivec2(pixel * (vec2(size) / fullSize)), ivec2(0), size - 1), level);
  ivec3 bytes = ivec3(texel.rgb * 255.0 + 0.5);
  return (bytes.r << 16 | bytes.g << 8 | bytes.b) == inPaintAndKey.y ? vec4(0.0) : vec4(texel.rgb * texel.a, texel.a);
}

void main() {
  int paint = inPaintAndKey.x;
  float footprint = min(length(dFdx(inPixel)), length(dFdy(inPixel)));
  bool isSmooth = paint == kLinear || paint == kRepeatedLinear;
  if (paint == kPlain) {
    outColor = inColor;
  } else if (paint == kMissing) {
    ivec2 square = ivec2(gl_FragCoord.xy) / 8;
    outColor = vec4(vec3(1.0, 0.0, 1.0) * float((square.x + square.y) & 1), 1.0);
  } else if (!isSmooth && footprint < 1.5) {
    outColor = inColor * Fetch(floor(inPixel + 1e-3) + 0.5, 0);
  } else {
    int level = isSmooth && inPaintAndKey.y < 0 ? clamp(int(log2(max(0.7 * footprint, 1.0))), 0, textureQueryLevels(picture) - 1) : 0;
    float span = isSmooth ? exp2(float(level)) : max(0.5 * footprint, 1.0);
    vec2 place = inPixel / span - 0.5;
    vec2 first = (floor(place) + 0.5) * span;
    vec2 share = fract(place);
    outColor = inColor * mix(mix(Fetch(first, level), Fetch(first + vec2(span, 0.0), level), share.x),
                             mix(Fetch(first + vec2(0.0, span), level), Fetch(first + span, level), share.x), share.y);
  }
}
