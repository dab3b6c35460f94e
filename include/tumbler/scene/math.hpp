#pragma once

// Elementary functions that give the same bits on every machine. The C library's do not, so simulation
// code calls these. Angles are in degrees. Results are within one unit in the last place.

namespace tumbler {

struct SineCosine {
  float sine = 0.0f;
  float cosine = 1.0f;
};

/// Exact at multiples of 90 degrees, however large. An infinite angle gives NaN.
[[nodiscard]] SineCosine SinCos(float degrees);
[[nodiscard]] float Sin(float degrees);
[[nodiscard]] float Cos(float degrees);
/// Infinite at odd multiples of 90 degrees.
[[nodiscard]] float Tan(float degrees);

/// From -90 to 90. The argument is clamped to [-1, 1], since dot products overshoot by rounding.
[[nodiscard]] float Asin(float sine);
/// From 0 to 180. The argument is clamped to [-1, 1].
[[nodiscard]] float Acos(float cosine);
/// The angle from +X to (x, y), above -180 and up to 180; 0 at the origin. The sign of a zero is ignored.
[[nodiscard]] float Atan2(float y, float x);

[[nodiscard]] float Exp(float x);
[[nodiscard]] float Exp2(float x);
/// The natural logarithm: minus infinity at 0, and NaN below.
[[nodiscard]] float Log(float x);
[[nodiscard]] float Log2(float x);
/// NaN for a negative base unless the exponent is whole.
[[nodiscard]] float Pow(float base, float exponent);

}  // namespace tumbler
