#include <tumbler/scene/ease.hpp>

#include <cmath>

#include <tumbler/scene/math.hpp>

namespace tumbler {
namespace {

using Curve = float (*)(float);

float Quad(float t) { return t * t; }

float Cubic(float t) { return t * t * t; }

/// A spring with a period of 0.3 whose swing doubles every 0.1.
float Elastic(float t) { return Exp2(10.0f * (t - 1.0f)) * Cos(1200.0f * (t - 1.0f)); }

/// A dropped ball, played backwards. Each hop lasts half as long as the last and is a quarter as high.
float Bounce(float t) {
  const float time = 2.75f * (1.0f - t);  // The drop takes 1, and three hops 1, 1/2 and 1/4.
  float peak = 0.0f;
  float halfHop = 1.0f;
  while (time > peak + halfHop && halfHop > 0.125f) {
    peak += 1.5f * halfHop;
    halfHop *= 0.5f;
  }
  return halfHop * halfHop - Quad(time - peak);
}

float Out(Curve in, float t) { return 1.0f - in(1.0f - t); }

float InOut(Curve in, float t) { return t < 0.5f ? 0.5f * in(2.0f * t) : 1.0f - 0.5f * in(2.0f - 2.0f * t); }

}  // namespace

float ApplyEase(Ease ease, float progress) {
  if (progress <= 0.0f || std::isnan(progress)) return 0.0f;
  if (progress >= 1.0f) return 1.0f;
  switch (ease) {
    case Ease::Linear:
      break;
    case Ease::QuadIn:
      return Quad(progress);
    case Ease::QuadOut:
      return Out(Quad, progress);
    case Ease::QuadInOut:
      return InOut(Quad, progress);
    case Ease::CubicIn:
      return Cubic(progress);
    case Ease::CubicOut:
      return Out(Cubic, progress);
    case Ease::CubicInOut:
      return InOut(Cubic, progress);
    case Ease::ElasticIn:
      return Elastic(progress);
    case Ease::ElasticOut:
      return Out(Elastic, progress);
    case Ease::ElasticInOut:
      return InOut(Elastic, progress);
    case Ease::BounceIn:
      return Bounce(progress);
    case Ease::BounceOut:
      return Out(Bounce, progress);
    case Ease::BounceInOut:
      return InOut(Bounce, progress);
  }
  return progress;
}

}  // namespace tumbler
