// Each function reduces its argument to a small interval and sums a Taylor series there, in doubles, so
// that the one rounding that matters is the last. Only operations whose result IEEE 754 fixes are used:
// + - * /, sqrt, fmod, floor, frexp and ldexp.

#include <tumbler/scene/math.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>

#include "precise_math.hpp"

namespace tumbler {
namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kRadiansPerDegree = std::numbers::pi / 180.0;
constexpr double kDegreesPerRadian = 180.0 / std::numbers::pi;

/// 1/first!, 1/(first + stride)!, 1/(first + 2 stride)! and so on.
template <std::size_t Count>
constexpr std::array<double, Count> InverseFactorials(std::size_t first, std::size_t stride) {
  std::array<double, Count> terms{};
  for (std::size_t i = 0; i < Count; ++i) {
    double factorial = 1.0;
    for (std::size_t n = 2; n <= first + i * stride; ++n) factorial *= static_cast<double>(n);
    terms[i] = 1.0 / factorial;
  }
  return terms;
}

/// 1, 1/3, 1/5 and so on.
template <std::size_t Count>
constexpr std::array<double, Count> InverseOddNumbers() {
  std::array<double, Count> terms{};
  for (std::size_t i = 0; i < Count; ++i) terms[i] = 1.0 / static_cast<double>(2 * i + 1);
  return terms;
}

constexpr auto kSineTerms = InverseFactorials<6>(1, 2);
constexpr auto kCosineTerms = InverseFactorials<7>(0, 2);
constexpr auto kExponentialTerms = InverseFactorials<11>(0, 1);
constexpr auto kArctangentTerms = InverseOddNumbers<13>();
constexpr auto kLogarithmTerms = InverseOddNumbers<9>();

template <std::size_t Count>
double Polynomial(const std::array<double, Count>& terms, double x) {
  double sum = terms[Count - 1];
  for (std::size_t i = Count - 1; i-- > 0;) sum = sum * x + terms[i];
  return sum;
}

struct PreciseSineCosine {
  double sine;
  double cosine;
};

PreciseSineCosine PreciseSinCos(double degrees) {
  if (!std::isfinite(degrees)) return {kNaN, kNaN};
  // Unlike a multiple of pi, a multiple of 90 comes off without error.
  if (std::abs(degrees) > 1e9) degrees = std::fmod(degrees, 360.0);
  const auto quarters = static_cast<std::int64_t>(degrees * (1.0 / 90.0) + (degrees < 0.0 ? -0.5 : 0.5));
  const double x = (degrees - 90.0 * static_cast<double>(quarters)) * kRadiansPerDegree;
  const double sine = x * Polynomial(kSineTerms, -x * x);
  const double cosine = Polynomial(kCosineTerms, -x * x);
  // Subtracting from zero, where negating would do, keeps -0 out of dumps.
  switch (quarters & 3) {
    case 0:
      return {sine, cosine};
    case 1:
      return {cosine, 0.0 - sine};
    case 2:
      return {0.0 - sine, -cosine};
    default:
      return {-cosine, sine};
  }
}

/// In degrees, for a ratio from 0 to 1.
double Arctangent(double ratio) {
  const bool nearerDiagonal = ratio > std::numbers::sqrt2 - 1.0;
  const double x = nearerDiagonal ? (ratio - 1.0) / (ratio + 1.0) : ratio;
  return (nearerDiagonal ? 45.0 : 0.0) + x * Polynomial(kArctangentTerms, -x * x) * kDegreesPerRadian;
}

double PreciseExp2(double x) {
  if (std::isnan(x)) return kNaN;
  if (x >= 128.0) return kInfinity;  // Beyond any float.
  if (x < -160.0) return 0.0;
  const double whole = std::floor(x + 0.5);
  return std::ldexp(Polynomial(kExponentialTerms, (x - whole) * std::numbers::ln2), static_cast<int>(whole));
}

double PreciseLog2(double x) {
  if (std::isnan(x) || x < 0.0) return kNaN;
  if (x == 0.0) return -kInfinity;
  if (x == kInfinity) return kInfinity;
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2.0) {
    mantissa *= 2.0;
    --exponent;
  }
  const double s = (mantissa - 1.0) / (mantissa + 1.0);  // ln m = 2 atanh s
  return exponent + 2.0 * s * Polynomial(kLogarithmTerms, s * s) * std::numbers::log2e;
}

/// The other side of a right triangle whose hypotenuse is 1.
double OtherSide(double side) { return std::sqrt((1.0 - side) * (1.0 + side)); }

}  // namespace

double detail::PreciseAtan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return kNaN;
  const double run = std::abs(x);
  const double rise = std::abs(y);
  double angle = 0.0;
  if (rise == run) {
    angle = rise == 0.0 ? 0.0 : 45.0;
  } else {
    angle = rise < run ? Arctangent(rise / run) : 90.0 - Arctangent(run / rise);
  }
  if (x < 0.0) angle = 180.0 - angle;
  return y < 0.0 ? -angle : angle;
}

SineCosine SinCos(float degrees) {
  const auto [sine, cosine] = PreciseSinCos(degrees);
  return {static_cast<float>(sine), static_cast<float>(cosine)};
}

float Sin(float degrees) { return SinCos(degrees).sine; }

float Cos(float degrees) { return SinCos(degrees).cosine; }

float Tan(float degrees) {
  const auto [sine, cosine] = PreciseSinCos(degrees);
  if (cosine == 0.0) return static_cast<float>(sine * kInfinity);
  return sine == 0.0 ? 0.0f : static_cast<float>(sine / cosine);
}

float Asin(float sine) {
  const double side = std::clamp(sine, -1.0f, 1.0f);
  return static_cast<float>(detail::PreciseAtan2(side, OtherSide(side)));
}

float Acos(float cosine) {
  const double side = std::clamp(cosine, -1.0f, 1.0f);
  return static_cast<float>(detail::PreciseAtan2(OtherSide(side), side));
}

float Atan2(float y, float x) { return static_cast<float>(detail::PreciseAtan2(y, x)); }

float Exp(float x) { return static_cast<float>(PreciseExp2(x * std::numbers::log2e)); }

float Exp2(float x) { return static_cast<float>(PreciseExp2(x)); }

float Log(float x) { return static_cast<float>(PreciseLog2(x) * std::numbers::ln2); }

float Log2(float x) { return static_cast<float>(PreciseLog2(x)); }

float Pow(float base, float exponent) {
  if (exponent == 0.0f || base == 1.0f) return 1.0f;
  if (base < 0.0f && std::floor(exponent) != exponent) return static_cast<float>(kNaN);
  const auto magnitude = static_cast<float>(PreciseExp2(exponent * PreciseLog2(std::abs(base))));
  return base < 0.0f && std::abs(std::fmod(exponent, 2.0f)) == 1.0f ? -magnitude : magnitude;
}

}  // namespace tumbler
